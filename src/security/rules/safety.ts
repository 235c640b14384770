import { builtInRules } from './built-in';

const SINKS = Object.values(builtInRules().builtIn).flatMap(({ sinks }) => sinks);
/** Those that need a flow. */
export const WEAKNESSES = Object.keys(builtInRules().weaknesses).filter((id) =>
  SINKS.some(({ weakness }) => weakness === id),
);

/** A set of weaknesses that a value cannot cause, one bit each. */
export type Safety = number;

export const UNSAFE: Safety = 0;
export const SAFE: Safety = 0x7fff_ffff;
const BITS = 31;

export function safetyFor(weaknesses: readonly string[] | 'all' = []): Safety {
  if (weaknesses === 'all') {
    return SAFE;
  }
  return weaknesses.reduce((safety, weakness) => safety | (1 << WEAKNESSES.indexOf(weakness)), UNSAFE);
}

/** The bit of a team's own weakness. Past the last free bit they share it. */
export function teamSafety(position: number): Safety {
  return 1 << Math.min(WEAKNESSES.length + position, BITS - 1);
}
