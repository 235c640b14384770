import { callValue } from '../evaluator/calls';
import { heldAt, shown, valuesAt } from '../evaluator/operands';
import { type Call, callWith, force, type Held, principal, textOf } from '../evaluator/values';
import { joinPath, pathsIn, verbsIn } from './paths';
import { withResources } from './resources';
import { addTo, type Router } from './router';

import { type Of, routerValue, stepsOf, type Wiring } from './wiring';

export function openGroup(
  wiring: Wiring,
  found: Of<'groups'>,
  call: Call,
  receiver: Router | undefined,
): Held | undefined {
  const { rule, framework } = found;
  const parent = wiring.targetOf(found, call, receiver);
  if (!parent) {
    return undefined;
  }
  const paths = pathsIn(withResources(wiring.machine, framework, valuesAt(call, rule.path)));
  const router = rule.amends ? parent : wiring.derive(parent, rule, call, ['']);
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
    ...wiring.optionsIn(call, framework),
    ...stepsOf(heldAt(call, rule.removes), call, framework, 'router').map((step) => ({
      ...step,
      isRemoval: true,
    })),
    ...stepsOf(heldAt(call, rule.guards), call, framework, 'router'),
  ].map((step) => ({ ...step, isUnsure: rule.mayNotRun }));
  const { branch, solo } = wiring.machine.thread;
  // What amends a route comes after it in the code, and before it in a request.
  router.entries.splice(rule.amends ? 0 : router.entries.length, 0, {
    type: 'use',
    paths: undefined,
    steps,
    branch,
    solo,
  });
  wiring.mountWithin(router, valuesAt(call, rule.within));
  const value = routerValue(router, call);
  for (const given of valuesAt(call, rule.callback).map(principal)) {
    const callback =
      given.kind === 'module'
        ? principal(wiring.exportedBy(given, wiring.machine.semantics.mainExport, call))
        : given;
    if (callback.kind === 'function') {
      wiring.inside.push(router);
      force(callValue(callback, callWith(call.frame, call.at, [value], { isOpen: true })));
      wiring.inside.pop();
    } else {
      addTo(wiring.machine, router, {
        type: 'use',
        paths: undefined,
        steps: stepsOf([callback], call, framework, 'router'),
      });
    }
  }
  return rule.chains ? call.receiver : value;
}
