// What functions that call each other in a cycle know of one another: only where data goes. That can only grow,
// and only so far, so working out a cycle ends.

import { groupBy } from '../../../base/collections';
import { commonSafety, DOUBT } from '../heap/doubts';
import { REST } from '../heap/object';
import { isShorter, MAX_STEPS, SAFE, shortTrace, stepOfBuilding } from '../heap/taint';
import {
  type FlowFinding,
  NO_EFFECT,
  type Send,
  type Summary,
  type TaintShape,
  type ValueShape,
} from './summary';

/** A cycle is gone through several times. Its true weight would grow with each round. */
const CYCLE_WEIGHT = 4 ** 6;
const CYCLE_STEPS = 4;
const MAX_SINKS = 8;
const MAX_CHANNELS = 16;

export const BEFORE_ANY_ROUND: Summary = { ...NO_EFFECT, isRough: true, weight: CYCLE_WEIGHT };

/** The preferred one for each key, in the order of the keys. */
export function distinct<T>(
  items: readonly T[],
  keyOf: (item: T) => string,
  isPreferred: (a: T, b: T) => boolean = () => false,
): T[] {
  const best = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    const known = best.get(key);
    if (known === undefined || isPreferred(item, known)) {
      best.set(key, item);
    }
  }
  return [...best].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}

function keyOfTaint({ kind, safety, lasting, input }: TaintShape): string {
  return `${kind} ${safety} ${lasting} ${input}`;
}

/** Of two findings that differ only in these, the one with the lesser is enough. */
const RANKED_DOUBTS = Number(
  DOUBT.guessed | DOUBT.unread | DOUBT.checked | DOUBT.inner | DOUBT.placed | DOUBT.found,
);

export function isBetter(a: FlowFinding, b: FlowFinding): boolean {
  return a.doubts === b.doubts ? isShorter(a.trace, b.trace) : (a.doubts ?? 0) < (b.doubts ?? 0);
}

/** Findings with one key differ only in the way that the data takes. */
export function keyOfFinding({ rule, site, input, doubts = 0, advice, trace }: FlowFinding): string {
  const kind = input === undefined ? trace[0]?.split('\t')[1] : '';
  return `${rule} ${site} ${input} ${kind} ${doubts & ~RANKED_DOUBTS} ${advice} ${stepOfBuilding(trace, site)}`;
}

/** The best for each key, with the origins of all. */
export function distinctFindings(findings: readonly FlowFinding[]): FlowFinding[] {
  return [...groupBy(findings, keyOfFinding)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, all]) => {
      const best = all.reduce((known, other) => (isBetter(other, known) ? other : known));
      const origins = all.length > 1 ? all.flatMap((finding) => finding.origins ?? []) : [];
      return origins.length > 0 ? { ...best, origins: distinct(origins, keyOfOrigin) } : best;
    });
}

export function keyOfOrigin({ source, within, doubts }: NonNullable<FlowFinding['origins']>[number]): string {
  return `${source} ${within} ${doubts}`;
}

export function distinctSends<T extends Send>(sends: readonly T[]): T[] {
  return distinct(
    sends,
    ({ channel, taint }) => `${channel} ${keyOfTaint(taint)}`,
    (a, b) => isShorter(a.taint.trace, b.taint.trace),
  );
}

type Ends = Pick<Summary, 'findings' | 'sends' | 'isThinned'>;

/** In a large program, one value can seem to reach every sink. The nearest of each weakness are enough to show its flaw. */
export function nearestOnly({ findings, sends, isThinned }: Ends): Ends {
  const sourceOf = ({ input, trace }: Pick<TaintShape, 'input' | 'trace'>): number | string | undefined =>
    input ?? trace[0];
  const kept = {
    findings: firstOfEach(
      findings,
      (finding) => `${finding.rule} ${sourceOf(finding) ?? finding.site}`,
      ({ doubts = 0, trace }) => (doubts & RANKED_DOUBTS) * MAX_STEPS + trace.length,
      MAX_SINKS,
    ),
    sends: firstOfEach(
      sends,
      ({ taint }) => String(sourceOf(taint)),
      ({ taint }) => taint.trace.length,
      MAX_CHANNELS,
    ),
  };
  return { ...kept, isThinned: isThinned || kept.findings !== findings || kept.sends !== sends || undefined };
}

/** Keeps the order. */
function firstOfEach<T>(
  items: T[],
  groupOf: (item: T) => string,
  rankOf: (item: T) => number,
  limit: number,
): T[] {
  const groups = items.length > limit ? [...groupBy(items, groupOf).values()] : [];
  const left = new Set(groups.flatMap((group) => group.sort((a, b) => rankOf(a) - rankOf(b)).slice(limit)));
  return left.size > 0 ? items.filter((item) => !left.has(item)) : items;
}

interface Flat {
  taints: TaintShape[];
  /** The caller's objects that it may be, or hold. */
  inputs: number[];
}

function flatten({ objects }: Summary, start: ValueShape | undefined): Flat {
  const flat: Flat = { taints: [...(start?.taints ?? [])], inputs: [] };
  const seen = new Set(start?.objects);
  for (const position of seen) {
    const object = objects[position] ?? {};
    if ('input' in object) {
      flat.inputs.push(object.input);
    } else if ('parent' in object) {
      seen.add(object.parent);
    }
    for (const [, value] of ('fields' in object && object.fields) || []) {
      flat.taints.push(...(value.taints ?? []));
      for (const inner of value.objects ?? []) {
        seen.add(inner);
      }
    }
  }
  return flat;
}

/** One taint for each input, so that a cycle need not go round for every mix of safety and doubts. */
function shapeOf(flats: readonly Flat[]): ValueShape {
  const groups = groupBy(
    flats.flatMap((flat) => flat.taints),
    ({ kind, input }) => `${kind} ${input}`,
  );
  const common = (bits: readonly string[]): string =>
    String(bits.reduce((all, own) => commonSafety(all, BigInt(own)), SAFE));
  const taints = [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => {
      const { kind, trace, input } = group.reduce((best, other) =>
        isShorter(other.trace, best.trace) ? other : best,
      );
      const [safety, lasting] = [
        common(group.map((taint) => taint.safety)),
        common(group.map((taint) => taint.lasting)),
      ];
      return { kind, safety, lasting, trace: shortTrace(trace, CYCLE_STEPS), input };
    });
  const objects = [...new Set(flats.flatMap(({ inputs }) => inputs))].sort((a, b) => a - b);
  return {
    taints: taints.length > 0 ? taints : undefined,
    objects: objects.length > 0 ? objects : undefined,
  };
}

/** In the result, the object at each position is the caller's at that position. */
export function widen(previous: Summary, next: Summary): Summary {
  const both = [previous, next];
  const written = both.flatMap((summary) =>
    summary.effects.flatMap(([position, key, value]) => {
      const isDirect = 'input' in (summary.objects[position] ?? {}) && !/^\d+$/.test(key);
      const flat = flatten(summary, value);
      const targets =
        flat.taints.length + flat.inputs.length > 0 ? flatten(summary, { objects: [position] }).inputs : [];
      return targets.map((input) => ({ input, key: isDirect ? key : REST, flat }));
    }),
  );
  const effects = distinct(written, ({ input, key }) => `${input} ${key}`).map(
    ({ input, key }): Summary['effects'][number] => {
      const flats = written
        .filter((other) => other.input === input && other.key === key)
        .map(({ flat }) => flat);
      return [input, key, { ...shapeOf(flats), unset: true }];
    },
  );
  const result = shapeOf(both.map((summary) => flatten(summary, summary.result)));
  const thrown = shapeOf(both.map((summary) => ({ ...flatten(summary, summary.thrown), inputs: [] })));
  const used = [
    ...(result.objects ?? []),
    ...effects.flatMap(([input, , value]) => [input, ...(value.objects ?? [])]),
  ];
  return {
    ...BEFORE_ANY_ROUND,
    objects: Array.from({ length: Math.max(-1, ...used) + 1 }, (_, input) => ({ input })),
    result,
    thrown: thrown.taints && thrown,
    effects,
    ...nearestOnly({
      findings: distinctFindings([...previous.findings, ...next.findings]),
      sends: distinctSends([...previous.sends, ...next.sends]),
      isThinned: previous.isThinned ?? next.isThinned,
    }),
    handlers: distinct([...previous.handlers, ...next.handlers], (handler) => JSON.stringify(handler)),
    bounded: distinct([...previous.bounded, ...next.bounded], String),
    weight: CYCLE_WEIGHT,
    needs: previous.needs ?? next.needs,
  };
}
