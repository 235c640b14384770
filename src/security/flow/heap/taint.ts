import { groupBy } from '../../../base/collections';
import { commonSafety, gradeOf } from './doubts';
import type { AbstractObject } from './object';

/** A set of weaknesses that data cannot cause, one bit each. The rule book numbers them. */
export type Safety = bigint;
export const UNSAFE: Safety = 0n;
export const SAFE: Safety = -1n;

/** Past this many in one value, further ones share a label that no guard can clear. */
const MAX_TAINTS = 8;
/** Of a longer trace, its start and its end are kept. */
export const MAX_STEPS = 20;

/** From the source on. Each step is made by `stepOf`. */
export type Trace = readonly string[];
export type Action = 'source' | 'assigned' | 'passed' | 'returned' | 'stored' | 'joined';

/** `subject` is the variable or function that the step is about, or for a source its kind. */
export function stepOf(action: Action, subject: string, site: string): string {
  return `${action}\t${subject.startsWith('%') ? '' : subject.replaceAll('\t', ' ')}\t${site}`;
}

/** For a site or a step. */
export function functionOf(site: string): string {
  return site.slice(site.lastIndexOf('\t') + 1, site.lastIndexOf('@'));
}

/** Notes that a function has joined the data with other text, unless it was the last to do so. */
export function joinedIn(trace: Trace, id: string): Trace {
  const step = stepOf('joined', '', `${id}@`);
  return trace.findLast((other) => other.startsWith('joined')) === step ? trace : joinTraces(trace, [step]);
}

const IN_MARKUP = stepOf('joined', 'markup', '');

/** Notes where data is first put into markup, which is where it must be escaped. Each such place has its own data. */
export function placedInMarkup(taint: Taint, site: string): Taint {
  const { label, trace } = taint;
  return label === MANY || trace.some((step) => step.startsWith(IN_MARKUP))
    ? taint
    : { ...taint, label: label.child(`(${site}`), trace: joinTraces(trace, [IN_MARKUP + site]) };
}

export function withoutJoins(trace: Trace): Trace {
  return trace.filter((step) => !step.startsWith('joined'));
}

/** The step by which text leaves the function that last joined it, unless that function holds the sink. Markup is built where it starts. */
export function stepOfBuilding(trace: Trace, sink: string): string | undefined {
  const inMarkup = trace.find((step) => step.startsWith(IN_MARKUP));
  if (inMarkup !== undefined) {
    return inMarkup;
  }
  const position = trace.findLastIndex((step) => step.startsWith('joined'));
  const builder = functionOf(trace[position] ?? sink);
  const later = builder === functionOf(sink) ? [] : trace.slice(position + 1);
  return later.findLast((step) => functionOf(step) === builder) ?? later[0];
}

export function joinTraces(first: Trace, second: Trace): Trace {
  if (first.length === 0 || second.length === 0) {
    return first.length === 0 ? second : first;
  }
  const steps = first.concat(second);
  return shortTrace(steps, MAX_STEPS);
}

/** The step into markup stays, in the place of the last one before the gap. */
export function shortTrace(trace: Trace, length: number): Trace {
  if (trace.length <= length) {
    return trace;
  }
  const half = length / 2;
  const position = half > 1 ? trace.findIndex((step) => step.startsWith(IN_MARKUP)) : -1;
  const kept = position >= half && position < trace.length - half ? position : half - 1;
  return [...trace.slice(0, half - 1), ...trace.slice(kept, kept + 1), ...trace.slice(-half)];
}

function isBefore(a: Trace, b: Trace): boolean {
  const position = a.findIndex((step, index) => step !== b[index]);
  return (a[position] ?? '') < (b[position] ?? '');
}

/** A total order, so that which of two traces is kept does not depend on which came first. */
export function isShorter(a: Trace, b: Trace): boolean {
  return a.length === b.length ? isBefore(a, b) : a.length < b.length;
}

/**
 * How data relates to what it was made from. `respelled` is the same path or address, `resolved` the same with
 * `..` worked out, and `host` the host of an address. `mixed` stands for several pieces of data.
 */
export type Role = 'respelled' | 'resolved' | 'host' | 'mixed';

let labelsMade = 0;

/**
 * The identity of a piece of data. A guard marks the label, not a variable, so the check holds for every alias
 * and everything made from it, and also when it was made in another function.
 */
export class TaintLabel {
  readonly id = ++labelsMade;
  /** What the guards on the current path have proved. Changed only through `Memory`. */
  checked: Safety = UNSAFE;
  /** For the label of an object that was not got from another. */
  object: AbstractObject | undefined;
  private children: Map<string, TaintLabel> | undefined;

  constructor(
    readonly parent?: TaintLabel,
    /** `.name` for a member, and `(name` for the result of a call. Empty if it cannot be got twice. */
    readonly key = '',
    readonly role?: Role,
  ) {}

  child(key: string, role?: Role): TaintLabel {
    let child = this.children?.get(key);
    if (!child) {
      child = new TaintLabel(this, key, role === 'respelled' && this.role === 'resolved' ? this.role : role);
      this.children = key === '' ? this.children : (this.children ?? new Map()).set(key, child);
    }
    return child;
  }

  get root(): TaintLabel {
    let root: TaintLabel = this.parent ?? this;
    while (root.parent) {
      root = root.parent;
    }
    return root;
  }
}

/** The label of data that is one of too many to tell apart. */
export const MANY = new TaintLabel(undefined, '', 'mixed');

export interface Taint {
  readonly kind: string;
  readonly label: TaintLabel;
  /** What sanitizers have made it safe for. */
  readonly safety: Safety;
  /** The part of that which decoding does not undo. */
  readonly lasting: Safety;
  readonly trace: Trace;
  /** Present if it stands for data that the caller gives. Then the trace starts where the function does. */
  readonly input?: number;
}

export const NO_TAINTS: readonly Taint[] = [];

export function mergeTaints(a: readonly Taint[], b: readonly Taint[]): readonly Taint[] {
  if (a === b || b.length === 0) {
    return a;
  }
  if (a.length === 0 && b.length <= MAX_TAINTS) {
    return b;
  }
  let merged = a;
  for (const given of b) {
    let position = positionOf(merged, given, given.label);
    const isTooMany = position === -1 && merged.length >= MAX_TAINTS;
    position = isTooMany ? positionOf(merged, given, MANY) : position;
    const twin = merged[position];
    const safety = isTooMany ? safetyOf(given) : given.safety;
    if (!twin) {
      merged = [...merged, isTooMany ? { ...given, label: MANY, safety } : given];
    } else if (twin.safety !== UNSAFE && commonSafety(twin.safety, safety) !== twin.safety) {
      merged = merged.with(position, {
        ...given,
        label: twin.label,
        safety: commonSafety(twin.safety, safety),
        lasting: twin.lasting & given.lasting,
      });
    }
  }
  return merged;
}

/** What a function reads itself is never lumped with what its caller gives, whose safety only the caller knows. */
function positionOf(taints: readonly Taint[], like: Taint, label: TaintLabel): number {
  const grade = label === MANY ? gradeOf(safetyOf(like)) : undefined;
  return taints.findIndex(
    (taint) =>
      taint.label === label &&
      taint.kind === like.kind &&
      (!grade ||
        (gradeOf(taint.safety) === grade && (taint.input === undefined) === (like.input === undefined))),
  );
}

export function isAsUnsafe(a: Taint, b: Taint): boolean {
  return a.kind === b.kind && (a.safety & ~b.safety) === UNSAFE;
}

/** What sanitizers and guards together have established, now or with these checks in place of the present ones. */
export function safetyOf(taint: Taint, checks?: ReadonlyMap<TaintLabel, Safety>): Safety {
  let { safety } = taint;
  for (let label: TaintLabel | undefined = taint.label; label; label = label.parent) {
    const checked = checks?.get(label) ?? label.checked;
    safety = checked === UNSAFE ? safety : safety | checked;
  }
  return safety;
}

export function deriveTaints(taints: readonly Taint[], key: string, role?: Role): readonly Taint[] {
  const derived = (label: TaintLabel): TaintLabel =>
    label === MANY ? new TaintLabel() : label.child(key, role);
  return taints.length === 0 ? taints : taints.map((taint) => ({ ...taint, label: derived(taint.label) }));
}

/** One for each kind and input. Each is new data, so a check of it says nothing of its parts. */
export function collapseTaints(taints: readonly Taint[]): readonly Taint[] {
  const groups = groupBy(taints, ({ kind, input }) => `${kind} ${input}`).values();
  return [...groups].map((group) =>
    group.reduce((all, taint) => ({
      ...(isShorter(taint.trace, all.trace) ? taint : all),
      label: new TaintLabel(undefined, '', 'mixed'),
      safety: commonSafety(safetyOf(all), safetyOf(taint)),
      lasting: all.lasting & taint.lasting,
    })),
  );
}

export function sanitize(taints: readonly Taint[], safety: Safety): readonly Taint[] {
  return taints.length === 0 ? taints : taints.map((taint) => ({ ...taint, safety: taint.safety | safety }));
}
