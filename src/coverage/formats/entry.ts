import { FileFault } from '../../base/file-fault';
import type { Tally } from '../../report/details/coverage';

export interface LineBranches extends Tally {
  /** Which ones were taken, in the tool's order. Some formats only count them. */
  taken?: readonly boolean[];
}

export interface Block {
  line: number;
  lastLine: number;
  statements: number;
  hits: number;
}

/** What one report says about one file. A report can have several entries for a file. */
export interface Entry {
  /** As the report writes it. */
  path: string;
  /** Folders that the path may be relative to. */
  bases?: readonly string[];
  /** The name of the module that holds the file. */
  module?: string | undefined;
  lines: Map<number, number>;
  branches?: Map<number, LineBranches> | undefined;
  /** How many of the lines that ran are docstrings, which do not count. */
  docstrings?: number;
  /** The tool leaves out what stands between two comments with this word, but the report still holds it. */
  skipMark?: string;
  /** Go's runs of statements, by their position. */
  blocks?: Map<string, Block> | undefined;
}

export const MAX_LINE = 1_000_000;
const MAX_COUNT = 1_000_000;

/** Line 0 is left out: tools use it for empty files and for code that the compiler made. */
export function addHits(lines: Map<number, number>, line: number, hits: number): void {
  if (line > 0) {
    const bounded = Math.min(Math.max(hits, 0), Number.MAX_SAFE_INTEGER);
    lines.set(line, Math.max(lines.get(line) ?? 0, bounded));
  }
}

export function branchesOf(takenByLine: Iterable<[number, readonly boolean[]]>): Map<number, LineBranches> {
  const branches = new Map<number, LineBranches>();
  for (const [line, taken] of takenByLine) {
    if (line > 0 && taken.length > 0) {
      branches.set(line, { covered: taken.filter(Boolean).length, total: taken.length, taken });
    }
  }
  return branches;
}

export function lineNumber(written: string | undefined): number {
  return wholeNumber(written, MAX_LINE, 'a line number');
}

/** Of branches or statements in one place. */
export function count(written: string | undefined): number {
  return wholeNumber(written, MAX_COUNT, 'a count');
}

/** gcov writes negative and floating-point numbers when its counters overflow. */
export function hitCount(written: string | undefined): number {
  const hits = Number(written);
  if (!written?.trim() || Number.isNaN(hits)) {
    throw notA('a number of hits', written);
  }
  return Math.ceil(hits);
}

function wholeNumber(written: string | undefined, most: number, kind: string): number {
  const value = Number(written);
  if (!written?.trim() || !Number.isInteger(value) || value < 0 || value > most) {
    throw notA(kind, written);
  }
  return value;
}

/** Only digits are quoted, since a report's text is not masked. */
function notA(kind: string, written: string | undefined): FileFault {
  const found = written && /^-?\d{1,20}$/.test(written) ? written : 'something else';
  return new FileFault(`it has ${written ? found : 'nothing'} where ${kind} should be`);
}
