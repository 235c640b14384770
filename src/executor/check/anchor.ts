import type { LineMap } from '../../base/line-map';
import type { Span } from '../../code/findings/make-finding';
import { pieceWithoutComments, withoutComments } from '../../code/syntax/regions';
import { languageOf } from '../../workspace/languages';

/** Whitespace, and masks: a model cannot be expected to count asterisks. */
const ELASTIC = /\s+|\*{4,}/g;
const LINE_NUMBER = /^[ \t]*L?\d+(?:[ \t]*[|:│→]|\t| {2}|$)/gm;
const FENCE = /^\s*```\w*\r?\n([\s\S]*?)```\s*$/;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** What a model changes without changing the code: layout, optional punctuation, and the kind of quotation mark. */
const LOOSE = /[\s;,]+|\*{4,}|['`‘’“”]/g;
/** Not the spread operator, which a name or a bracket follows. */
const OMISSION = /(?:\/\/|#|\/\*)[ \t]*(?:\.{3}|…).*|\[?(?:\.{3}|…)(?![\w$[({])\]?/g;
const MAX_OMITTED_LINES = 60;
/** With less, a few common words in the right order would pass for a quote. */
const SHORTEST_ELIDED = 10;

export interface Anchor extends Span {
  /** It lies wholly in comments. */
  isComment: boolean;
}

/** A lone bracket or letter is in every file, and so proves nothing. */
export function isQuote(snippet: string): boolean {
  return snippet.trim().length >= 3 && WORD_CHARACTER.test(snippet);
}

export function isMarkedAsComment(snippet: string): boolean {
  return /^\s*(?:\/[/*]|\*|#|--|<!--|"""|''')/.test(snippet);
}

/** Finds quotes in one text, whatever their indentation, line endings or line-number prefixes. */
export class QuoteFinder {
  private readonly exact: Flattened;
  private loose: Flattened | undefined;
  private readonly code: string;

  constructor(
    private readonly path: string,
    private readonly text: string,
    private readonly lines: LineMap,
  ) {
    this.exact = new Flattened(text, ELASTIC, elasticForm);
    this.code = ['code', 'config'].includes(languageOf(path).kind) ? withoutComments(path, text) : text;
  }

  /** The match nearest to `line`, which is only a hint. Live code comes before a comment that reads the same. */
  find(snippet: string, line = 1): Anchor | undefined {
    const unfenced = snippet.match(FENCE)?.[1] ?? snippet;
    const quotes = [...new Set([snippet, unfenced, unfenced.replace(LINE_NUMBER, '')])].filter(isQuote);
    const attempts = [
      ...quotes.map((quote) => () => this.exactMatches(quote)),
      ...quotes.map((quote) => () => this.nearMatches(quote)),
    ];
    let inComment: Anchor | undefined;
    for (const attempt of attempts) {
      const [best] = attempt()
        .map((span) => ({ ...span, isComment: !WORD_CHARACTER.test(this.code.slice(span.start, span.end)) }))
        .sort(
          (a, b) =>
            Number(a.isComment) - Number(b.isComment) || this.distance(a, line) - this.distance(b, line),
        );
      if (best && !best.isComment) {
        return best;
      }
      inComment ??= best;
    }
    return inComment;
  }

  private exactMatches(quote: string): Span[] {
    return this.exact.spansOf(quote).filter((span) => this.isWhole(span));
  }

  /** Repairs a quote that leaves out comments, or code between dots, or differs in its punctuation. */
  private nearMatches(quote: string): Span[] {
    const parts = quote
      .split(OMISSION)
      .map((part) => pieceWithoutComments(this.path, this.text, part))
      .filter((part) => WORD_CHARACTER.test(part));
    const length = parts.join('').replace(LOOSE, '').length;
    if (length < (quote.search(OMISSION) === -1 ? 3 : SHORTEST_ELIDED)) {
      return [];
    }
    this.loose ??= new Flattened(this.code, LOOSE, looseForm);
    const [firsts = [], ...rest] = parts.map((part) =>
      this.loose?.spansOf(part).filter((span) => this.isWhole(span)),
    );
    const chains = firsts.flatMap(({ start, end: firstEnd }) => {
      let end: number | undefined = firstEnd;
      for (const spans of rest) {
        const from: number = end;
        const next = spans?.find((span) => span.start >= from);
        const gap = next && this.lines.lineAt(next.start) - this.lines.lineAt(from);
        if (!next || (gap ?? 0) > MAX_OMITTED_LINES) {
          return [];
        }
        end = next.end;
      }
      return { start, end };
    });
    // Of several starts that lead to one end, the last leaves out least.
    return chains.filter(({ end }, index) => chains[index + 1]?.end !== end);
  }

  /** `eval(x)` is not in `retrieval(x)`. */
  private isWhole({ start, end }: Span): boolean {
    const splitsWord = (at: number): boolean =>
      WORD_CHARACTER.test(this.text.charAt(at - 1)) && WORD_CHARACTER.test(this.text.charAt(at));
    return !splitsWord(start) && !splitsWord(end);
  }

  private distance({ start, end }: Span, line: number): number {
    return Math.max(0, this.lines.lineAt(start) - line, line - this.lines.lineAt(end));
  }
}

function elasticForm(run: string): string {
  return run.startsWith('*') ? '***' : ' ';
}

function looseForm(run: string): string {
  if (run.startsWith('*')) {
    return '***';
  }
  return /^[\s;,]/.test(run) ? '' : '"';
}

/** A text in which each run of a pattern has a short form, with the way back to the text's own offsets. */
class Flattened {
  private readonly flat: string;
  /** For each character of `flat`, where its part of the text starts and ends. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;

  constructor(
    text: string,
    private readonly runs: RegExp,
    private readonly shortForm: (run: string) => string,
  ) {
    this.flat = text.replace(runs, shortForm);
    this.starts = new Int32Array(this.flat.length);
    this.ends = new Int32Array(this.flat.length);
    let flatAt = 0;
    let textAt = 0;
    const copyUpTo = (end: number): void => {
      while (textAt < end) {
        this.starts[flatAt] = textAt++;
        this.ends[flatAt++] = textAt;
      }
    };
    for (const { 0: run, index } of text.matchAll(runs)) {
      const { length } = shortForm(run);
      copyUpTo(index + length);
      textAt = index + run.length;
      if (length > 0) {
        this.ends[flatAt - 1] = textAt;
      }
    }
    copyUpTo(text.length);
  }

  spansOf(quote: string): Span[] {
    const flat = quote.replace(this.runs, this.shortForm).trim();
    const spans: Span[] = [];
    for (let at = flat ? this.flat.indexOf(flat) : -1; at !== -1; at = this.flat.indexOf(flat, at + 1)) {
      spans.push({ start: this.starts[at] ?? 0, end: this.ends[at + flat.length - 1] ?? 0 });
    }
    return spans;
  }
}
