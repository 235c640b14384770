import { plainSteps } from '../access/steps';
import { callValue } from '../evaluator/calls';
import { heldAt, shown, valuesAt } from '../evaluator/operands';
import { type Call, callWith, flatten, type Held, nameOf, principal, unknown } from '../evaluator/values';
import { isPath, joinPath, leadingVersionIn, pathsIn } from './paths';
import { isWithinScope } from './route-patterns';
import { addTo, type Router, type Step } from './router';

import { type Of, routerValue, siteIn, stepsOf, type Wiring } from './wiring';

export function attach(
  wiring: Wiring,
  found: Of<'uses'>,
  call: Call,
  receiver: Router | undefined,
): Held | undefined {
  const { rule, framework } = found;
  const router = wiring.targetOf(found, call, receiver);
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
  const scoped = (values: readonly Held[]): Step[] =>
    stepsOf(values, call, framework, kind, rule.calling).map((step) =>
      only.length + except.length > 0 ? { ...step, appliesTo } : step,
    );
  const guards = flatten(given.filter((value) => !written.includes(value)));
  const { replacesPrefix } = rule;
  const add = (steps: Step[]): void => {
    if (rule.everywhere) {
      wiring.routers.everywhere.push(...steps.map((step): Step => ({ ...step, kind: 'global' })));
    } else {
      addTo(wiring.machine, router, { type: 'use', paths, steps, isExact: rule.exact });
    }
  };
  const [key] = valuesAt(call, rule.key).flatMap(shown);
  const child = key === undefined ? undefined : wiring.keyed(framework, key);
  if (child) {
    addTo(wiring.machine, router, { type: 'mount', paths: paths ?? [''], child, steps: [] });
  } else if (rule.mounts && framework.nests) {
    for (const child of flatten(valuesAt(call, rule.mounts))) {
      wiring.nest(router, child, call, { paths: paths ?? [''], steps: scoped(guards) });
    }
  } else if (rule.mounts) {
    const children = valuesAt(call, rule.mounts).map((child) =>
      wiring.exportedBy(child, rule.exported, call),
    );
    wiring.mountAll(router, children, {
      paths: paths ?? [''],
      steps: [...wiring.optionsIn(call, framework), ...scoped(guards)],
      leading: leadingVersionIn(call, framework),
      replacesPrefix: replacesPrefix && paths && true,
    });
  } else if (guards.length === 0 && rule.decorates) {
    return unknown({ decorates: (guard) => add(scoped([guard])) });
  } else if (rule.guards === undefined) {
    add(wiring.optionsIn(call, framework));
  }
  for (const value of rule.mounts ? [] : guards) {
    const child = principal(
      value.kind === 'module' ? wiring.exportedBy(value, wiring.machine.semantics.mainExport, call) : value,
    );
    if (child.kind === 'object' && child.router) {
      addTo(wiring.machine, router, { type: 'mount', paths: paths ?? [''], child: child.router, steps: [] });
    } else {
      add(scoped([value]));
    }
  }
  return router === receiver ? call.receiver : routerValue(router, call);
}

/** The call stands for its handler, inside the middleware that it applies. */
export function wrap(wiring: Wiring, { rule, framework }: Of<'wrappers'>, call: Call): Held | undefined {
  const [given] = heldAt(call, rule.handler);
  const [kind] = framework.routers;
  if (given && kind && rule.strips !== undefined) {
    const router = wiring.routers.make({ rule: kind, framework }, siteIn(call));
    const how = { paths: pathsIn(valuesAt(call, rule.strips)), steps: [], nests: 'strips' as const };
    return wiring.nest(router, given, call, how) ? routerValue(router, call) : given;
  }
  return (
    given &&
    stepsOf(heldAt(call, rule.guards), call, framework, 'middleware')
      .flatMap((step) => plainSteps(wiring.machine, step))
      .reduceRight<Held>(
        (inner, { value }) =>
          callValue(value, callWith(call.frame, call.at, [inner], { name: nameOf(value) })),
        given,
      )
  );
}
