import type { Span } from '../../../code/ir/ir';
import { type Safety, UNSAFE } from '../../rules/safety';
import type { Birth } from './memory';

const MAX_TAINTS = 8;
const MAX_DERIVATIONS = 8;

export interface Place extends Span {
  file: string;
}

/** One step of a trace, which is read from the sink backwards. */
export interface Step extends Place {
  action: 'source' | 'assigned' | 'passed' | 'returned' | 'stored';
  /** The variable or function that it is about. */
  subject: string;
  previous?: Step;
}

/**
 * The identity of a piece of untrusted data. A guard marks the datum, not a variable, so the check holds for
 * every alias and everything made from it, and also when it was made in another function.
 */
export class Datum {
  /** What the guards on the current path have proved. Changed only through `Memory`. */
  checked: Safety = UNSAFE;
  readonly depth: number;
  private children: Map<string, Datum> | undefined;

  constructor(
    readonly birth: Birth,
    readonly parent?: Datum,
    /** `.name` for a member, and `(name` for the result of a call. */
    readonly key = '',
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  child(key: string): Datum {
    if (this.depth >= MAX_DERIVATIONS) {
      return this;
    }
    this.children ??= new Map();
    const child = this.children.get(key) ?? new Datum(this.birth, this, key);
    this.children.set(key, child);
    return child;
  }
}

export interface Taint {
  readonly kind: string;
  readonly datum: Datum;
  /** What sanitizers have made it safe for. */
  readonly safety: Safety;
  /** The part of that which decoding does not undo. */
  readonly lasting?: Safety;
  readonly trace: Step;
}

export const NO_TAINTS: readonly Taint[] = [];

export function mergeTaints(a: readonly Taint[], b: readonly Taint[]): readonly Taint[] {
  if (a === b || b.length === 0) {
    return a;
  }
  if (a.length === 0) {
    return b;
  }
  const merged = [...a];
  for (const taint of b) {
    const position = merged.findIndex(({ datum }) => datum === taint.datum);
    const twin = merged[position];
    if (twin && (twin.safety & ~taint.safety) !== 0) {
      merged[position] = { ...taint, safety: twin.safety & taint.safety };
    } else if (!twin && (merged.length < MAX_TAINTS || !merged.some((other) => isAsUnsafe(other, taint)))) {
      merged.push(taint);
    }
  }
  return merged;
}

/** Numerical code passes random values everywhere, so they are followed only as far as clean ones. */
export function isWorthChasing({ kind }: Taint): boolean {
  return kind !== 'random';
}

export function isAsUnsafe(a: Taint, b: Taint): boolean {
  return a.kind === b.kind && (a.safety & ~b.safety) === 0;
}

export function deriveTaints(taints: readonly Taint[], key: string): readonly Taint[] {
  return taints.length === 0 ? taints : taints.map((taint) => ({ ...taint, datum: taint.datum.child(key) }));
}

export function sanitize(taints: readonly Taint[], safety: Safety): readonly Taint[] {
  return taints.length === 0 ? taints : taints.map((taint) => ({ ...taint, safety: taint.safety | safety }));
}
