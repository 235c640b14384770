// Puts together who can call one route, and what it does.
import { distinctBy } from '../../../base/collections';
import type { Access } from '../../../report/details/endpoints';
import { type Machine, withinStack } from '../evaluator/machine';
import { type FunctionValue, flatten, force, nameInId, nameOf, unknown } from '../evaluator/values';
import type { SavedBehaviour } from '../facts';
import { wholeOf } from '../places';
import { type DeployedRoute, isAround } from '../routing/deployed-routes';
import { variablesIn } from '../routing/paths';
import type { Routers } from '../routing/router';
import { entryOf, type Request } from '../walk/request';
import { Trail } from '../walk/walk';
import { Judge, type Verdict } from './judge';
import { type Ruling, rulingsFor } from './policy-verdicts';
import { declaredSteps, innermost, type PlainStep, plainSteps, unforwarded } from './steps';
import { type Undescribed, undescribedIn } from './undescribed';
import { viewSteps } from './view-steps';

type Guard = SavedBehaviour['guards'][number];

/** What one link of a route's chain adds. */
interface Link extends Verdict {
  guard: Pick<Guard, 'name' | 'at' | 'kind'>;
  undescribed?: Undescribed;
}

export class Describer {
  private readonly judge: Judge;

  constructor(
    private readonly machine: Machine,
    private readonly routers: Routers,
    /** The ways of guarding that the project uses, and that are not read. */
    private readonly unread: readonly string[],
  ) {
    this.judge = new Judge(machine);
  }

  describe(route: DeployedRoute): SavedBehaviour {
    const rulings = rulingsFor(this.machine, this.routers, route);
    const policies = rulings.flatMap(configured);
    const links: Link[] = [];
    const served: { handler?: FunctionValue; trail?: Trail } = {};
    const isWhole =
      withinStack(() => Object.assign(served, this.follow(route, links, policies))) &&
      this.machine.setupFuel.left > 0;
    const { handler, trail = new Trail() } = served;
    // A mark that says so lifts the guards of the whole application, and those of its class.
    const lifted = links.findLastIndex(({ grants }) => grants === 'public');
    // An option of the route lifts the same option of its routers.
    const liftable =
      links[lifted]?.guard.kind === 'configuration' ? /^configuration$/ : /^(global|annotation)$/;
    const kept = links.filter(({ guard }, position) => position > lifted || !liftable.test(guard.kind));
    const all = [...policies, ...kept];
    const guards = all.flatMap(({ guard, grants }): Guard[] =>
      grants && grants !== 'public' ? [{ ...guard, grants }] : [],
    );
    const unread =
      rulings.length > 0 || lifted >= 0
        ? undefined
        : this.machine.book.frameworks
            .filter((one) => one === route.framework || (one.container && isAround(one, route.framework)))
            .flatMap(({ unreadGuards }) => unreadGuards)
            .find((word) => this.unread.includes(word));
    const doubt =
      (unread === undefined ? undefined : `The project uses ${unread}, whose configuration is not read`) ??
      all.find((link) => link.doubt)?.doubt ??
      route.handler.doubt ??
      (route.isDetached ? 'It was not found where its router is mounted' : undefined) ??
      (isWhole ? undefined : 'Its code could not be read to the end');
    const access: Access = guards.some(({ grants }) => grants === 'role')
      ? 'role'
      : guards.length > 0
        ? 'authenticated'
        : doubt
          ? 'unknown'
          : 'public';
    const trails = kept.flatMap((link) =>
      link.trail && link.trail !== trail && (link.grants ?? link.doubt) ? link.trail : [],
    );
    const variables = variablesIn(route.path);
    const functions = [...trails, trail].flatMap((one) =>
      [...one.functions].map(([id, depth]) => ({
        name: nameInId(id),
        at: wholeOf(id),
        depth,
        isGuard: one !== trail,
      })),
    );
    return {
      access,
      doubt: access === 'role' ? undefined : doubt,
      undescribed: kept.flatMap((link) => link.undescribed ?? []),
      isMarkedPublic:
        lifted >= 0 ||
        policies.some(({ grants }) => grants === 'public') ||
        links.some(({ isExempt }) => isExempt),
      roles: [...new Set(all.flatMap(({ roles }) => roles))],
      guards: guards.filter(
        ({ name, at }, position) =>
          guards.findIndex((other) => other.name === name && other.at === at) === position,
      ),
      handler: handler && { name: nameInId(handler.id) || (handler.label ?? ''), at: wholeOf(handler.id) },
      inputs: distinctBy(
        [
          ...variables.map((name) => ({ name, in: 'path' as const })),
          ...trail.inputs.filter((input) => input.in === 'body' || !variables.includes(input.name)),
        ],
        (input) => `${input.in} ${input.name}`,
      ),
      tables: distinctBy(
        trail.tables
          .filter(({ table }) => table !== '')
          .map(({ table, does, conditions, at }) => ({ table, does, conditions, at })),
        (use) => JSON.stringify(use),
      ),
      sinks: distinctBy(trail.sinks, ({ weakness, at }) => weakness + at),
      templates: [...trail.templates],
      models: [...trail.models].map((id) => ({ name: nameInId(id), file: id.slice(0, id.lastIndexOf('|')) })),
      functions: distinctBy(functions, ({ at }) => at),
      mayCheckOwner:
        trail.mayCheckOwner ||
        kept.some((link) => link.guard.kind === 'check' && link.trail?.mayCheckOwner) ||
        trails.some((one) => one.mayCheckOwner && one.inputs.some((input) => variables.includes(input.name))),
      isCut: !isWhole || trail.isThinned,
    };
  }

  private follow(
    route: DeployedRoute,
    links: Link[],
    policies: readonly Link[],
  ): { handler?: FunctionValue; trail?: Trail } {
    const { machine, judge } = this;
    const { path, method } = route;
    // A list in the handler's place ends with the handler.
    const chain = flatten([route.handler.value]);
    const last: PlainStep = {
      ...route.handler,
      value: unforwarded(machine, force(chain.pop() ?? unknown())),
    };
    const entry = entryOf(machine, last);
    last.value = entry.kind === 'function' ? entry : last.value;
    const handler = innermost(last.value);
    const inList = {
      ...route.handler,
      value: { kind: 'list', items: chain },
      kind: 'middleware',
      calling: route.framework.middleware,
    } as const;
    const { outer, inner } = viewSteps(machine, route, handler);
    const steps = [
      ...outer,
      ...[...route.steps, inList].flatMap((step) => plainSteps(machine, step)),
      ...inner,
      ...(handler ? declaredSteps(machine, route.handler, handler) : plainSteps(machine, last)),
    ];
    const about = { path, method: route.method, marks: steps.filter(({ kind }) => kind === 'annotation') };
    for (const step of steps.filter((one) => runsFor(one, route)).flatMap((one) => inWayOf(route, one))) {
      const isSkipped = judge.isSkipped({ ...about, step, route });
      if (isSkipped) {
        continue;
      }
      const verdict = judge.verdictOn({
        ...about,
        step,
        method,
        route,
        path: (step.framework.kind === 'rpc' && route.rpc?.procedure) || path,
      });
      const { trail } = verdict;
      const own = step.isCarried && trail && !trail.passes ? innermost(step.value) : undefined;
      if (own) {
        return this.serve({ ...step, calling: route.handler.calling }, own, about, links, policies);
      }
      links.push({
        ...linkOf({ ...step, isUnsure: step.isUnsure || isSkipped === undefined }, verdict),
        undescribed: verdict.doubt ? undescribedIn(step) : undefined,
      });
    }
    return handler ? this.serve(last, handler, about, links, policies) : {};
  }

  private serve(
    step: PlainStep,
    handler: FunctionValue,
    about: Omit<Request, 'step'>,
    links: Link[],
    policies: readonly Link[],
  ): { handler: FunctionValue; trail?: Trail } {
    const isSignedIn =
      policies.some(({ grants }) => grants !== undefined && grants !== 'public') ||
      (links.some(({ grants }) => grants !== undefined) && !links.some(({ grants }) => grants === 'public'));
    const isGuard = (dependency: PlainStep): boolean =>
      isSignedIn && this.judge.verdictOn({ ...about, step: dependency }).grants !== undefined;
    const users = links.flatMap(({ trail }) => [...(trail?.users ?? [])]);
    const verdict = this.judge.verdictOn({ ...about, step, handler, isSignedIn, isGuard, users });
    const check = verdict.grants === 'role' ? verdict.refused?.roleRead : verdict.refused?.identityRead;
    const guard = check ?? ({ name: nameOf(handler), at: step.site, kind: 'check' } as const);
    // A handler that turns some of its users away may be checking whose record it is.
    if (isSignedIn && verdict.trail?.denies) {
      verdict.trail.mayCheckOwner = true;
    }
    links.push({
      ...verdict,
      guard,
      undescribed: verdict.trail?.wrapper && undescribedIn({ value: verdict.trail.wrapper, site: step.site }),
      doubt:
        (isSignedIn || links.some(({ isExempt }) => isExempt)) && verdict.trail?.doubt === undefined
          ? undefined
          : verdict.doubt,
    });
    return { handler, trail: verdict.trail };
  }
}

function configured({ policy, isUnclear }: Ruling): Link[] {
  if (!policy) {
    return [];
  }
  const { name, site, grants, roles } = policy;
  const guard = { name, at: site, kind: 'configuration' } as const;
  return [
    isUnclear || grants === 'unknown'
      ? { guard, roles: [], doubt: `It could not be told what ${name} means for it` }
      : { guard, grants, roles: grants === 'role' ? roles : [] },
  ];
}

/** Where an interceptor has a method for streams, one that is a plain function has none. */
function runsFor({ streams, value, calling, framework }: PlainStep, { rpc }: DeployedRoute): boolean {
  const isUnary = value.kind === 'function' && calling === framework.streaming?.middleware;
  return !rpc || (streams ?? (isUnary ? false : rpc.streams)) === rpc.streams;
}

function inWayOf(route: DeployedRoute, step: PlainStep): PlainStep[] {
  const applies = step.appliesTo ? step.appliesTo(route, step.base ?? '') : true;
  return applies === false ? [] : [applies ? step : { ...step, isUnsure: true }];
}

function linkOf({ value, mark, known, kind, site, isUnsure }: PlainStep, verdict: Verdict): Link {
  const name = mark?.call.name || nameOf(value) || known?.call.name || 'middleware';
  const guard = { name, kind, at: value.kind === 'function' && !mark ? wholeOf(value.id) : site };
  return isUnsure && verdict.grants
    ? { ...verdict, guard, grants: undefined, roles: [], doubt: `${name} may or may not run before it` }
    : { ...verdict, guard };
}
