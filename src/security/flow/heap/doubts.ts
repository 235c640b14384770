// What was assumed on the way, and so lowers a finding's confidence. Doubts are kept among the bits of a taint's
// safety, because they join as those do: data that also came by a sure way has no doubt.
import type { Safety } from './taint';

export const DOUBT = {
  /** It has not been joined with other text, so the caller may be meant to choose all of it. */
  whole: 2n,
  /** It went through a call that was picked by name or has no rule, or through a field that many functions share. */
  guessed: 4n,
  /** It was given to code that could not be read, whose result may hold nothing of it. */
  unread: 8n,
  /** It met a check or a sanitizer whose effect could not be worked out. */
  checked: 16n,
  /** It is given to a function that its package does not offer at its front. */
  inner: 32n,
  /** It has already reached a sink on this path, where the same mend would stop it. */
  repeated: 64n,
  /** It is one step of a route's path, and so has no `/`. That matters only in a file's path. */
  step: 256n,
  /** It had no known key or position, and was taken to be the field or the parameter that is read. */
  placed: 1024n,
  /** It is an address as it was sent, in which a browser encodes `<` and `"`. That matters only in a page. */
  encoded: 2048n,
  /** A query has found it in a table, so it is only what could be stored there. */
  found: 4096n,
} as const satisfies Record<string, Safety>;
export type Doubt = keyof typeof DOUBT;

export const DOUBTS = Object.keys(DOUBT) as [Doubt, ...Doubt[]];
export const ALL_DOUBTS: Safety = 7550n;
/** Those that hold after paths have met, if they held on any. */
export const STICKY_DOUBTS: Safety = DOUBT.checked | DOUBT.repeated;
/** No doubt, but kept like one: it is safe as a path only for being one name, and that name can be `..`. */
export const MAY_BE_DOTS: Safety = 128n;
/** Stands for whatever the caller's data is safe for, in a context that does not say. Decoding takes it away. */
export const AS_GIVEN: Safety = 512n;
/** The bit of the first weakness. */
export const FIRST_WEAKNESS: Safety = 8192n;
/** A callee can lift these. A context says that they hold, to learn whether it does. */
export const LIFTED_DOUBTS: Safety = DOUBT.whole | DOUBT.step | DOUBT.encoded;
/** No callee acts on these. So they are left out of its context, and put back into what it gives and finds. */
export const CALLERS_DOUBTS: Safety = ALL_DOUBTS & ~LIFTED_DOUBTS;

/** Each of these leaves little confidence, whatever the weakness. */
const GRAVE_DOUBTS: Safety = DOUBT.unread | DOUBT.checked | DOUBT.placed | DOUBT.found;

/** What holds for data that came by either way. Two ways that are in doubt for different reasons make no sure one. */
export function commonSafety(a: Safety, b: Safety): Safety {
  const both = a & b;
  const lacks = (doubts: Safety): boolean =>
    (both & doubts) === 0n && (a & doubts) !== 0n && (b & doubts) !== 0n;
  if (lacks(GRAVE_DOUBTS)) {
    return both | DOUBT.unread;
  }
  return lacks(GRAVE_DOUBTS | DOUBT.guessed) ? both | DOUBT.guessed : both;
}

/**
 * Data is lumped together only with that of the same grade. Otherwise a piece that is escaped, and so in no doubt,
 * would make a doubtful one sure.
 */
export function gradeOf(safety: Safety): 'grave' | 'encoded' | 'sure' {
  if ((safety & GRAVE_DOUBTS) !== 0n) {
    return 'grave';
  }
  return (safety & DOUBT.encoded) === 0n ? 'sure' : 'encoded';
}

/** Data that is safe for everything stays so. */
export function without(safety: Safety, doubts: Safety): Safety {
  return safety < 0n ? safety : safety & ~doubts;
}

/** One guess on top of another is as good as not knowing. */
export function withCallersDoubts(own: Safety, callers: Safety): Safety {
  return (
    (own & (callers | ~LIFTED_DOUBTS)) |
    (callers & CALLERS_DOUBTS) |
    ((own & callers & DOUBT.guessed) === 0n ? 0n : DOUBT.unread)
  );
}

export function doubtsIn(bits: number): Doubt[] {
  return DOUBTS.filter((doubt) => (BigInt(bits) & DOUBT[doubt]) !== 0n);
}
