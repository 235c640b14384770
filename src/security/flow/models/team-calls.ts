// A team's rules come first, and apply to its own functions as well as to libraries.
import { posix } from 'node:path';
import type { Expression } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import { written } from '../../../code/model/walk';
import type { AbstractObject } from '../heap/object';
import { deriveTaints, mergeTaints, NO_TAINTS, sanitize, UNSAFE } from '../heap/taint';
import { objectValue, taintedValue, UNKNOWN, type Value, withTaints } from '../heap/value';
import type { Frame } from '../interpreter/frame';
import { deepTaints } from '../interpreter/searches';
import { argumentsOf, type Call, conditionsHold } from './call';
import { callLibrary } from './library-calls';
import { reportFlow } from './sinks';
import { newTaint } from './sources';

export function applyTeamRules(
  frame: Frame,
  callee: Expression,
  target: Value,
  call: Call,
  makeCall: () => Value,
): Value {
  const { hasTeamRules, settings, teamCalls } = frame.book;
  if (!hasTeamRules) {
    return makeCall();
  }
  if (
    target.objects.some(({ isUnread }) => isUnread) &&
    (teamCalls.has(call.method) || settings.calls.some((rule) => rule.call.endsWith(call.method)))
  ) {
    frame.needSolver();
  }
  const types = (call.receiver?.objects ?? []).flatMap(({ type }) =>
    type ? frame.environment.hierarchy.lineage(type, frame.home).classes : [],
  );
  const own = [
    ...target.objects.flatMap((object) => ownNames(frame, object)),
    ...types.flatMap((id) => namesOfCode(frame, 'class', id)).map((name) => `${name}.${call.method}`),
  ];
  if (teamCalls.find(own).some(({ rule }) => conditionsHold(frame, call, rule.when))) {
    // The rule stands in for the function, as for a library's.
    return callLibrary(frame, objectValue(frame.unknownObject(own)), call, teamCalls);
  }

  const names = [written(callee), ...own, ...target.objects.flatMap((object) => object.allNames())].map(
    (name) => name.replace(/\(\)|\?/g, ''),
  );
  const rules = settings.calls.filter((rule) =>
    names.some(
      (name) => name === rule.call || name.endsWith(`.${rule.call}`) || name.endsWith(`/${rule.call}`),
    ),
  );
  const args = argumentsOf(call);
  const sinks = rules.filter((rule) => rule.role === 'sink');
  for (const { weakness, argument } of sinks) {
    const checked = argument === undefined ? args : args.slice(argument, argument + 1);
    reportFlow(
      frame,
      { weakness },
      checked.flatMap((value) => deepTaints(frame, value)),
      call.at,
    );
  }
  if (sinks.length > 0) {
    // The finding is here. Following the call would report the same flaw again inside it.
    return UNKNOWN;
  }
  const result = makeCall();
  if (rules.some(({ role }) => role === 'source')) {
    return withTaints(result, [newTaint(frame, {}, call.at)]);
  }
  const safety = rules.reduce((all, rule) => (rule.role === 'sanitizer' ? all | rule.safety : all), UNSAFE);
  if (safety === UNSAFE) {
    return result;
  }
  const taints = [result, ...args].map((value) => deepTaints(frame, value)).reduce(mergeTaints, NO_TAINTS);
  return taintedValue(sanitize(deriveTaints(taints, `(${call.method}`), safety));
}

function ownNames(frame: Frame, { code }: AbstractObject): string[] {
  return code?.kind === 'function' || code?.kind === 'class' ? namesOfCode(frame, code.kind, code.id) : [];
}

/** The project's own function goes by its name, after its class, and after any end of its file's path or package. */
export function namesOfCode({ program }: Frame, kind: 'function' | 'class', id: string): string[] {
  const signature = kind === 'function' ? program.signature(id) : undefined;
  const className =
    program.class(signature ? (signature.owner ?? '') : id)?.name ?? signature?.owner?.replace(/.*\|/, '');
  const own = [className, signature?.name].filter(Boolean).join('.');
  const { dir, name } = posix.parse(fileOf(id));
  const places = [
    posix.join(dir, name).split('/'),
    dir.split('/'),
    program.header(fileOf(id)).packageName?.split('.') ?? [],
  ];
  return [own, ...places.flatMap((parts) => parts.map((_, start) => [...parts.slice(start), own].join('.')))];
}
