// Tells the values and calls that refuse a request, by the `refusals` rules.
import type { Machine } from '../evaluator/machine';
import { holds } from '../evaluator/operands';
import {
  type Call,
  force,
  type Held,
  nameOf,
  type ObjectValue,
  optionsOf,
  peek,
  type Refusal,
  type Value,
} from '../evaluator/values';

/** What the rules call a record or a tuple that is returned. */
const RETURNED = 'return';

/** All rules that match add up. A rule sees the last two steps of a name, such as `errors.New`. */
export function refusalBy(machine: Machine, call: Call): Refusal | undefined {
  const owner = call.receiver?.kind === 'object' && !call.receiver.made ? nameOf(call.receiver) : '';
  const name = call.name || (call.callee ? nameOf(call.callee) : '');
  const rules = machine.book
    .refusalsNamed(owner ? `${owner}.${name}` : name)
    .filter(({ when }) => holds(call, when));
  const any = (trait: keyof Refusal): true | undefined => rules.some((rule) => rule[trait]) || undefined;
  return rules.length > 0
    ? {
        denies: any('denies'),
        throws: any('throws'),
        stops: any('stops'),
        diverts: any('diverts'),
        ends: any('ends'),
      }
    : undefined;
}

export function refusalOf(machine: Machine, value: ObjectValue): Refusal | undefined {
  if (value.refusal === undefined) {
    // A value may be among its own maker's arguments.
    value.refusal = null;
    value.refusal = findRefusal(machine, value) ?? null;
  }
  return value.refusal ?? undefined;
}

function findRefusal(machine: Machine, value: ObjectValue): Refusal | undefined {
  const { baseCall, made = baseCall, type, step, origin } = value;
  if (!made) {
    // A library's constant, such as its error for a caller who is not signed in.
    const isConstant = step !== undefined && /^[A-Z]/.test(step) && !origin && !value.isGiven && !value.query;
    const rules = isConstant
      ? machine.book.refusalsNamed(step).filter(({ when, denies }) => !when && denies)
      : [];
    return rules.length > 0 ? { denies: true } : undefined;
  }
  const bases = type === undefined ? [] : machine.hierarchy.lineage(type).classes.slice(1);
  const calls = [
    made,
    ...(baseCall ? [baseCall] : []),
    ...bases.map((id) => ({ ...made, name: nameOf({ kind: 'class', id }) })),
  ];
  const own = calls.map((call) => refusalBy(machine, call));
  // The rest of a chain only adds the body to an answer, and an error may wrap another.
  const earlier = made.receiver?.kind === 'object' && made.receiver.made ? [made.receiver] : [];
  const wrapped = own.some(Boolean) ? made.args.map(peek).filter((arg) => arg?.kind === 'object') : [];
  const found = strongest([...own, ...[...earlier, ...wrapped].map((part) => refusalOf(machine, part))]);
  return found && own[0]?.stops ? { ...found, stops: true } : found;
}

function strongest(refusals: readonly (Refusal | undefined)[]): Refusal | undefined {
  return refusals.find((refusal) => refusal?.denies) ?? refusals.find(Boolean);
}

/** For each thing that a returned or thrown value may be. `like` lends its place to a record or a tuple. */
export function refusalsIn(machine: Machine, held: Held, like: Call): (Refusal | undefined)[] {
  const asCall = (args: readonly Held[]): Refusal | undefined =>
    refusalBy(machine, { ...like, name: RETURNED, receiver: undefined, args, keywords: new Map() });
  const of = (value: Value): Refusal | undefined => {
    if (value.kind === 'list') {
      // An error comes last among several results.
      const last =
        value.items.length > 1
          ? value.items.slice(-1).flatMap((item) => refusalsIn(machine, item, like))
          : [undefined];
      return last.every(Boolean)
        ? strongest(last)
        : value.items.length > 1
          ? asCall(value.items.slice(1))
          : undefined;
    }
    if (value.kind === 'class') {
      return refusalBy(machine, {
        ...like,
        name: nameOf(value),
        receiver: undefined,
        args: [],
        keywords: new Map(),
      });
    }
    return value.kind !== 'object' ? undefined : value.isOpen ? refusalOf(machine, value) : asCall([value]);
  };
  return optionsOf(force(held)).map(of);
}
