// Applies the `services` rules, which join the RPCs of `.proto` files to the code that serves them.
import { NOWHERE } from '../../../code/model/declarations';
import type { Framework } from '../../rules/endpoint-schema';
import { lastName } from '../evaluator/expressions';
import { type Machine, siteOf } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { heldAt, valuesAt } from '../evaluator/operands';
import { type Call, constant, type Held, nameOf, principal, unknown, type Value } from '../evaluator/values';
import type { Rpc, Service } from '../facts';
import { lineOf } from '../places';
import { type Addition, addTo, isLive, type Route, type Router, type Routers } from '../routing/router';
import { procedureOf } from './proto-services';

type Rule = Framework['services'][number];

/** One service, as one call or class serves it. */
interface Serving extends Addition {
  service: Service;
  rule: Rule;
  router: Router;
  /** Each is for the RPC's own path. */
  routes: [Rpc, Route][];
}

export class ServiceCalls {
  private readonly servings: Serving[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly routers: Routers,
    private readonly services: readonly Service[],
    private readonly routerOf: (value: Value | undefined, call: Call) => Router | undefined,
  ) {}

  isStep(name: string): boolean {
    return this.services.length > 0 && this.machine.book.services.some(({ rule }) => rule.name?.test(name));
  }

  /** Undefined if the call registers no service. */
  apply(call: Call): Held | undefined {
    for (const { rule, framework } of this.services.length > 0 ? this.machine.book.services : []) {
      const match = rule.name?.exec(call.name);
      if (!match || (match[1] !== undefined && !this.services.some(({ name }) => name === match[1]))) {
        continue;
      }
      const [implementation] = valuesAt(call, rule.implementation).map(principal);
      const names = [
        ...match.slice(1),
        ...valuesAt(call, rule.service).map(principal).flatMap(namesIn),
        ...(implementation?.kind === 'object' && match.length === 1 ? this.basesOf(implementation.type) : []),
      ];
      const service = implementation && this.serviceNamed(names, implementation);
      const site = siteOf(call.frame, call.at);
      const given = this.routerOf(valuesAt(call, rule.router).map(principal)[0], call);
      const router = service && (given ?? this.newRouter(framework, site, rule.router !== undefined));
      if (router) {
        this.serve({ service, rule, router }, implementation, site, heldAt(call, rule.guards));
        // One that is given its router may give an error.
        const value = unknown(rule.router === undefined ? { router, made: call, epoch: 0 } : {});
        return rule.givesPath ? { kind: 'list', items: [constant('/'), value], isTuple: true } : value;
      }
    }
    return undefined;
  }

  /** Comes last. A class that extends a service's generated base serves it, even if no registration was seen. */
  finish(classes: readonly string[]): void {
    const { machine, servings } = this;
    for (const type of this.services.length > 0 ? classes : []) {
      for (const { rule, framework } of machine.book.services.filter((one) => one.rule.base)) {
        for (const name of this.basesOf(type, rule)) {
          const self = unknown({ type });
          const service = this.serviceNamed([name], self);
          const site = siteOf(machine.frameOf(type), NOWHERE);
          const isNew = service && !servings.some((other) => other.service === service && isLive(other));
          const router = isNew ? this.newRouter(framework, site, true) : undefined;
          if (service && router) {
            this.serve({ service, rule, router }, self, site, []);
          }
        }
      }
    }
    // Without a gateway that calls the code itself, a proxy turns the HTTP paths into the RPCs.
    const live = servings.filter(isLive);
    for (const serving of live) {
      if (!live.some(({ service, rule }) => service === serving.service && rule.isGateway)) {
        serving.router.entries.push(
          ...bindingsOf(serving).map((route) => ({
            type: 'route' as const,
            ...route,
            branch: serving.branch,
          })),
        );
      }
    }
  }

  private newRouter(framework: Framework, site: string, isDetached: boolean): Router | undefined {
    const [rule] = framework.routers;
    return rule && this.routers.make({ rule, framework }, site, { isDetached });
  }

  /** The names of the services whose generated bases a class has. */
  private basesOf(type: string | undefined, only?: Rule): string[] {
    const { book, program } = this.machine;
    const bases = (type === undefined ? [] : (program.class(type)?.bases ?? [])).flatMap(
      (base) => lastName(base) ?? [],
    );
    return (only ? [only] : book.services.map(({ rule }) => rule)).flatMap((rule) =>
      bases.flatMap((base) => rule.base?.exec(base)?.[1] ?? []),
    );
  }

  /** Of several with one name, the one that the code implements most of. */
  private serviceNamed(names: readonly string[], implementation: Value): Service | undefined {
    const count = ({ rpcs }: Service): number =>
      rpcs.filter((rpc) => this.memberFor(implementation, rpc)).length;
    return this.services.filter(({ name }) => names.includes(name)).sort((a, b) => count(b) - count(a))[0];
  }

  /** Generators change the case of a name, and some join its words by `_`. */
  private memberFor(self: Value, rpc: Rpc): Held | undefined {
    const { machine } = this;
    const type = self.kind === 'object' ? self.type : self.kind === 'class' ? self.id : undefined;
    const camel = rpc.name.replace(/(?:^|_)([a-z])/g, (_whole, letter: string) => letter.toUpperCase());
    const names = [rpc.name, camel, camel.charAt(0).toLowerCase() + camel.slice(1)];
    return names
      .map((name): Held | undefined => {
        const method = type === undefined ? undefined : methodOf(machine, type, name);
        const field = self.kind === 'object' ? self.fields?.get(name) : undefined;
        return method?.hasBody && !/Unimplemented|ImplBase/.test(method.owner)
          ? { kind: 'function', id: method.id, self }
          : field;
      })
      .find(Boolean);
  }

  private serve(
    { service, rule, router }: Pick<Serving, 'service' | 'rule' | 'router'>,
    implementation: Value,
    site: string,
    guards: readonly Held[],
  ): void {
    const { machine } = this;
    const { framework } = router;
    const routes = service.rpcs.map((rpc): [Rpc, Route] => {
      const member = this.memberFor(implementation, rpc);
      const { handler = framework.handler, middleware = framework.middleware } =
        (rpc.streams && framework.streaming) || {};
      const procedure = procedureOf(service, rpc);
      const route: Route = {
        paths: [procedure],
        methods: ['ANY'],
        kind: 'rpc',
        site: lineOf(service.file, rpc.line),
        rpc: { procedure, streams: rpc.streams },
        group: `${service.file} ${service.name} ${router.site}`,
        steps: guards.map((value) => ({ value, kind: 'middleware', site, framework, calling: middleware })),
        handler: {
          value: member ?? { kind: 'list', items: [constant(null)] },
          doubt: member ? undefined : 'No code was found that serves it',
          kind: 'check',
          site,
          framework,
          calling: handler,
        },
      };
      return [rpc, route];
    });
    const { branch, solo } = machine.thread;
    const serving = { service, rule, router, routes, branch, solo };
    this.servings.push(serving);
    for (const route of rule.isGateway ? bindingsOf(serving) : routes.map(([, own]) => own)) {
      addTo(machine, router, { type: 'route', ...route });
    }
  }
}

function bindingsOf({ routes }: Serving): Route[] {
  return routes.flatMap(([{ bindings }, route]) =>
    bindings.map(
      ({ method, path }): Route => ({
        ...route,
        paths: [path],
        methods: [method],
        kind: 'http',
        group: `${route.group} http`,
      }),
    ),
  );
}

/** For `Pets`, `PetsService` and `proto.Pets.service`. */
function namesIn(value: Value): string[] {
  const names = [nameOf(value), value.kind === 'object' && value.parent ? nameOf(value.parent) : ''];
  return [...names, ...names.map((name) => name.replace(/(Service|Definition)$/, ''))];
}
