// What a policy demands that is put together by calls on a builder, and that a guard may know only by its name.
import { distinctBy } from '../../../base/collections';
import { fileOf } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import { callValue } from '../evaluator/calls';
import { type Machine, type Observer, siteOf } from '../evaluator/machine';
import { shown } from '../evaluator/operands';
import { type Call, callWith, peek, unknown, type Value } from '../evaluator/values';
import { meaningsOf } from '../routing/aliases';
import { nearest } from '../routing/applications';
import { type GuardMatch, guardRuleFor } from './steps';

const MAX_STEPS = 2000;

export interface Demand {
  known: GuardMatch;
  /** It is made only on a condition, or by only one of the policy's definitions. */
  isUnsure: boolean;
}

/** `policy` is a name, a function that is given the `builder`, or what a builder has built. `use` is the guard's call. */
export function demandsOf(
  machine: Machine,
  framework: Framework,
  policy: Value,
  builder: string,
  use: Call,
): Demand[] {
  const isWritten = policy.kind === 'function' || (policy.kind === 'object' && policy.made !== undefined);
  const names = isWritten ? [] : shown(policy);
  const definitions = distinctBy(
    isWritten ? [policy] : names.flatMap((name) => meaningsOf(machine, framework, name)),
    placeOf,
  )
    .map((value) => ({ file: fileOf(placeOf(value)), calls: callsIn(machine, value, builder, use) }))
    // A policy for something else, such as other origins, may have the same name.
    .filter(({ calls }) => calls.some(({ call }) => guardRuleFor(machine, call)));
  const own = nearest(use.frame.file, definitions, ({ file }) => file);
  const demands = own
    .flatMap(({ calls }) => calls)
    .map(({ call, isUnsure }) => ({
      known: guardRuleFor(machine, call) ?? unread(call),
      isUnsure: isUnsure || own.length > 1,
    }))
    .filter(({ known: { rule } }) => !('grants' in rule && rule.grants === 'nothing'));
  return demands.length > 0
    ? demands
    : [{ known: unread({ ...use, name: `the policy ${names.join()}`.trim() }), isUnsure: false }];
}

function unread(call: Call): GuardMatch {
  return { call, rule: { call: call.name, grants: 'unknown' } };
}

function placeOf(value: Value): string {
  if (value.kind === 'function') {
    return value.id;
  }
  return value.kind === 'object' && value.made ? siteOf(value.made.frame, value.made.at) : '';
}

function callsIn(
  machine: Machine,
  policy: Value,
  name: string,
  { frame, at }: Call,
): { call: Call; isUnsure: boolean }[] {
  const calls: { call: Call; isUnsure: boolean }[] = [];
  for (
    let link: Value | undefined = policy;
    link?.kind === 'object' && link.made;
    link = link.made.receiver
  ) {
    // What an initialiser sets is as good as an argument.
    const keywords = new Map([...link.made.keywords, ...(link.fields ?? [])]);
    calls.unshift({ call: { ...link.made, keywords }, isUnsure: false });
  }
  const builder = unknown({ names: [name] });
  const isBuilder = (value: Value | undefined): boolean =>
    value === builder ||
    (value?.kind === 'object' && (value.names.includes(name) || value.parent === builder));
  const observer: Observer = {
    isUrgent: () => true,
    follows: (_id, { isCallback }) => (isCallback ? 'never' : 'now'),
    beforeCall: (call) => {
      if (call.callee?.kind === 'function' || ![call.receiver, ...call.args].map(peek).some(isBuilder)) {
        return undefined;
      }
      calls.push({ call, isUnsure: machine.thread.branch !== undefined || call.frame.exits.length > 0 });
      return builder;
    },
  };
  if (policy.kind === 'function') {
    machine.walk(observer, MAX_STEPS, () => callValue(policy, callWith(frame, at, [builder])));
  }
  return calls;
}
