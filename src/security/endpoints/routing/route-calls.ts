// Applies the `routing` rules to the calls that set an application up.
import { NOWHERE } from '../../../code/model/declarations';
import { idOf, TOP_LEVEL } from '../../../code/model/file-model';
import type { GuardKind } from '../../../report/details/endpoints';
import type { Calling, Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import { guardRuleFor, plainSteps } from '../access/steps';
import type { RouterKind, RoutingRule, RuleOf } from '../book';
import { callValue } from '../evaluator/calls';
import { type Machine, siteOf } from '../evaluator/machine';
import { fieldOf, readMember } from '../evaluator/members';
import { heldAt, holds, shown, valuesAt } from '../evaluator/operands';
import {
  type Call,
  callWith,
  constant,
  flatten,
  force,
  type Held,
  hasRealName,
  nameOf,
  type ObjectValue,
  optionsOf,
  peek,
  principal,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { moduleWith, named, valueIn } from './dotted-names';
import { siteOfFunction } from './exports';
import { callsForFolder, controllerMethod } from './indirect';
import { routerInside } from './nested-routers';
import { isPath, joinPath, pathsIn, verbIn, verbsIn } from './paths';
import { isWithinScope } from './route-patterns';
import { addTo, type Entry, type Route, type Router, type Routers, type Step } from './router';
import { routesOfView } from './view-routes';
import { attributesOf } from './views';

type Of<Section> = Extract<RoutingRule, { section: Section }>;
const MAX_NESTING = 6;

export class RouteCalls {
  /** The groups whose callbacks are running. Calls on a shared router add to the innermost. */
  private readonly inside: Router[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly routers: Routers,
    /** The files that may declare routes. */
    private readonly seeds: ReadonlySet<string>,
  ) {}

  /** Undefined if the call has nothing to do with routing. */
  apply(given: Call): Held | undefined {
    const router = this.isStep(given.name)
      ? this.routerOf(given.receiver ?? ownerOfMember(given), given)
      : undefined;
    const call = router ? { ...given, names: [`${router.name}.${given.name}`, ...given.names] } : given;
    for (const found of this.machine.book.routing.find(call.names)) {
      const { eachOfList } = found.framework;
      const [list] = eachOfList && matchesAny(eachOfList, call.names) ? valuesAt(call, '0') : [];
      if (list?.kind === 'list') {
        for (const item of flatten([list]).filter(({ kind }) => kind !== 'list')) {
          this.apply({ ...given, args: [item, ...given.args.slice(1)], written: undefined });
        }
        return call.receiver;
      }
      const operand = 'router' in found.rule ? found.rule.router : undefined;
      const own =
        operand === undefined ? router : this.routerGiven(valuesAt(call, operand).map(principal)[0], call);
      const result = holds(call, found.rule.when) ? this.applyRule(found, call, own) : undefined;
      if (result) {
        return result;
      }
    }
    return undefined;
  }

  isStep(name: string): boolean {
    return this.machine.book.routing.has(name);
  }

  private applyRule(found: RoutingRule, call: Call, router: Router | undefined): Held | undefined {
    switch (found.section) {
      case 'routers':
        return this.create(found, call);
      case 'routes':
        return this.route(found, call, router);
      case 'uses':
        return this.use(found, call, router);
      case 'groups':
        return this.group(found, call, router);
      case 'wrappers':
        return this.wrapper(found, call);
      case 'policies':
        return this.routers.policies.apply(found.rule, found.framework, call, siteIn(call));
      case 'registrations': {
        const base = this.inside.reduce((path, { prefixes: [own = ''] }) => joinPath(path, own, '/'), '');
        return this.routers.registrations.apply(found.rule, found.framework, call, siteIn(call), base);
      }
      case 'members':
        for (const name of valuesAt(call, found.rule.name).flatMap(shown)) {
          router?.members?.set(name, heldAt(call, found.rule.value)[0] ?? unknown());
        }
        return call.receiver;
      default:
        return undefined;
    }
  }

  /** For an operand, of which the call's own names say nothing. */
  routerGiven(value: Value | undefined, call: Call): Router | undefined {
    return this.routerOf(value, { ...call, names: [] });
  }

  /** A value that only its type or its variable shows to be a router becomes a detached one. */
  private routerOf(value: Value | undefined, call: Call): Router | undefined {
    if (value?.kind !== 'object' || value.router || !value.isOpen) {
      return value?.kind === 'object' ? value.router : undefined;
    }
    const { book, hierarchy } = this.machine;
    const bases = value.type === undefined ? [] : hierarchy.lineage(value.type).libraries;
    const byHolder =
      value.type || hasRealName(value) ? [] : call.names.map((name) => name.slice(0, -call.name.length - 1));
    const names = [...bases, ...value.names.filter((name) => !name.startsWith('?')), ...byHolder];
    const kind = book.routers.find(({ rule }) => rule.type && matchesAny(rule.type, names));
    // An embedded router is a field that is named after its type.
    const field = bases
      .map((base) => base.replace(/.*\./, ''))
      .find((name) => value.type && fieldOf(this.machine, value.type, name));
    const embedded = kind && field ? principal(readMember(call.frame, call.at, value, field)) : undefined;
    value.router =
      (embedded?.kind === 'object' ? embedded.router : undefined) ??
      (kind &&
        (kind.rule.shared
          ? this.routers.sharedBy(kind, call.frame.file)
          : this.routers.make(kind, siteIn(call), { isDetached: true })));
    value.fields ??= value.router?.members;
    return value.router;
  }

  private create(kind: RouterKind, call: Call): Held {
    const { rule } = kind;
    const router = rule.shared
      ? this.routers.sharedBy(kind, call.frame.file, true)
      : this.routers.make(kind, siteIn(call), {
          prefixes: rule.fixedPrefix ? [rule.fixedPrefix] : pathsIn(valuesAt(call, rule.prefix)),
        });
    const steps = this.stepsOf(
      heldAt(call, rule.guards),
      call,
      kind.framework,
      rule.root ? 'global' : 'router',
    );
    addTo(this.machine, router, { type: 'use', paths: undefined, steps });
    addTo(this.machine, router, {
      type: 'use',
      paths: undefined,
      steps: this.optionsIn(call, kind.framework),
    });
    this.mountAll(router, valuesAt(call, rule.mounts), { paths: [''], steps: [] });
    this.mountWithin(router, valuesAt(call, rule.within));
    return routerValue(router, call);
  }

  /** Where the call adds to no router, its result is a new one: a route as a value. */
  private targetOf(
    { rule, framework }: Of<'routes' | 'uses' | 'groups'>,
    call: Call,
    router: Router | undefined,
  ): Router | undefined {
    const kind = rule.on === undefined ? undefined : this.machine.book.routerNamed(rule.on);
    if (!kind) {
      return router;
    }
    // Who gets what a function gives is not known until it is mounted.
    const isDetached = Boolean(this.machine.thread.solo) && framework.views.length > 0 && !kind.rule.call;
    return kind.rule.shared
      ? (this.inside.findLast((group) => group.rule === kind.rule) ??
          this.routers.sharedBy(kind, call.frame.file))
      : this.routers.make({ rule: kind.rule, framework }, siteIn(call), { isDetached });
  }

  private mountWithin(child: Router, parents: readonly Value[]): void {
    for (const parent of parents.map(principal)) {
      if (parent.kind === 'object' && parent.router) {
        addTo(this.machine, parent.router, { type: 'mount', paths: [''], child, steps: [] });
      }
    }
  }

  /** The router of one function or class, or of one name, which is mounted by that. */
  private keyed(framework: Framework, key: string): Router | undefined {
    const rule = framework.routers.find(({ ofHandler }) => ofHandler);
    const router = rule && this.routers.only({ section: 'routers', rule, framework }, key);
    if (router && rule.prefix && key.includes('|') && this.machine.program.class(key)) {
      router.prefixes = pathsIn(valuesAt(attributesOf(this.machine, { type: key }), rule.prefix));
    }
    return router;
  }

  /** The call itself, where a guard's rule speaks of its options. */
  private optionsIn(call: Call, framework: Framework): Step[] {
    const known = guardRuleFor(this.machine, call);
    const [option] = /[a-z]\w*$/i.exec(known?.rule.when?.[0]?.on ?? '') ?? [];
    return known
      ? this.stepsOf([unknown({ made: call, step: option })], call, framework, 'configuration')
      : [];
  }

  /** A router inside another; or with `copies`, one beside it that starts with the same guards. */
  private derive(
    parent: Router,
    { gives, copies }: Pick<RuleOf<'groups'>, 'gives' | 'copies'>,
    call: Call,
    paths: string[],
  ): Router {
    const { rule, framework } =
      (gives === undefined ? undefined : this.machine.book.routerNamed(gives)) ?? parent;
    const child = this.routers.make({ rule, framework }, siteIn(call), {
      name: gives ?? parent.name,
      prefixes: paths,
      parent,
      isInline: rule.order === 'sequence' && !copies && parent.framework.inlineGroups,
    });
    if (copies) {
      child.entries.push(...parent.entries.filter(({ type }) => type === 'use'));
      Object.assign(child, { isDetached: parent.isDetached, parent: undefined, isCopy: true });
    } else {
      addTo(this.machine, parent, { type: 'mount', paths: [''], child, steps: [] });
    }
    return child;
  }

  private route(found: Of<'routes'>, call: Call, receiver: Router | undefined): Held | undefined {
    const { rule, framework } = found;
    if (rule.rows) {
      return this.rows(found, call, receiver);
    }
    const written = valuesAt(call, rule.path).slice(0, 1);
    const handlers = heldAt(call, rule.handlers).filter((held) => !written.includes(peek(held) ?? unknown()));
    const parent = handlers.length > 0 || rule.decorates ? this.targetOf(found, call, receiver) : undefined;
    if (!parent) {
      return undefined;
    }
    const router = rule.gives === undefined && !rule.copies ? parent : this.derive(parent, rule, call, ['']);
    const guards = [
      ...this.optionsIn(call, framework),
      ...this.stepsOf(heldAt(call, rule.guards), call, framework, 'middleware'),
    ];
    const verb = rule.method ?? verbIn(call.name);
    const methods = verbsIn(valuesAt(call, rule.methods)) ?? (verb === undefined ? undefined : [verb]);
    const add = (chain: readonly Held[], paths: readonly string[], own = methods): void => {
      const steps = this.stepsOf(chain, call, framework, 'middleware');
      const last = steps.pop();
      if (!last) {
        return;
      }
      const isValue = router !== receiver && !router.rule.shared && framework.views.length > 0;
      const target = router.rule.ofHandler
        ? this.keyed(framework, keyOf(this.machine, rule, call, last))
        : router;
      // One call that declares many routes does not say where each is.
      const handler =
        rule.each?.as === 'path' || (framework.eachOfList && !call.written)
          ? principal(last.value)
          : undefined;
      for (const path of paths) {
        const [, method, rest = path] = /^([A-Z]+)(?: +|:)(\S*\/.*)$/.exec(path) ?? [];
        const route: Route = {
          paths: [rest === '' && rule.namedByHandler ? nameOf(principal(last.value)) : rest],
          methods: method ? [method] : own,
          kind: rule.kind ?? framework.kind,
          site: handler?.kind === 'function' ? siteOfFunction(this.machine, handler.id) : siteIn(call),
          steps: [...guards, ...steps],
          handler: { ...last, calling: framework.handler },
          // Routes that are values are beside those of their file.
          group: isValue ? call.frame.file : undefined,
        };
        for (const one of routesOfView(route, rule, call)) {
          addTo(this.machine, target ?? router, { type: 'route', ...one });
        }
      }
    };
    // A view may be given several paths, one after the other.
    const paths = pathsIn(
      rule.view
        ? valuesAt(call, rule.path).filter((value) => value === written[0] || textOf(value)?.startsWith('/'))
        : written,
    );
    if (handlers.length === 0) {
      return unknown({ decorates: (handler) => add([handler], paths) });
    }
    if (rule.member !== undefined || rule.actions) {
      const named = valuesAt(call, rule.member)
        .flatMap(shown)
        .map((name) => [name, ''] as const);
      for (const [name, action] of [...named, ...Object.entries(rule.actions ?? {})]) {
        const [own, end = ''] = action.split(' ');
        const member = controllerMethod(call, handlers[0] ?? unknown(), name);
        add(
          member ? [member] : [],
          paths.map((path) => joinPath(path, end, '/')),
          own ? own.split(',') : methods,
        );
      }
      return router === receiver ? call.receiver : routerValue(router, call);
    }
    if (
      framework.nests &&
      !methods &&
      this.nest(router, handlers.at(-1), call, { paths, steps: guards, nests: 'whole' })
    ) {
      return router === receiver ? call.receiver : routerValue(router, call);
    }
    // Only where routes are values can a handler be a list of further routes.
    const isMount =
      rule.on !== undefined && this.mountAll(router, handlers.map(force), { paths, steps: guards });
    if (!isMount && rule.view) {
      for (const handler of handlers) {
        add([handler], paths);
      }
    } else if (!isMount) {
      const { each } = rule;
      const members = each
        ? (each.as === 'path' ? flatten(handlers.slice(-1)) : handlers.slice(-1)).flatMap((owner) =>
            this.membersOf(principal(owner), each, framework, call),
          )
        : [];
      const mapped = valuesAt(call, rule.each?.mapping).flatMap((value) => textOf(value)?.split(';') ?? []);
      for (const [verbs = '', name] of mapped.map((pair) => pair.split(':'))) {
        const member = readMember(
          call.frame,
          call.at,
          principal(handlers.at(-1) ?? unknown()),
          name?.trim() ?? '',
        );
        add([member], paths, verbsIn([constant(verbs)]));
      }
      for (const [name, member] of mapped.length > 0 ? [] : members) {
        const byPath = rule.each?.as === 'path';
        const own = byPath ? paths.map((path) => joinPath(path, name, framework.separator)) : paths;
        add([...handlers.slice(0, -1), member], own, byPath ? methods : [verbIn(name) ?? 'ANY']);
      }
      add(members.length + mapped.length > 0 || rule.each?.as === 'path' ? [] : handlers, paths);
    }
    return router === receiver ? call.receiver : routerValue(router, call);
  }

  /** Each item of a list holds the arguments of one route. */
  private rows(found: Of<'routes'>, call: Call, receiver: Router | undefined): Held | undefined {
    const router = this.targetOf(found, call, receiver);
    const rule = { ...found.rule, rows: undefined, on: undefined };
    const rows = valuesAt(call, found.rule.rows)
      .flatMap(optionsOf)
      .flatMap((value) => (value.kind === 'list' ? value.items : []));
    for (const row of router ? rows.map(principal) : []) {
      const own =
        row.kind === 'list'
          ? { ...call, ...row.place, written: undefined, args: row.items }
          : row.kind === 'object'
            ? row.made
            : undefined;
      if (own) {
        this.route({ ...found, rule }, own, router);
      }
    }
    return router && routerValue(router, call);
  }

  /** The functions of a record, a class or an instance, by their names. Those of nested records have joined names. */
  private membersOf(
    owner: Value,
    each: NonNullable<RuleOf<'routes'>['each']>,
    framework: Framework,
    call: Call,
    before = '',
  ): [string, Held][] {
    const { hierarchy } = this.machine;
    const type = owner.kind === 'class' ? owner.id : owner.kind === 'object' ? owner.type : undefined;
    const methods = (type === undefined ? [] : hierarchy.lineage(type).classes).flatMap((id) =>
      hierarchy.methodsOf(id),
    );
    const names =
      type === undefined && owner.kind === 'object'
        ? [...(owner.fields?.keys() ?? [])]
        : methods.filter(({ hasBody, role }) => hasBody && !role).map(({ name }) => name);
    const self = owner.kind === 'class' ? unknown({ type }) : owner;
    return [...new Set(names)].flatMap((name): [string, Held][] => {
      const whole = joinPath(before, name, framework.separator);
      const member = principal(readMember(call.frame, call.at, self, name));
      if (member.kind === 'object' && !member.isOpen) {
        return whole.split(framework.separator).length < MAX_NESTING
          ? this.membersOf(member, each, framework, call, whole)
          : [];
      }
      return member.kind !== 'constant' && each.name.test(whole) ? [[whole, member]] : [];
    });
  }

  private use(found: Of<'uses'>, call: Call, receiver: Router | undefined): Held | undefined {
    const { rule, framework } = found;
    const router = this.targetOf(found, call, receiver);
    if (!router) {
      return undefined;
    }
    const given = valuesAt(call, rule.guards);
    const written = valuesAt(call, rule.path).filter(
      (value) => !given.includes(value) || ((given.length > 1 || rule.mounts) && isPath(value)),
    );
    const paths = written.length > 0 ? pathsIn(written) : undefined;
    const kind = router.rule.root && !router.parent && !paths && !rule.mounts ? 'global' : 'router';
    const [only, except] = [heldAt(call, rule.only), heldAt(call, rule.except)];
    const appliesTo: Step['appliesTo'] = (route, base) =>
      isWithinScope({ ...route, path: route.path.replace(joinPath('/', base, '/'), '') }, only, except);
    const stepsOf = (values: readonly Held[]): Step[] =>
      this.stepsOf(values, call, framework, kind, rule.calling).map((step) =>
        only.length + except.length > 0 ? { ...step, appliesTo } : step,
      );
    const guards = flatten(given.filter((value) => !written.includes(value)));
    const { replacesPrefix } = rule;
    const attach = (steps: Step[]): void => {
      if (rule.everywhere) {
        this.routers.everywhere.push(...steps.map((step): Step => ({ ...step, kind: 'global' })));
      } else {
        addTo(this.machine, router, { type: 'use', paths, steps, isExact: rule.exact });
      }
    };
    const [key] = valuesAt(call, rule.key).flatMap(shown);
    const child = key === undefined ? undefined : this.keyed(framework, key);
    if (child) {
      addTo(this.machine, router, { type: 'mount', paths: paths ?? [''], child, steps: [] });
    } else if (rule.mounts && framework.nests) {
      for (const child of flatten(valuesAt(call, rule.mounts))) {
        this.nest(router, child, call, { paths: paths ?? [''], steps: stepsOf(guards) });
      }
    } else if (rule.mounts) {
      const children = valuesAt(call, rule.mounts).map((child) =>
        this.exportedBy(child, rule.exported, call),
      );
      this.mountAll(router, children, {
        paths: paths ?? [''],
        steps: [...this.optionsIn(call, framework), ...stepsOf(guards)],
        replacesPrefix: replacesPrefix && paths && true,
      });
    } else if (guards.length === 0 && rule.decorates) {
      return unknown({ decorates: (guard) => attach(stepsOf([guard])) });
    } else if (rule.guards === undefined) {
      attach(this.optionsIn(call, framework));
    }
    for (const value of rule.mounts ? [] : guards) {
      const child = principal(
        value.kind === 'module' ? this.exportedBy(value, this.machine.semantics.mainExport, call) : value,
      );
      if (child.kind === 'object' && child.router) {
        addTo(this.machine, router, { type: 'mount', paths: paths ?? [''], child: child.router, steps: [] });
      } else {
        attach(stepsOf([value]));
      }
    }
    return router === receiver ? call.receiver : routerValue(router, call);
  }

  /** Mounts the router that a handler is or wraps. One of another library knows nothing of its parent's paths. */
  private nest(
    parent: Router,
    handler: Held | undefined,
    call: Call,
    how: Pick<Extract<Entry, { type: 'mount' }>, 'paths' | 'steps' | 'nests'>,
  ): boolean {
    const found = handler && routerInside(handler, (value) => this.routerGiven(value, call));
    if (!found || found.router === parent) {
      return false;
    }
    const { router: child, inner, wrappers } = found;
    const { framework } = parent;
    const steps = this.stepsOf(wrappers, call, framework, 'router', {
      ...framework.handler,
      continues: 'by-next',
    });
    addTo(this.machine, parent, {
      type: 'mount',
      child,
      paths: how.paths,
      nests: how.nests ?? (child.framework === framework ? undefined : 'whole'),
      steps: [...how.steps, ...steps.map((step) => ({ ...step, inner }))],
    });
    return true;
  }

  /** The call stands for its handler, inside the middleware that it applies. */
  private wrapper({ rule, framework }: Of<'wrappers'>, call: Call): Held | undefined {
    const [given] = heldAt(call, rule.handler);
    const [kind] = framework.routers;
    if (given && kind && rule.strips !== undefined) {
      const router = this.routers.make({ rule: kind, framework }, siteIn(call));
      const how = { paths: pathsIn(valuesAt(call, rule.strips)), steps: [], nests: 'strips' as const };
      return this.nest(router, given, call, how) ? routerValue(router, call) : given;
    }
    return (
      given &&
      this.stepsOf(heldAt(call, rule.guards), call, framework, 'middleware')
        .flatMap((step) => plainSteps(this.machine, step))
        .reduceRight<Held>(
          (inner, { value }) =>
            callValue(value, callWith(call.frame, call.at, [inner], { name: nameOf(value) })),
          given,
        )
    );
  }

  /** For a module, or its dotted name: one of its variables. Without `name`, a text names the variable too. */
  private exportedBy(child: Value, name: string | undefined, { frame }: Call): Value {
    const { machine } = this;
    const module = textOf(child);
    if (name === undefined) {
      return named(machine, child, frame.file);
    }
    const file = module && moduleWith(machine, module, name, frame.file);
    if (file) {
      return valueIn(machine, file, name);
    }
    return child.kind === 'module'
      ? force(readMember(machine.frameOf(idOf(child.file, TOP_LEVEL)), NOWHERE, child, name))
      : child;
  }

  /** A record's keys are the prefixes of its routers. True if there was any router. */
  private mountAll(
    parent: Router,
    values: readonly Value[],
    how: { paths: readonly string[]; steps: readonly Step[]; replacesPrefix?: boolean },
    depth = 0,
  ): boolean {
    const mounted = flatten(values)
      .flatMap((value) =>
        optionsOf(value).some(({ kind }) => kind === 'list')
          ? [...new Set(flatten(optionsOf(value)))]
          : value,
      )
      .map(principal)
      .map((child) => {
        const own =
          child.kind === 'function' || child.kind === 'class'
            ? this.keyed(parent.framework, child.id)
            : undefined;
        if (own) {
          addTo(this.machine, parent, { type: 'mount', child: own, ...how });
          return true;
        }
        if (child.kind !== 'object' || depth > MAX_NESTING) {
          return false;
        }
        if (child.router) {
          addTo(this.machine, parent, { type: 'mount', child: viewed(child.router), ...how });
          return true;
        }
        const inner = [...(child.type === undefined ? (child.fields ?? []) : [])].map(([key, held]) => {
          const paths = how.paths.map((path) => joinPath(path, key, parent.framework.separator));
          return this.mountAll(parent, [force(held)], { ...how, paths }, depth + 1);
        });
        return inner.includes(true);
      });
    return mounted.includes(true);
  }

  private group(found: Of<'groups'>, call: Call, receiver: Router | undefined): Held | undefined {
    const { rule, framework } = found;
    const parent = this.targetOf(found, call, receiver);
    if (!parent) {
      return undefined;
    }
    const paths = pathsIn(valuesAt(call, rule.path));
    if (rule.loads !== undefined) {
      for (const one of callsForFolder(call, valuesAt(call, rule.loads), paths[0] ?? '', this.seeds)) {
        this.apply(one);
      }
      return call.receiver;
    }
    const router = rule.amends ? parent : this.derive(parent, rule, call, ['']);
    const [versionPrefix] = valuesAt(call, rule.versionPrefix);
    router.versionPrefix = rule.unversioned
      ? undefined
      : versionPrefix
        ? (textOf(versionPrefix) ?? '')
        : router.versionPrefix;
    router.unprefixed = rule.except === undefined ? router.unprefixed : heldAt(call, rule.except);
    router.isView ||= rule.isView;
    router.prefixes = (rule.replacesPrefix ? [''] : router.prefixes).flatMap((prefix) =>
      paths.map((path) => joinPath(prefix, path, framework.separator)),
    );
    router.methods = rule.method ? [rule.method] : (verbsIn(valuesAt(call, rule.methods)) ?? router.methods);
    router.version = valuesAt(call, rule.version).flatMap(shown)[0] ?? router.version;
    const steps = [
      ...this.optionsIn(call, framework),
      ...this.stepsOf(heldAt(call, rule.guards), call, framework, 'router'),
    ].map((step) => ({ ...step, isUnsure: rule.mayNotRun }));
    const { branch, solo } = this.machine.thread;
    // What amends a route comes after it in the code, and before it in a request.
    router.entries.splice(rule.amends ? 0 : router.entries.length, 0, {
      type: 'use',
      paths: undefined,
      steps,
      branch,
      solo,
    });
    this.mountWithin(router, valuesAt(call, rule.within));
    const value = routerValue(router, call);
    for (const given of valuesAt(call, rule.callback).map(principal)) {
      const callback =
        given.kind === 'module'
          ? principal(this.exportedBy(given, this.machine.semantics.mainExport, call))
          : given;
      if (callback.kind === 'function') {
        this.inside.push(router);
        force(callValue(callback, callWith(call.frame, call.at, [value], { isOpen: true })));
        this.inside.pop();
      } else {
        addTo(this.machine, router, {
          type: 'use',
          paths: undefined,
          steps: this.stepsOf([callback], call, framework, 'router'),
        });
      }
    }
    return rule.chains ? call.receiver : value;
  }

  private stepsOf(
    values: readonly Held[],
    call: Call,
    framework: Framework,
    kind: GuardKind,
    calling: Calling = framework.middleware,
  ): Step[] {
    return values.map((value) => ({ value, kind, site: siteIn(call), framework, calling }));
  }
}

/** A method may be called after it was taken from its router. */
function ownerOfMember({ callee }: Call): Value | undefined {
  return callee?.kind === 'object' && callee.parent?.kind === 'object' && callee.parent.router
    ? callee.parent
    : undefined;
}

/** The name that a route gives, or else its handler's class or function. */
function keyOf(machine: Machine, { key }: RuleOf<'routes'>, call: Call, { value }: Step): string {
  const handler = principal(value);
  const id = handler.kind === 'function' || handler.kind === 'class' ? handler.id : '';
  return valuesAt(call, key).flatMap(shown)[0] ?? machine.program.signature(id)?.owner ?? id;
}

function routerValue(router: Router, call: Call): ObjectValue {
  return unknown({ router, made: call, epoch: 0, fields: router.members });
}

function viewed(router: Router): Router {
  return router.isView && router.parent ? viewed(router.parent) : router;
}

/** From the end of the callee's name to that of the first argument, so that each link of a chain has its own line. */
function siteIn({ frame, at, written }: Call): string {
  const start = Math.max(written?.callee.end ?? 0, at.start);
  const first = written?.args[0]?.value;
  return siteOf(frame, {
    start,
    end: first && first.kind !== 'function' && first.kind !== 'record' ? first.end : start,
  });
}
