// From the ways that data takes to the flaws that there are to mend.
import { firstOf, groupBy, remember } from '../base/collections';
import { LANGUAGES } from '../languages/registry';
import { pacedFlatMap, pacedGroupBy, pacedMap } from '../platform/paced';
import { CONFIDENCES, type Location } from '../report/finding';
import { type Assessment, assess, kindOf } from './confidence';
import type { Flow } from './flow/requests';
import type { Advice, Rules } from './rules/rule-types';

export interface Flaw extends Assessment {
  /** Its surest way, and of those the shortest. */
  flow: Flow;
  advice: Advice | undefined;
  /** The sink, or the one of several places that each build text for it. */
  place: Location;
  /** Further sinks that the same value reaches, which one mend stops too. */
  repeats: Location[];
  /** All the flows that it stands for. */
  ways: Flow[];
}

export async function flawsOf(
  flows: readonly Flow[],
  rules: Rules,
  textAt: (place: Location) => string,
): Promise<Flaw[]> {
  const ways = await pacedMap(flows, (flow): Flaw => {
    const advice = adviceOf(flow, rules);
    return { flow, advice, place: flow, repeats: [], ways: [flow], ...assess(flow, rules, advice) };
  });
  // The calls of one chain all start at the same place, and are one flaw.
  const bySink = [
    ...(await pacedGroupBy(ways.sort(compareWays), ({ flow }) => keyOf(flow.rule, flow))).values(),
  ];
  const isRepeat = (all: readonly Flaw[]): boolean =>
    all.every(({ flow }) => flow.doubts.includes('repeated'));
  const firsts = new FirstUses(textAt);
  const flaws = await pacedFlatMap(
    bySink.filter((all) => !isRepeat(all)),
    (all) => {
      const split = byPlaceToMend(all, rules);
      for (const first of split.slice(0, 1)) {
        for (const { flow } of all) {
          firsts.add(flow, first);
        }
      }
      return split;
    },
  );
  for (const all of bySink.filter(isRepeat)) {
    const [best] = all;
    const first = all.map(({ flow }) => firsts.before(flow)).find((flaw) => flaw !== undefined);
    if (best && first && rank(first) <= rank(best)) {
      // The check belongs before the first use. If that only looks at the file, a later one says how severe it is.
      first.repeats.push(best.flow);
      first.ways = waysOf([first, ...all]);
      Object.assign(first, withWorstAdvice([first, best]));
    } else if (best) {
      best.ways = waysOf(all);
      flaws.push(best);
      firsts.add(best.flow, best);
    }
  }
  // Text that is built in one place may go on to several sinks.
  return joined(await withoutBranches(flaws.sort(compareWays), rules), ({ flow, place }) =>
    keyOf(flow.rule, place),
  );
}

/** The flaw where a value is first used. Code may read the value anew for each use, in the same words. */
class FirstUses {
  private readonly reads = new Map<string, { source: Location; flaw: Flaw }[]>();

  constructor(private readonly textAt: (place: Location) => string) {}

  add(flow: Flow, flaw: Flaw): void {
    this.readsLike(flow).push({ source: readOf(flow), flaw });
  }

  /** The one at the same read, or else at the nearest read above it. */
  before(flow: Flow): Flaw | undefined {
    const own = readOf(flow);
    const order = (a: Location, b: Location): number => a.line - b.line || a.column - b.column;
    const above = this.readsLike(flow).filter(({ source }) => order(source, own) <= 0);
    return above.sort((a, b) => order(b.source, a.source) || rank(a.flaw) - rank(b.flaw))[0]?.flaw;
  }

  private readsLike(flow: Flow): { source: Location; flaw: Flaw }[] {
    const source = readOf(flow);
    return remember(this.reads, `${flow.rule} ${source.file} ${this.textAt(source)}`, () => []);
  }
}

/** Sinks on different branches are also one flaw, if one check where the data is read stops them all. */
function withoutBranches(flaws: readonly Flaw[], { weaknesses, kinds }: Rules): Promise<Flaw[]> {
  const wayOf = ({ flow }: Flaw): unknown =>
    weaknesses[flow.rule]?.mendedAtSource && kinds[kindOf(flow) ?? '']?.mendedAtSource
      ? sourceOf(flow)
      : flow;
  return joined(flaws, wayOf);
}

/** A rule gives a severity of its own to what is less than its weakness. */
function withWorstAdvice(flaws: readonly [Flaw, ...Flaw[]]): Pick<Flaw, 'advice' | 'notes'> {
  const [{ advice: own, notes }] = flaws;
  const { advice } = flaws.find((flaw) => !flaw.advice?.severity) ?? flaws[0];
  return { advice, notes: advice === own ? notes : notes.filter((note) => note !== own?.note) };
}

async function joined(flaws: readonly Flaw[], groupOf: (flaw: Flaw) => unknown): Promise<Flaw[]> {
  return pacedMap((await pacedGroupBy(flaws, groupOf)).values(), ([first, ...others]) => {
    const repeats = others.flatMap((other) => [other.flow, ...other.repeats]);
    return {
      ...first,
      ...withWorstAdvice([first, ...others]),
      repeats: [...first.repeats, ...repeats],
      ways: waysOf([first, ...others]),
    };
  });
}

function waysOf(flaws: readonly Flaw[]): Flow[] {
  return flaws.flatMap(({ ways }) => ways);
}

export function adviceOf(
  { advice: id, remark, file, steps }: Flow,
  { builtIn, team }: Rules,
): Advice | undefined {
  if (id === undefined) {
    return remark;
  }
  // A language's rules are loaded when they are first read.
  const likely = [file, ...steps.map((step) => step.file)].flatMap((path) => LANGUAGES.of(path)?.name ?? []);
  const languages = [...likely.flatMap((name) => LANGUAGES.namesFor(name)), ...Object.keys(builtIn)];
  return firstOf(languages, (language) => builtIn[language]?.advice[id] ?? team[language]?.advice[id]);
}

/** Where several callers each build text for one helper, each has a flaw of its own. */
function byPlaceToMend(all: readonly Flaw[], { weaknesses, kinds }: Rules): Flaw[] {
  const [best] = all;
  const whole = best ? [{ ...best, ways: waysOf(all) }] : [];
  if (!best || best.confidence === 'low' || weaknesses[best.flow.rule]?.mendedAtSource) {
    return whole;
  }
  // What a package is given is best made harmless in its one helper.
  const apart = all.filter(({ flow }) => !kinds[kindOf(flow) ?? '']?.staysNear);
  const places = [...groupBy(apart, ({ flow }) => (flow.builtAt ? keyOf('', flow.builtAt) : '')).values()];
  const firsts = places.map((group) => ({ ...group[0], ways: waysOf(group) }));
  return firsts.filter(({ flow }) => flow.builtAt).length > 1
    ? firsts.map((flaw) => ({ ...flaw, place: flaw.flow.builtAt ?? flaw.flow }))
    : whole;
}

export function keyOf(rule: string, { file, line, column }: Location): string {
  return `${rule} ${file} ${line} ${column}`;
}

/** Where its data is read, or the sink for a weakness that needs no flow. */
function readOf(flow: Flow): Location {
  return flow.steps[0] ?? flow;
}

function sourceOf(flow: Flow): string {
  return keyOf(flow.rule, readOf(flow));
}

function rank({ confidence }: Flaw): number {
  return CONFIDENCES.indexOf(confidence);
}

function compareWays(a: Flaw, b: Flaw): number {
  return rank(a) - rank(b) || a.flow.steps.length - b.flow.steps.length;
}
