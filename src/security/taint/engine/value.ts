import type { Constant } from '../../../code/ir/ir';
import type { Safety } from '../../rules/safety';
import { type Datum, isAsUnsafe, mergeTaints, NO_TAINTS, type Step, type Taint } from './taint';
import type { Thing } from './thing';

export const UNKNOWN_TEXT = '…';
const MAX_TEXTS = 4;
const MAX_THINGS = 6;

/** What would be proved about data, should a value turn out true or false. */
export type Proof = ReadonlyMap<Datum, Safety>;

/** What is known about a value on the current path. It never changes; the things that it refers to do. */
export interface Value {
  readonly taints: readonly Taint[];
  readonly things: readonly Thing[];
  /** Present if it is exactly this. */
  readonly constant?: Constant;
  /** What its text may look like, where that is partly known. */
  readonly texts?: readonly string[];
  /** Present if only that much is known. */
  readonly truth?: boolean;
  readonly ifTrue?: Proof;
  readonly ifFalse?: Proof;
  /** What Go's second result, an `ok` or an `err`, would prove. */
  readonly status?: { ifTrue?: Proof; ifFalse?: Proof };
  /** For the result of `typeof`: the data that it is about. */
  readonly typeOf?: readonly Taint[];
  /** For the position of some text in data: what its absence would prove. */
  readonly ifAbsent?: Proof;
  /** In a field: it may not have been written, so what its owner carries shows through. */
  readonly unset?: boolean;
}

export const UNKNOWN: Value = { taints: NO_TAINTS, things: [] };
/** The content of a field that was never written. Joining with it adds nothing but that possibility. */
export const UNSET: Value = { ...UNKNOWN, unset: true };
export const NOTHING: Value = { ...UNKNOWN, constant: null };

export function constantValue(constant: Constant): Value {
  return { taints: NO_TAINTS, things: UNKNOWN.things, constant };
}

export function thingValue(thing: Thing, taints: readonly Taint[] = NO_TAINTS): Value {
  return { taints, things: [thing] };
}

export function taintedValue(taints: readonly Taint[]): Value {
  return taints.length === 0 ? UNKNOWN : { taints, things: UNKNOWN.things };
}

export function withTaints(value: Value, taints: readonly Taint[]): Value {
  if (taints.length === 0) {
    return value;
  }
  return { taints: mergeTaints(value.taints, taints), things: value.things, texts: knownTexts(value) };
}

export function withStep(value: Value, step: Omit<Step, 'previous'>): Value {
  if (value.taints.length === 0) {
    return value;
  }
  return {
    ...value,
    taints: value.taints.map((taint) => ({ ...taint, trace: { ...step, previous: taint.trace } })),
  };
}

export function textsOf(value: Value): readonly string[] {
  return knownTexts(value) ?? [UNKNOWN_TEXT];
}

function knownTexts({ constant, texts }: Value): readonly string[] | undefined {
  return constant === undefined ? texts : [String(constant)];
}

export function truthOf({ constant, truth }: Value): boolean | undefined {
  return constant === undefined ? truth : Boolean(constant);
}

export function join(a: Value, b: Value): Value {
  if (a === b) {
    return a;
  }
  if (a === UNSET || b === UNSET) {
    return { ...(a === UNSET ? b : a), unset: true };
  }
  const unset = a.unset || b.unset;
  if (a.constant !== undefined && a.constant === b.constant) {
    return unset ? { ...a, unset } : a;
  }
  const truth = truthOf(a) === truthOf(b) ? truthOf(a) : undefined;
  return {
    taints: mergeTaints(a.taints, b.taints),
    things: union(a.things, b.things, MAX_THINGS),
    texts: joinTexts(a, b),
    truth,
    unset,
  };
}

export function joinAll(values: readonly Value[]): Value {
  return values.length === 0 ? UNKNOWN : values.reduce(join);
}

function joinTexts(a: Value, b: Value): readonly string[] | undefined {
  if (a.constant === null || b.constant === null) {
    return knownTexts(a.constant === null ? b : a);
  }
  return knownTexts(a) || knownTexts(b) ? limitTexts([...textsOf(a), ...textsOf(b)]) : undefined;
}

/** When there are too many, the last stands for all the others. */
export function limitTexts(texts: readonly string[]): readonly string[] {
  const distinct = texts.length === 1 ? texts : [...new Set(texts)];
  return distinct.length > MAX_TEXTS ? [...distinct.slice(0, MAX_TEXTS - 1), UNKNOWN_TEXT] : distinct;
}

function union<T>(a: readonly T[], b: readonly T[], limit: number): readonly T[] {
  if (a === b || b.length === 0) {
    return a;
  }
  return a.length === 0 ? b : [...a, ...b.filter((item) => !a.includes(item))].slice(0, limit);
}

/** True if `next` could make a difference that `before` did not, so that a loop must be run again. */
export function addsTo(before: Value, next: Value): boolean {
  return (
    truthOf(before) !== truthOf(next) ||
    before.constant !== next.constant ||
    next.taints.some((taint) => !before.taints.some((known) => isAsUnsafe(known, taint)))
  );
}
