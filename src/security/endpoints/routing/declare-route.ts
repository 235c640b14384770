import type { Framework } from '../../rules/endpoint-schema';
import type { RuleOf } from '../book';
import type { Machine } from '../evaluator/machine';
import { readMember } from '../evaluator/members';
import { heldAt, shown, valuesAt } from '../evaluator/operands';
import {
  type Call,
  constant,
  flatten,
  force,
  type Held,
  nameOf,
  optionsOf,
  peek,
  principal,
  record,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { siteOfFunction } from './exports';
import { controllerMethod } from './indirect';
import { joinPath, leadingVersionIn, pathsIn, verbIn, verbsIn } from './paths';
import { withResources } from './resources';
import { addTo, type Route, type Router, type Step } from './router';
import { routesOfView } from './view-routes';

import { MAX_NESTING, type Of, routerValue, siteIn, stepsOf, type Wiring } from './wiring';

export function declareRoute(
  wiring: Wiring,
  found: Of<'routes'>,
  call: Call,
  receiver: Router | undefined,
): Held | undefined {
  const { rule, framework } = found;
  if (rule.rows) {
    return rows(wiring, found, call, receiver);
  }
  const written = withResources(wiring.machine, framework, valuesAt(call, rule.path).slice(0, 1));
  const handlers = heldAt(call, rule.handlers).filter((held) => !written.includes(peek(held) ?? unknown()));
  const parent = handlers.length > 0 || rule.decorates ? wiring.targetOf(found, call, receiver) : undefined;
  if (!parent) {
    return undefined;
  }
  const router = rule.gives === undefined && !rule.copies ? parent : wiring.derive(parent, rule, call, ['']);
  const guards = [
    ...wiring.optionsIn(call, framework),
    ...stepsOf(heldAt(call, rule.guards), call, framework, 'middleware'),
  ];
  const verb = rule.method ?? verbIn(call.name);
  const methods = verbsIn(valuesAt(call, rule.methods)) ?? (verb === undefined ? undefined : [verb]);
  const add = (chain: readonly Held[], paths: readonly string[], own = methods): void => {
    const steps = stepsOf(chain, call, framework, 'middleware');
    const last = steps.pop();
    if (!last) {
      return;
    }
    const isValue = router !== receiver && !router.rule.shared && framework.views.length > 0;
    const target = router.rule.ofHandler
      ? wiring.keyed(framework, keyOf(wiring.machine, rule, call, last))
      : router;
    // One call that declares many routes does not say where each is.
    const handler =
      rule.each?.as === 'path' || (framework.eachOfList && !call.written) ? principal(last.value) : undefined;
    for (const path of paths) {
      const [, method, rest = path] = /^([A-Z]+)(?: +|:)(\S*\/.*)$/.exec(path) ?? [];
      const route: Route = {
        paths: [rest === '' && rule.namedByHandler ? nameOf(principal(last.value)) : rest],
        methods: method ? [method] : own,
        kind: rule.kind ?? framework.kind,
        site: handler?.kind === 'function' ? siteOfFunction(wiring.machine, handler.id) : siteIn(call),
        leading: leadingVersionIn(call, framework),
        steps: [...guards, ...steps],
        handler: { ...last, calling: framework.handler },
        // Routes that are values are beside those of their file.
        group: isValue ? call.frame.file : undefined,
      };
      for (const one of routesOfView(route, rule, call)) {
        addTo(wiring.machine, target ?? router, { type: 'route', ...one });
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
      const member = controllerMethod(call, handlers[0] ?? unknown(), name) ?? byTemplate(call, rule, name);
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
    wiring.nest(router, handlers.at(-1), call, { paths, steps: guards, nests: 'whole' })
  ) {
    return router === receiver ? call.receiver : routerValue(router, call);
  }
  // Only where routes are values can a handler be a list of further routes.
  const isMount =
    rule.on !== undefined && wiring.mountAll(router, handlers.map(force), { paths, steps: guards });
  if (!isMount && rule.view) {
    for (const handler of handlers) {
      add([handler], paths);
    }
  } else if (!isMount) {
    const { each } = rule;
    const members = each
      ? (each.as === 'path' ? flatten(handlers.slice(-1)) : handlers.slice(-1)).flatMap((owner) =>
          membersOf(wiring, principal(owner), each, framework, call),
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

/** Stands for a method that its class lacks, if a template serves in its place. */
function byTemplate(call: Call, { template, handlers }: RuleOf<'routes'>, action: string): Value | undefined {
  const { machine, file } = call.frame;
  const query = { language: machine.book.language, from: file };
  const isThere = valuesAt(call, template)
    .flatMap(shown)
    .some((name) => machine.program.templates.named(name, query).length > 0);
  return isThere ? record([], { step: action, parent: valuesAt(call, handlers)[0] }) : undefined;
}

/** Each item of a list holds the arguments of one route. */
function rows(
  wiring: Wiring,
  found: Of<'routes'>,
  call: Call,
  receiver: Router | undefined,
): Held | undefined {
  const router = wiring.targetOf(found, call, receiver);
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
      declareRoute(wiring, { ...found, rule }, own, router);
    }
  }
  return router && routerValue(router, call);
}

/** The functions of a record, a class or an instance, by their names. Those of nested records have joined names. */
function membersOf(
  wiring: Wiring,
  owner: Value,
  each: NonNullable<RuleOf<'routes'>['each']>,
  framework: Framework,
  call: Call,
  before = '',
): [string, Held][] {
  const { hierarchy } = wiring.machine;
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
        ? membersOf(wiring, member, each, framework, call, whole)
        : [];
    }
    return member.kind !== 'constant' && each.name.test(whole) ? [[whole, member]] : [];
  });
}

/** The name that a route gives, or else its handler's class or function. */
function keyOf(machine: Machine, { key }: RuleOf<'routes'>, call: Call, { value }: Step): string {
  const handler = principal(value);
  const id = handler.kind === 'function' || handler.kind === 'class' ? handler.id : '';
  return valuesAt(call, key).flatMap(shown)[0] ?? machine.program.signature(id)?.owner ?? id;
}
