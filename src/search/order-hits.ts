import { groupBy } from '../base/collections';
import { isCallable } from '../code/index/file-facts';
import { paced } from '../platform/paced';
import type { Passage } from './passages';
import type { Term } from './query';
import { stemOf, wordsOf } from './words';

export interface Entry extends Passage {
  file: string;
  isTest: boolean;
  weight: number;
  textOf(line: number): string;
}

export interface Hit {
  entry: Entry;
  score: number;
  found: Term[];
  /** False if only the path or the enclosing name matches. */
  isOwn: boolean;
}

/** By stem. */
export type Weights = ReadonlyMap<string, number>;

/** For a name made of nothing but the query's words. */
const WHOLE_NAME_WEIGHT = 1.5;
/** For a word that is elsewhere in the file. */
const NEARBY_WEIGHT = 0.35;
/** Each further match in a file counts for this much of the one before, so that one file cannot fill the list. */
const REPEAT_WEIGHT = 0.6;
const CALLERS_READ = 40;
/** Of a caller's score, and at most of the callee's own. */
const CALLER_SHARE = 0.25;
const MAX_CALLER_GAIN = 0.6;
const MAX_NAMESAKES = 2;
const CALL = /\b([A-Za-z_]\w{4,})[!?]?\(/g;
const ABOVE_TESTS = 5;
const TEST_STEMS = ['test', 'spec'];

/** Best first. Holding more of the query beats holding one word often. */
export async function orderHits(
  hits: readonly Hit[],
  weights: Weights,
  terms: readonly Term[],
  limit: number,
): Promise<Hit[]> {
  const matching = await paced(() => byMatch(hits, weights));
  const gains = await paced(() => gainsFromCallers(matching));
  const weighed = matching.map((hit) => ({
    ...hit,
    score: (hit.score + (gains.get(hit) ?? 0)) * hit.entry.weight,
  }));
  const listed = await paced(() => withoutRepeats(weighed));
  const asksForTests = terms.some(({ stem }) => TEST_STEMS.includes(stem));
  return (asksForTests ? listed : belowCode(listed)).sort(bestFirst).slice(0, limit);
}

function bestFirst(a: Hit, b: Hit): number {
  return b.score - a.score;
}

function byMatch(hits: readonly Hit[], weights: Weights): Hit[] {
  return [...groupBy(hits, ({ entry }) => entry.file).values()].flatMap((inFile) => {
    const ofFile = coverageOf([...new Set(inFile.flatMap(({ found }) => found))], weights);
    return inFile.map((hit) => {
      const own = coverageOf(hit.found, weights);
      const coverage = own + NEARBY_WEIGHT * Math.max(0, ofFile - own);
      return { ...hit, score: hit.score * coverage ** 2 * nameWeight(hit.entry, weights) };
    });
  });
}

/** A handler or a test says in the question's words what the function that it calls does. */
function gainsFromCallers(hits: readonly Hit[]): Map<Hit, number> {
  const functions = groupBy(
    hits.filter(({ entry }) => entry.isHead && isCallable(entry.symbol) && !entry.isTest),
    ({ entry }) => entry.symbol?.name,
  );
  const gains = new Map<Hit, number>();
  for (const { entry, score } of hits.toSorted(bestFirst).slice(0, CALLERS_READ)) {
    const text = entry.lines.map((line) => entry.textOf(line)).join('\n');
    for (const name of new Set([...text.matchAll(CALL)].map(([, called]) => called))) {
      const callees = name === entry.symbol?.name ? [] : (functions.get(name) ?? []);
      for (const callee of callees.length <= MAX_NAMESAKES ? callees : []) {
        gains.set(
          callee,
          Math.min((gains.get(callee) ?? 0) + score * CALLER_SHARE, callee.score * MAX_CALLER_GAIN),
        );
      }
    }
  }
  return gains;
}

/** A symbol is listed once, and a path alone once. */
function withoutRepeats(hits: readonly Hit[]): Hit[] {
  const seen = new Set<unknown>();
  const timesListed = new Map<string, number>();
  const kept: Hit[] = [];
  for (const hit of hits.toSorted(bestFirst)) {
    const { file, symbol } = hit.entry;
    const earlier = timesListed.get(file) ?? 0;
    if (!seen.has(symbol ?? hit.entry) && (hit.isOwn || earlier === 0)) {
      seen.add(symbol ?? hit.entry);
      timesListed.set(file, earlier + 1);
      kept.push({ ...hit, score: hit.score * REPEAT_WEIGHT ** earlier });
    }
  }
  return kept.sort(bestFirst);
}

/** A test's name is a sentence, so it holds more of a question than the code does. No weight makes up for that. */
function belowCode(hits: Hit[]): Hit[] {
  const best = hits.find(({ entry }) => entry.isTest);
  const rivals = hits.filter(
    ({ entry, found }) => !entry.isTest && found.length >= Math.min(2, best?.found.length ?? 0),
  );
  const lowest = rivals.slice(0, ABOVE_TESTS).at(-1);
  const factor = best && lowest ? Math.min(1, (0.99 * lowest.score) / best.score) : 1;
  return hits.map((hit) => (hit.entry.isTest ? { ...hit, score: hit.score * factor } : hit));
}

function nameWeight({ symbol, isHead }: Entry, weights: Weights): number {
  const words = symbol && isHead ? wordsOf(symbol.name) : [];
  // One word of a long question says little.
  const isTelling = words.length > 1 || weights.size === 1;
  return isTelling && words.every((word) => weights.has(stemOf(word))) ? WHOLE_NAME_WEIGHT : 1;
}

/** A pair adds nothing if its words were found, but `login` stands in for both of "log in". */
function coverageOf(found: readonly Term[], weights: Weights): number {
  const words = new Set(found.map(({ word }) => word));
  const telling = found.filter(
    ({ isPair, word }) => !isPair || !word.split(' ').every((part) => words.has(part)),
  );
  return [...groupBy(telling, ({ stem, standsFor }) => standsFor ?? stem).values()]
    .map((alike) => Math.max(...alike.map(({ stem }) => weights.get(stem) ?? 0)))
    .reduce((sum, weight) => sum + weight, 0);
}
