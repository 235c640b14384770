import { callValue } from '../evaluator/calls';
import { heldAt, shown, valuesAt } from '../evaluator/operands';
import { type Call, callWith, force, type Held, principal, textOf, type Value } from '../evaluator/values';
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
  if (rule.endedBy !== undefined) {
    wiring.enter(router, rule.endedBy);
  }
  for (const given of valuesAt(call, rule.callback).map(principal)) {
    const callback = callbackIn(wiring, given, rule.exported, call);
    if (callback.kind === 'function') {
      wiring.inside.push(router);
      force(callValue(callback, callWith(call.frame, call.at, [value], { isOpen: true })));
      wiring.inside.pop();
    } else if (rule.exported === undefined) {
      addTo(wiring.machine, router, {
        type: 'use',
        paths: undefined,
        steps: stepsOf([callback], call, framework, 'router'),
      });
    }
  }
  return rule.chains ? call.receiver : value;
}

/** With `exported`, a text is the dotted name of a module that has that function, or of a function. */
function callbackIn(wiring: Wiring, given: Value, exported: string | undefined, call: Call): Value {
  if (exported === undefined && given.kind !== 'module') {
    return given;
  }
  const found = principal(wiring.exportedBy(given, exported ?? wiring.machine.semantics.mainExport, call));
  return textOf(found) === undefined ? found : principal(wiring.exportedBy(found, undefined, call));
}
