import { posix } from 'node:path';
import type { Expression } from '../../../code/ir/ir';
import { argumentsOf, type Call } from './call';
import { deepTaints } from './fields';
import type { Frame } from './frame';
import { reportFlow } from './sinks';
import { newTaint } from './sources';
import { deriveTaints, mergeTaints, NO_TAINTS, sanitize } from './taint';
import type { Thing } from './thing';
import { UNKNOWN, type Value, withTaints } from './value';

/** A team's rules come first, and apply to its own functions as well as to libraries. */
export function applyTeamRules(
  frame: Frame,
  callee: Expression,
  target: Value,
  call: Call,
  makeCall: () => Value,
): Value {
  const { teamCalls } = frame.unit.rules;
  if (teamCalls.length === 0) {
    return makeCall();
  }
  const names = [frame.textOf(callee), ...target.things.flatMap(namesFor), ...typedNames(call)].map((name) =>
    name.replace(/\(\)|\?|\s/g, ''),
  );
  const rules = teamCalls.filter((rule) =>
    names.some(
      (name) => name === rule.call || name.endsWith(`.${rule.call}`) || name.endsWith(`/${rule.call}`),
    ),
  );
  const args = argumentsOf(call);
  for (const rule of rules) {
    if (rule.role === 'sink') {
      const checked = rule.argument === undefined ? args : args.slice(rule.argument, rule.argument + 1);
      reportFlow(
        frame,
        rule.rule,
        rule.safety,
        checked.flatMap((value) => deepTaints(frame, value)),
        call.at,
      );
    }
  }
  if (rules.some(({ role }) => role === 'sink')) {
    // The finding is here. Following the call would report the same flaw again inside it.
    return UNKNOWN;
  }

  const result = makeCall();
  if (rules.some(({ role }) => role === 'source')) {
    return withTaints(result, [newTaint(frame, {}, call.at)]);
  }
  const safety = rules.reduce((all, rule) => all | (rule.role === 'sanitizer' ? rule.safety : 0), 0);
  if (safety === 0) {
    return result;
  }
  const taints = [result, ...args].map((value) => deepTaints(frame, value)).reduce(mergeTaints, NO_TAINTS);
  return { ...UNKNOWN, taints: sanitize(deriveTaints(taints, `(${call.method}`), safety) };
}

/** The project's own function goes by its class, its file and its folder. */
function namesFor(thing: Thing): string[] {
  const { code } = thing;
  if (code?.kind !== 'function' && code?.kind !== 'class') {
    return thing.allNames();
  }
  const owner =
    code.kind === 'function' && code.owner?.code?.kind === 'class'
      ? `${code.owner.code.definition.name}.`
      : '';
  const { dir, name } = posix.parse(code.scope.unit.path);
  const places = [
    posix.join(dir, name).replaceAll('/', '.'),
    dir.replaceAll('/', '.'),
    code.scope.unit.definition.packageName,
  ];
  return places.map((place) => `${place ?? ''}.${owner}${code.definition.name}`);
}

function typedNames({ receiver, method }: Call): string[] {
  const classes = (receiver?.things ?? []).flatMap((thing) => thing.prototype ?? []);
  return classes.flatMap(namesFor).map((name) => `${name}.${method}`);
}
