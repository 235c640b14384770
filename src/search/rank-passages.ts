import MiniSearch from 'minisearch';
import { LineMap } from '../base/line-map';
import { occurrenceCounter } from '../code/findings/make-finding';
import type { Indexed } from '../code/index/index-types';
import { paced } from '../platform/paced';
import type { Masker } from '../workspace/snapshot-types';
import { type Candidates, weightOfFile } from './candidate-files';
import { type Passage, passagesOf } from './passages';
import type { Term } from './query';
import { stemOf, wordsAndPairsOf, wordsOf } from './words';

export interface RankedPassage extends Passage {
  file: string;
  /** The line that holds most of the query. */
  bestLine: number;
  /** The terms found, in the query's order. */
  found: Term[];
}

export interface Ranking {
  terms: readonly Term[];
  candidates: Candidates;
  indexed: Indexed<'symbols' | 'imports'>;
  masker: Masker;
  limit: number;
  signal: AbortSignal;
}

interface Entry extends Passage {
  file: string;
  weight: number;
  textOf(line: number): string;
}

const FIELD_BOOSTS = { name: 3, comment: 1.2, place: 0.8, body: 1 };
/** For a name made of nothing but the query's words. */
const WHOLE_NAME_WEIGHT = 1.5;
const MAX_LINE_LENGTH = 1000;
/** Each further match in a file counts for this much of the one before, so that one file cannot fill the list. */
const REPEAT_WEIGHT = 0.8;
/** The same, for a line that was matched word for word elsewhere. */
const COPY_WEIGHT = 0.6;

/** BM25 over the passages of the candidate files. Only the query's terms are indexed. */
export async function rankPassages(ranking: Ranking): Promise<RankedPassage[]> {
  const { terms, candidates, limit, signal } = ranking;
  const weights = new Map(
    terms.map(({ stem, weight }) => [stem, weight * Math.sqrt(candidates.rarity.get(stem) ?? 1)]),
  );
  const wantedStem = stemFilter(weights);
  const index = new MiniSearch({
    fields: Object.keys(FIELD_BOOSTS),
    tokenize: wordsAndPairsOf,
    processTerm: wantedStem,
  });
  const entries: Entry[] = [];
  for (const file of candidates.paths) {
    signal.throwIfAborted();
    for (const entry of await paced(() => entriesOf(file, ranking))) {
      await paced(() => index.add({ id: entries.push(entry) - 1, ...fieldsOf(entry) }));
    }
  }

  const hits = new Map<number, Hit>();
  for (const term of terms) {
    const asItIs = { tokenize: (stem: string) => [stem], processTerm: (stem: string) => stem };
    const results = await paced(() => index.search(term.stem, { ...asItIs, boost: FIELD_BOOSTS }));
    for (const { id, score, match } of results) {
      const hit: Hit = hits.get(id) ?? { id, score: 0, found: [], isOwn: false };
      hit.score += score * (weights.get(term.stem) ?? 0);
      hit.found.push(term);
      hit.isOwn ||= (match[term.stem] ?? []).some((field) => field !== 'place');
      hits.set(id, hit);
    }
  }

  const ranked: (RankedPassage & { score: number })[] = [];
  const copies = occurrenceCounter();
  for (const { entry, found, score } of await paced(() =>
    bestOf([...hits.values()], entries, weights, limit * 2),
  )) {
    const { file, symbol, isHead, lines } = entry;
    const bestLine = await paced(() => bestLineOf(entry, wantedStem, weights));
    const earlier = copies(entry.textOf(bestLine).trim());
    ranked.push({ file, symbol, isHead, lines, found, bestLine, score: score * COPY_WEIGHT ** earlier });
  }
  return ranked.sort((a, b) => b.score - a.score).slice(0, limit);
}

interface Hit {
  id: number;
  score: number;
  found: Term[];
  /** False if only the path or the enclosing name matches. */
  isOwn: boolean;
}

type Weights = ReadonlyMap<string, number>;
type StemFilter = (word: string) => string | undefined;

function stemFilter(weights: Weights): StemFilter {
  const stems = [...weights.keys()];
  return (word) => {
    const stem = stems.some((start) => word.startsWith(start)) ? stemOf(word) : '';
    return weights.has(stem) ? stem : undefined;
  };
}

function entriesOf(file: string, { masker, indexed, candidates }: Ranking): Entry[] {
  const text = masker.file(file) ?? '';
  const map = new LineMap(text);
  const textOf = (line: number): string =>
    text.slice(map.startOf(line), Math.min(map.endOf(line), map.startOf(line) + MAX_LINE_LENGTH));
  const weight = weightOfFile(file, candidates.roles);
  return passagesOf(text, map, indexed.files.get(file)).map((passage) => ({
    ...passage,
    file,
    weight,
    textOf,
  }));
}

function fieldsOf(entry: Entry): Record<keyof typeof FIELD_BOOSTS, string> {
  const { file, symbol, isHead, lines } = entry;
  const join = (some: number[]): string => some.map((line) => entry.textOf(line)).join('\n');
  const bodyStart = symbol?.line ?? 0;
  // Names come from the parser, which reads unmasked text, so one counts only if the masked text shows it.
  const body = join(lines.filter((line) => line >= bodyStart));
  return {
    name: symbol && isHead && body.includes(symbol.name) ? symbol.name : '',
    comment: join(lines.filter((line) => line < bodyStart)),
    place: `${file}\n${symbol?.parent ?? ''}`,
    body,
  };
}

/** Holding more of the query beats holding one word often. A symbol is listed once, and a path alone once. */
function bestOf(
  hits: readonly Hit[],
  entries: readonly Entry[],
  weights: Weights,
  limit: number,
): { entry: Entry; found: Term[]; score: number }[] {
  const scored = hits.flatMap(({ id, score, found, isOwn }) => {
    const entry = entries[id];
    return entry
      ? [
          {
            entry,
            found,
            isOwn,
            score: score * coverageOf(found, weights) ** 2 * entry.weight * nameWeight(entry, weights),
          },
        ]
      : [];
  });
  const seen = new Set<unknown>();
  const timesListed = new Map<string, number>();
  const kept: typeof scored = [];
  for (const hit of scored.sort((a, b) => b.score - a.score)) {
    const { file, symbol } = hit.entry;
    const earlier = timesListed.get(file) ?? 0;
    if (!seen.has(symbol ?? hit.entry) && (hit.isOwn || earlier === 0)) {
      seen.add(symbol ?? hit.entry);
      timesListed.set(file, earlier + 1);
      kept.push({ ...hit, score: hit.score * REPEAT_WEIGHT ** earlier });
    }
  }
  return kept.sort((a, b) => b.score - a.score).slice(0, limit);
}

function nameWeight({ symbol, isHead }: Entry, weights: Weights): number {
  const words = symbol && isHead ? wordsOf(symbol.name) : [];
  return words.length > 0 && words.every((word) => weights.has(stemOf(word))) ? WHOLE_NAME_WEIGHT : 1;
}

/** A pair adds nothing if its words were found, but `login` stands in for both of "log in". */
function coverageOf(found: readonly Term[], weights: Weights): number {
  const words = new Set(found.map(({ word }) => word));
  return found
    .filter(({ isPair, word }) => !isPair || !word.split(' ').every((part) => words.has(part)))
    .reduce((sum, { stem }) => sum + (weights.get(stem) ?? 0), 0);
}

function bestLineOf(entry: Entry, wantedStem: StemFilter, weights: Weights): number {
  let best = { line: entry.isHead ? (entry.symbol?.line ?? 1) : (entry.lines[0] ?? 1), score: 0 };
  for (const line of entry.lines) {
    const stems = new Set(wordsAndPairsOf(entry.textOf(line)).map(wantedStem));
    const score = [...stems].reduce((sum, stem) => sum + (weights.get(stem ?? '') ?? 0), 0);
    best = score > best.score ? { line, score } : best;
  }
  return best.line;
}
