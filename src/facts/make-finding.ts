import { cweUrl, type Excerpt, type Finding, type Location, type Range } from '../report/finding';
import { LineMap } from '../report/line-map';
import { assumeMasked, type MaskedText } from '../report/masked';
import { owaspOf } from '../report/owasp';
import { digest } from '../store/hash';

const CONTEXT_LINES = 2;
const MAX_EXCERPT_LINES = 16;
const MAX_LINE_LENGTH = 300;
const MAX_SNIPPET_LENGTH = 2000;

/** What is said about a piece of code, without where it is. */
export type Claim = Omit<
  Finding,
  'id' | 'file' | keyof Range | 'snippet' | 'excerpt' | 'owasp' | 'references'
>;

export interface Span {
  start: number;
  end: number;
}

/** The id leaves out lines and prose, so it survives moved code and new wording. */
export function findingAt(
  claim: Claim,
  location: Location,
  snippet: MaskedText,
  occurrence: number | string,
): Finding {
  const kind = claim.ruleId ?? claim.cwe ?? claim.category;
  return {
    id: digest(kind, location.file, snippet.replace(/\s+/g, ' '), occurrence).slice(0, 16),
    ...claim,
    owasp: owaspOf(claim.cwe)?.id,
    ...location,
    snippet,
    references: claim.cwe === undefined ? undefined : [cweUrl(claim.cwe)],
  };
}

/** Places claims in one file. All code in a finding comes from here, and so from masked text. */
export class FindingMaker {
  readonly lines: LineMap;

  constructor(
    readonly file: string,
    private readonly text: MaskedText,
  ) {
    this.lines = new LineMap(text);
  }

  /** `occurrence` tells apart equal code in one file. `quoted` widens the snippet beyond the range. */
  make(claim: Claim, span: Span, occurrence: number, quoted: Span = span): Finding {
    const range = this.lines.rangeOf(span.start, span.end);
    const finding = findingAt(claim, { file: this.file, ...range }, this.snippetOf(quoted), occurrence);
    return { ...finding, excerpt: this.excerptOf(range) };
  }

  snippetOf({ start, end }: Span): MaskedText {
    return assumeMasked(
      this.text.slice(start, end).replace(/\r\n?/g, '\n').trim().slice(0, MAX_SNIPPET_LENGTH),
    );
  }

  /** How often the same text comes earlier in the file. It does not depend on what else was found. */
  occurrenceOf({ start, end }: Span): number {
    const code = this.text.slice(start, end);
    let count = 0;
    for (let at = this.text.indexOf(code); at !== -1 && at < start; at = this.text.indexOf(code, at + 1)) {
      count += 1;
    }
    return count;
  }

  /** The span with the rest of its first and last line, as far as is readable. */
  widen({ start, end }: Span): Span {
    return {
      start: Math.max(this.lines.startOf(this.lines.lineAt(start)), start - MAX_LINE_LENGTH / 2),
      end: Math.min(this.lines.endOf(this.lines.lineAt(end)), end + MAX_LINE_LENGTH / 2),
    };
  }

  excerptOf(range: Range): Excerpt {
    if (range.column > MAX_LINE_LENGTH / 2) {
      const column = range.column - 60;
      return { line: range.line, column, text: this.lineText(range.line, column) };
    }
    const first = Math.max(1, range.line - CONTEXT_LINES);
    const last = Math.min(this.lines.lineCount, range.endLine + CONTEXT_LINES, first + MAX_EXCERPT_LINES - 1);
    const lines = Array.from({ length: last - first + 1 }, (_, index) => this.lineText(first + index, 1));
    return { line: first, column: 1, text: lines.join('\n') };
  }

  private lineText(line: number, column: number): string {
    const start = this.lines.offsetOf(line, column);
    return this.text.slice(start, Math.min(this.lines.endOf(line), start + MAX_LINE_LENGTH));
  }
}

/** Hands out 0, 1, 2… for each distinct key. */
export function occurrenceCounter(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key) => {
    const occurrence = seen.get(key) ?? 0;
    seen.set(key, occurrence + 1);
    return occurrence;
  };
}
