import type { Span } from '../../facts/make-finding';
import type { LineMap } from '../../report/line-map';

/** Whitespace, and masks: a model cannot be expected to count asterisks. */
const ELASTIC = /\s+|\*{4,}/g;
const LINE_NUMBER = /^[ \t]*L?\d+(?:[ \t]*[|:│→]|\t| {2}|$)/gm;
const FENCE = /^\s*```\w*\r?\n([\s\S]*?)```\s*$/;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

export interface Anchor extends Span {
  /** Which of the quote's matches in the file this is, from 0. */
  occurrence: number;
}

/** A lone bracket or letter is in every file, and so proves nothing. */
export function isQuote(snippet: string): boolean {
  return snippet.trim().length >= 3 && WORD_CHARACTER.test(snippet);
}

/** Finds quotes in one text, whatever their indentation, line endings or line-number prefixes. */
export class QuoteFinder {
  private readonly flat: string;
  /** For each character of `flat`, and for its end, the offset in the text. */
  private readonly offsets: Int32Array;

  constructor(
    text: string,
    private readonly lines: LineMap,
  ) {
    this.flat = flatten(text);
    this.offsets = offsetsOf(text, this.flat.length);
  }

  /** The match nearest to `line`, which is only a hint. */
  find(snippet: string, line = 1): Anchor | undefined {
    const unfenced = snippet.match(FENCE)?.[1] ?? snippet;
    for (const quote of new Set([snippet, unfenced, unfenced.replace(LINE_NUMBER, '')])) {
      const matches = isQuote(quote) ? this.matchesOf(flatten(quote).trim()) : [];
      if (matches.length > 0) {
        return matches.reduce((best, next) =>
          this.distance(next, line) < this.distance(best, line) ? next : best,
        );
      }
    }
    return undefined;
  }

  private matchesOf(quote: string): Anchor[] {
    const matches: Anchor[] = [];
    for (let at = this.flat.indexOf(quote); at !== -1; at = this.flat.indexOf(quote, at + 1)) {
      const end = at + quote.length;
      if (!this.splitsWord(at) && !this.splitsWord(end)) {
        matches.push({
          start: this.offsets[at] ?? 0,
          end: this.offsets[end] ?? 0,
          occurrence: matches.length,
        });
      }
    }
    return matches;
  }

  /** `eval(x)` is not in `retrieval(x)`. */
  private splitsWord(at: number): boolean {
    return WORD_CHARACTER.test(this.flat.charAt(at - 1)) && WORD_CHARACTER.test(this.flat.charAt(at));
  }

  private distance({ start, end }: Span, line: number): number {
    return Math.max(0, this.lines.lineAt(start) - line, line - this.lines.lineAt(end));
  }
}

function shortForm(run: string): string {
  return run.startsWith('*') ? '***' : ' ';
}

function flatten(text: string): string {
  return text.replace(ELASTIC, shortForm);
}

function offsetsOf(text: string, flatLength: number): Int32Array {
  const offsets = new Int32Array(flatLength + 1);
  let flatAt = 0;
  let textAt = 0;
  const copyUpTo = (end: number): void => {
    while (textAt < end) {
      offsets[flatAt++] = textAt++;
    }
  };
  for (const run of text.matchAll(ELASTIC)) {
    copyUpTo(run.index + shortForm(run[0]).length);
    textAt = run.index + run[0].length;
  }
  copyUpTo(text.length + 1);
  return offsets;
}
