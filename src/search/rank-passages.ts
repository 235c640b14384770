import { posix } from 'node:path';
import MiniSearch from 'minisearch';
import { groupBy } from '../base/collections';
import { LineMap } from '../base/line-map';
import { occurrenceCounter } from '../code/findings/make-finding';
import type { Indexed } from '../code/index/index-types';
import { paced, pacedEach } from '../platform/paced';
import type { Masker } from '../workspace/snapshot-types';
import type { Candidates } from './candidate-files';
import { type Entry, type Hit, orderHits, type Weights } from './order-hits';
import { type Passage, passagesOf, qualifiedName } from './passages';
import { patternOf, type Term } from './query';
import { weightOfFile, weightOfPassage } from './weights';
import { stemOf, wordsAndPairsOf } from './words';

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

type StemFilter = (word: string) => string | undefined;

const FIELD_BOOSTS = { name: 3, route: 2, comment: 1.2, title: 1.5, place: 0.6, body: 1 };
/** Nearly any body holds some word for "add" or "check". */
const SYNONYM_FIELDS = ['name', 'route', 'comment', 'title'];
const MAX_LINE_LENGTH = 1000;
/** For a line that was matched word for word elsewhere, and for a third function of one name. */
const COPY_WEIGHT = 0.6;
/** The path in a route's decorator or call. The true routes would take many times as long as the search. */
const ROUTE =
  /(?:[@[](?:\w+\.)?(?:Http)?(?:get|post|put|patch|delete|route|request)(?:Mapping)?|\b(?:app|r|e|g|api|group|\w*router|Route)(?:\.|::)(?:Map)?(?:get|post|put|patch|delete))\(\s*(?:\w+ ?= ?)?["'`]([\w/{}:<>.-]+)/gi;
/** Such a handler is named by its file's place. */
const METHOD_NAME = /^(GET|POST|PUT|PATCH|DELETE)$/;
const NAMELESS_FILE = /^(index|route|\+server|__init__|mod|main)$/;

/** BM25 over the passages of the candidate files. Only the query's terms are indexed. */
export async function rankPassages(ranking: Ranking): Promise<RankedPassage[]> {
  const { terms, candidates, limit } = ranking;
  const weights: Weights = new Map(
    terms.map(({ stem, weight, standsFor }) => [
      stem,
      weight * Math.sqrt(candidates.rarity.get(standsFor ?? stem) ?? 1),
    ]),
  );
  const wantedStem = stemFilter(weights);
  const hits = await hitsOf(ranking, weights, wantedStem);
  const ranked: (RankedPassage & { score: number })[] = [];
  const [copies, namesakes] = [occurrenceCounter(), occurrenceCounter()];
  for (const { entry, found, score } of await orderHits(hits, weights, terms, limit * 2)) {
    const { file, symbol, isHead, lines } = entry;
    const bestLine = await paced(() => bestLineOf(entry, wantedStem, weights));
    const name = symbol && !METHOD_NAME.test(symbol.name) ? namesakes(qualifiedName(symbol)) : 0;
    const earlier = Math.max(copies(entry.textOf(bestLine).trim()), name - 1);
    ranked.push({ file, symbol, isHead, lines, found, bestLine, score: score * COPY_WEIGHT ** earlier });
  }
  return ranked.sort((a, b) => b.score - a.score).slice(0, limit);
}

async function hitsOf(ranking: Ranking, weights: Weights, wantedStem: StemFilter): Promise<Hit[]> {
  const { terms, candidates, signal } = ranking;
  const index = new MiniSearch({
    fields: Object.keys(FIELD_BOOSTS),
    tokenize: wordsAndPairsOf,
    processTerm: wantedStem,
  });
  const anyTerm = new RegExp(terms.map(({ stem }) => patternOf(stem)).join('|'), 'i');
  const entries: Entry[] = [];
  for (const file of candidates.paths) {
    const all = await paced(() => entriesOf(file, ranking));
    await pacedEach(
      all,
      (entry) => {
        const fields = fieldsOf(entry);
        // The first stands for a file that only its path matches.
        if (
          entry === all[0] ||
          anyTerm.test(fields.body) ||
          anyTerm.test(fields.comment) ||
          fields.route !== ''
        ) {
          index.add({ id: entries.push(entry) - 1, ...fields });
        }
      },
      signal,
    );
  }

  const hits = new Map<number, Hit>();
  const asItIs = {
    tokenize: (stem: string) => [stem],
    processTerm: (stem: string) => stem,
    boost: FIELD_BOOSTS,
  };
  for (const alike of groupBy(terms, ({ stem, standsFor }) => standsFor ?? stem).values()) {
    const counted = new Set<number>();
    for (const term of alike) {
      const options = term.standsFor ? { ...asItIs, fields: SYNONYM_FIELDS } : asItIs;
      for (const { id, score, match } of await paced(() => index.search(term.stem, options))) {
        const entry = entries[id];
        // A word counts once, in its own form if that is there.
        if (entry && !counted.has(id)) {
          const hit: Hit = hits.get(id) ?? { entry, score: 0, found: [], isOwn: false };
          hit.score += score * (weights.get(term.stem) ?? 0);
          hit.found.push(term);
          hit.isOwn ||= (match[term.stem] ?? []).some((field) => field !== 'place' && field !== 'title');
          hits.set(id, hit);
          counted.add(id);
        }
      }
    }
  }
  return [...hits.values()];
}

function stemFilter(weights: Weights): StemFilter {
  const starts = groupBy(weights.keys(), (stem) => stem.charAt(0));
  return (word) => {
    const stem = starts.get(word.charAt(0))?.some((start) => word.startsWith(start)) ? stemOf(word) : '';
    return weights.has(stem) ? stem : undefined;
  };
}

function entriesOf(file: string, { masker, indexed, candidates }: Ranking): Entry[] {
  const text = masker.file(file) ?? '';
  const map = new LineMap(text);
  const textOf = (line: number): string =>
    text.slice(map.startOf(line), Math.min(map.endOf(line), map.startOf(line) + MAX_LINE_LENGTH));
  const weight = weightOfFile(file, candidates.roles);
  const isTest = candidates.roles.isTest(file);
  return passagesOf(text, map, indexed.files.get(file)).map((passage) => ({
    ...passage,
    file,
    isTest,
    weight: weight * weightOfPassage(passage, textOf),
    textOf,
  }));
}

function fieldsOf(entry: Entry): Record<keyof typeof FIELD_BOOSTS, string> {
  const { file, symbol, isHead, lines } = entry;
  const join = (some: number[]): string => some.map((line) => entry.textOf(line)).join('\n');
  const bodyStart = symbol?.line ?? 0;
  // Names come from the parser, which reads unmasked text, so one counts only if the masked text shows it.
  const body = join(lines.filter((line) => line >= bodyStart));
  const name = symbol && isHead && body.includes(symbol.name) ? symbol.name : '';
  const { dir, name: stem } = posix.parse(file);
  const declared = [...body.matchAll(ROUTE)].map(([, path]) => path).join('\n');
  return {
    name,
    route: METHOD_NAME.test(name) ? dir.split('/').slice(-2).join('/') : declared,
    comment: join(lines.filter((line) => line < bodyStart)),
    title: NAMELESS_FILE.test(stem) ? posix.basename(dir) : stem,
    place: `${dir}\n${symbol?.parent ?? ''}`,
    body,
  };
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
