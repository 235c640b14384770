import { LineMap } from '../../base/line-map';
import type { Finding, Range } from '../../report/finding';
import { withUnixLineEnds } from '../../workspace/text';
import { type SharedRun, sharedRuns } from './text-diff';

/** Where some code is now. If `stale`, the code has changed, and the range is where it would be. */
export interface Placement {
  range: Range;
  stale: boolean;
}

/**
 * Follows ranges from the text that was analysed to a later one. It compares the two and keeps no trail
 * of edits, so typing, undo, a formatter and a change of branch are all one case, and nothing drifts.
 */
export class TextChange {
  private readonly runs: SharedRun[];
  private readonly beforeLines: LineMap;
  private readonly afterLines: LineMap;

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {
    this.runs = sharedRuns(before, after);
    this.beforeLines = new LineMap(before);
    this.afterLines = new LineMap(after);
  }

  follow(range: Range): Placement {
    const start = this.beforeLines.offsetOf(range.line, range.column);
    const end = this.beforeLines.offsetOf(range.endLine, range.endColumn);
    const code = this.before.slice(start, end);
    const newStart = this.mapStart(start);
    const newEnd = Math.max(newStart, this.mapEnd(end));
    const found = this.after.startsWith(code, newStart) ? newStart : this.findMoved(code, start, newStart);
    if (found !== undefined) {
      return { range: this.afterLines.rangeOf(found, found + code.length), stale: false };
    }
    const onlyRespaced = squeeze(this.after.slice(newStart, newEnd)) === squeeze(code);
    return { range: this.afterLines.rangeOf(newStart, newEnd), stale: !onlyRespaced };
  }

  /** An empty range stands for its whole line. */
  followLink(range: Range): Placement {
    if (range.line !== range.endLine || range.column !== range.endColumn) {
      return this.follow(range);
    }
    const start = this.beforeLines.startOf(range.line);
    const code = this.before.slice(start, this.beforeLines.endOf(range.line));
    const indent = code.length - code.trimStart().length;
    const whole = this.follow(this.beforeLines.rangeOf(start + indent, start + code.length));
    return { ...whole, range: movedTo(whole.range.line, range) };
  }

  /** An offset in changed text goes to the start of what replaced it. */
  private mapStart(offset: number): number {
    const run = this.runs.findLast(({ before }) => before <= offset);
    return run ? run.after + Math.min(offset - run.before, run.length) : 0;
  }

  /** An offset in changed text goes to the end of what replaced it. */
  private mapEnd(offset: number): number {
    const run = this.runs.find(({ before, length }) => offset <= before + length);
    return run ? run.after + Math.max(offset - run.before, 0) : this.after.length;
  }

  private findMoved(code: string, start: number, near: number): number | undefined {
    const were = occurrences(this.before, code);
    const are = occurrences(this.after, code);
    // With a copy fewer, ours was the one that changed: it must not jump to its twin.
    if (are.length < were.length) {
      return undefined;
    }
    return are.length === were.length
      ? are[were.indexOf(start)]
      : lowest(are, (offset) => Math.abs(offset - near));
  }
}

export type Quote = Pick<Finding, keyof Range | 'snippet' | 'excerpt'>;

/**
 * Looks for a finding when the analysed text is no longer at hand, as after a restart. The same code
 * elsewhere is not taken for it unless a neighbouring line agrees too.
 */
export function findQuote(quote: Quote, text: string): Placement {
  const lines = new LineMap(text);
  const code = codeOf(quote);
  const neighbours = neighboursOf(quote);
  const candidates = occurrences(text, code).filter((offset) => {
    const first = lines.lineAt(offset) - neighbours.length;
    const last = lines.lineAt(offset + code.length) + neighbours.length;
    const around = text.slice(lines.startOf(first), lines.endOf(last));
    return neighbours.length === 0 || neighbours.some((line) => around.includes(line));
  });
  const found = lowest(candidates, (offset) => Math.abs(lines.lineAt(offset) - quote.line));
  if (found !== undefined) {
    return { range: lines.rangeOf(found, found + code.length), stale: false };
  }
  const start = lines.offsetOf(quote.line, quote.column);
  return { range: lines.rangeOf(start, lines.offsetOf(quote.endLine, quote.endColumn)), stale: true };
}

/** For a link whose analysed text is no longer at hand: the nearest line that holds its quote. */
export function findLine(range: Range, quote: string, text: string): Placement {
  const lines = new LineMap(text);
  const candidates = occurrences(text, quote).map((offset) => lines.lineAt(offset));
  // Of two that are as near, the later one: code is added more often than it is removed.
  const line = lowest(candidates.reverse(), (candidate) => Math.abs(candidate - range.line));
  return { range: movedTo(line ?? range.line, range), stale: quote !== '' && line === undefined };
}

function movedTo(line: number, range: Range): Range {
  return {
    line,
    column: range.column,
    endLine: line + range.endLine - range.line,
    endColumn: range.endColumn,
  };
}

function codeOf({ excerpt, snippet, line, column, endLine, endColumn }: Quote): string {
  const text = withUnixLineEnds(excerpt?.text ?? '');
  const lines = new LineMap(text);
  if (excerpt?.column !== 1 || line < excerpt.line || endLine >= excerpt.line + lines.lineCount) {
    return withUnixLineEnds(snippet);
  }
  const start = lines.offsetOf(line - excerpt.line + 1, column);
  return text.slice(start, lines.offsetOf(endLine - excerpt.line + 1, endColumn));
}

function neighboursOf({ excerpt, line, endLine }: Quote): string[] {
  if (!excerpt) {
    return [];
  }
  return withUnixLineEnds(excerpt.text)
    .split('\n')
    .filter(
      (text, index) => (excerpt.line + index < line || excerpt.line + index > endLine) && /\w/.test(text),
    )
    .map((text) => text.trim());
}

function occurrences(text: string, code: string): number[] {
  const offsets: number[] = [];
  for (let at = code ? text.indexOf(code) : -1; at !== -1; at = text.indexOf(code, at + 1)) {
    offsets.push(at);
  }
  return offsets;
}

function lowest(offsets: readonly number[], cost: (offset: number) => number): number | undefined {
  return offsets.toSorted((a, b) => cost(a) - cost(b))[0];
}

function squeeze(code: string): string {
  return code.replace(/\s+/g, ' ');
}
