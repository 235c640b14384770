import { LineMap } from '../base/line-map';
import { depthOf } from '../code/index/depth';
import type { SnapshotIndex } from '../code/index/index-types';
import { paced } from '../platform/paced';
import type { Depth } from '../report/details/depth';
import type { SearchMatch } from '../report/details/search';
import type { Excerpt, Range } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { SkippedFile } from '../report/skip';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Masker, OnFileProgress } from '../workspace/snapshot-types';
import { candidateFiles } from './candidate-files';
import { qualifiedName } from './passages';
import { termsOf } from './query';
import { type RankedPassage, rankPassages } from './rank-passages';

export interface SearchRequest {
  question: MaskedText;
  widenedWith?: readonly string[];
  paths: readonly string[];
  masker: Masker;
  code: { index: SnapshotIndex; rolesForRanking(): Promise<FileRoles> };
  signal: AbortSignal;
  onProgress?: OnFileProgress;
}

export interface SearchResult {
  /** Best first. */
  matches: SearchMatch[];
  /** Of the files that hold the query's words, since no others are parsed. */
  depth: Depth;
  unfinished: SkippedFile[];
}

const MAX_MATCHES = 30;
const LINES_BEFORE = 2;
const LINES_AFTER = 4;
const MAX_LINE_LENGTH = 300;

/** Ranks the functions, classes and other passages of masked files against a question. */
export async function searchLocally(request: SearchRequest): Promise<SearchResult> {
  const { question, widenedWith, paths, masker, code, signal, onProgress } = request;
  const terms = termsOf(question, widenedWith);
  const candidates = await candidateFiles(
    terms,
    paths,
    { masker, roles: await code.rolesForRanking() },
    signal,
  );
  const indexed = await code.index.facts(['symbols', 'imports'], {
    paths: candidates.paths.toSorted(),
    onProgress,
  });
  const matches: SearchMatch[] = [];
  for (const passage of await rankPassages({
    terms,
    candidates,
    indexed,
    masker,
    signal,
    limit: MAX_MATCHES,
  })) {
    matches.push(await paced(() => matchOf(passage, masker)));
  }
  return { matches, depth: depthOf(candidates.paths, indexed.files), unfinished: indexed.unfinished };
}

/** For a place that is known by other means than its words. */
export function matchAt(
  { file, line }: { file: string; line: number },
  reason: string,
  masker: Masker,
): SearchMatch {
  return {
    ...matchOf({ file, symbol: undefined, isHead: false, lines: [line], bestLine: line, found: [] }, masker),
    reason,
  };
}

function matchOf(passage: RankedPassage, masker: Masker): SearchMatch {
  const { file, symbol, found } = passage;
  const text = masker.file(file) ?? '';
  const map = new LineMap(text);
  const phrases = [...new Set(found.filter(({ isPair }) => isPair).map(({ word }) => word))];
  const inPhrases = new Set(phrases.flatMap((phrase) => phrase.split(' ')));
  const words = found
    .filter(({ isPair, word }) => !isPair && !inPhrases.has(word))
    .map(({ word, standsFor }) => (standsFor ? `a word for ${word}` : word));
  return {
    file,
    ...rangeOf(passage, map),
    symbol: symbol ? masker.text(qualifiedName(symbol)) : null,
    excerpt: excerptAround(passage.bestLine, text, map),
    origin: 'local',
    reason: `Matches ${[...phrases, ...words].join(', ')}`,
  };
}

/** Deep inside a long function, or outside any, the match starts at its best line. */
function rangeOf({ symbol, isHead, lines, bestLine }: RankedPassage, map: LineMap): Range {
  if (symbol && isHead) {
    const { line, column, endLine, endColumn } = symbol;
    return { line, column, endLine, endColumn };
  }
  return map.rangeOf(map.startOf(bestLine), map.endOf(lines.at(-1) ?? bestLine));
}

function excerptAround(line: number, text: string, map: LineMap): Excerpt {
  const first = Math.max(1, line - LINES_BEFORE);
  const last = Math.min(map.lineCount, line + LINES_AFTER);
  const lines = Array.from({ length: last - first + 1 }, (_, index) => {
    const start = map.startOf(first + index);
    return text.slice(start, Math.min(map.endOf(first + index), start + MAX_LINE_LENGTH));
  });
  return { line: first, column: 1, text: lines.join('\n').trimEnd() };
}
