import { LineMap } from '../../base/line-map';
import type { Excerpt, Finding, Location } from '../../report/finding';
import { type CodeToken, highlight, languageOf } from './highlight';

/** A range of a file with the code around it: a finding, or a search match. */
export type Quoted = Finding | (Location & { excerpt: Excerpt });

export interface ExcerptLine {
  number: number;
  before: CodeToken[];
  /** The part of the line inside the finding's range. */
  marked: CodeToken[];
  after: CodeToken[];
  /** The line is shown from its middle. */
  isCut: boolean;
}

/** A finding's code as highlighted lines, each split at the edges of its range. */
export function excerptLines(finding: Quoted): ExcerptLine[] {
  const excerpt = excerptOf(finding);
  const map = new LineMap(excerpt.text);
  const tokens = highlight(excerpt.text, languageOf(finding.file));
  const offsetOf = (line: number, column: number): number =>
    map.offsetOf(line - excerpt.line + 1, line === excerpt.line ? column - excerpt.column + 1 : column);
  const markStart = offsetOf(finding.line, finding.column);
  const markEnd = offsetOf(finding.endLine, finding.endColumn);

  return Array.from({ length: map.lineCount }, (_, index) => {
    const start = map.startOf(index + 1);
    const end = map.endOf(index + 1);
    const from = Math.min(Math.max(markStart, start), end);
    const to = Math.min(Math.max(markEnd, from), end);
    return {
      number: excerpt.line + index,
      before: sliceTokens(tokens, start, from),
      marked: sliceTokens(tokens, from, to),
      after: sliceTokens(tokens, to, end),
      isCut: index === 0 && excerpt.column > 1,
    };
  });
}

function excerptOf(quoted: Quoted): Excerpt {
  if ('snippet' in quoted) {
    return quoted.excerpt ?? { line: quoted.line, column: quoted.column, text: quoted.snippet };
  }
  return quoted.excerpt;
}

function sliceTokens(tokens: readonly CodeToken[], start: number, end: number): CodeToken[] {
  const slice: CodeToken[] = [];
  let offset = 0;
  for (const token of tokens) {
    if (offset >= end) {
      break;
    }
    const text = token.text.slice(Math.max(start - offset, 0), end - offset);
    if (text !== '') {
      slice.push({ ...token, text });
    }
    offset += token.text.length;
  }
  return slice;
}
