// Source that is cut by function: several runs of a file's lines, under one tag.
import { groupBy, remember } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../report/masked';
import { CHARACTERS_PER_TOKEN, weighedLength } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import { LINE_PREFIX_LENGTH, type LineSpan, type Piece, quotePath, TAG_LENGTH } from './source';
import { tokensOf } from './split';

/** Fewer lines than this cost less than the marks of a gap. */
const SMALLEST_GAP = 3;
const GAP_TOKENS = 5;
/** A cut is moved back to a declaration's start, but not into this first share of a piece. */
const LEAST_FILL = 0.6;

interface Measured {
  lines: string[];
  /** The tokens of all lines up to and with each, from line 0. */
  sums: number[];
}

/** Makes and joins pieces. A file is measured once, however many pieces it gives. */
export class Excerpts {
  private readonly files = new Map<string, Measured>();

  constructor(private readonly masker: Masker) {}

  linesOf(path: string): readonly string[] {
    return this.measure(path).lines;
  }

  /** None if a model may not see the file, or it has no such lines. */
  cut(path: string, from = 1, to = Number.POSITIVE_INFINITY): Piece[] {
    const { lines, sums } = this.measure(path);
    const [firstLine, lastLine] = [Math.max(1, from), Math.min(to, lines.length)];
    const tokens = (sums[lastLine] ?? 0) - (sums[firstLine - 1] ?? 0) + tagTokens(path);
    return firstLine <= lastLine ? [{ path, firstLine, lastLine, tokens }] : [];
  }

  /** The line, with those below it that are indented further, and the one that closes them. */
  block(path: string, line: number): Piece[] {
    const lines = this.linesOf(path);
    const indent = indentOf(lines[line - 1]);
    let last = line;
    for (let next = line + 1; next <= lines.length; next++) {
      const own = indentOf(lines[next - 1]);
      if (own >= 0 && own <= indent) {
        last = own === indent && /^\s*([)\]}]|<\/|end\b)/.test(lines[next - 1] ?? '') ? next : last;
        break;
      }
      last = own < 0 ? last : next;
    }
    return this.cut(path, line, last);
  }

  /** Each line once. Files keep the order in which they first came. */
  join(pieces: readonly Piece[]): Piece[] {
    return [...groupBy(pieces, ({ path }) => path)].flatMap(([path, inFile]) => {
      const spans: LineSpan[] = [];
      for (const { firstLine, lastLine } of inFile.toSorted((a, b) => a.firstLine - b.firstLine)) {
        const last = spans.at(-1);
        if (last && firstLine <= last.lastLine + SMALLEST_GAP) {
          last.lastLine = Math.max(last.lastLine, lastLine);
        } else {
          spans.push({ firstLine, lastLine });
        }
      }
      return spans
        .flatMap(({ firstLine, lastLine }) => this.cut(path, firstLine, lastLine))
        .map((piece, index) =>
          index === 0 ? piece : { ...piece, tokens: piece.tokens - tagTokens(path) + GAP_TOKENS },
        );
    });
  }

  tokens(pieces: readonly Piece[]): number {
    return tokensOf(this.join(pieces));
  }

  /** `kept`, with each of `wanted` in turn for which there is still room. */
  fill(kept: readonly Piece[], wanted: readonly Piece[], maxTokens: number): Piece[] {
    const pieces = [...kept];
    for (const piece of wanted) {
      if (this.tokens([...pieces, piece]) <= maxTokens) {
        pieces.push(piece);
      }
    }
    return pieces;
  }

  /** The runs of a file's lines that are in none of the pieces. */
  outside(path: string, pieces: readonly LineSpan[]): Piece[] {
    const rest: Piece[] = [];
    let next = 1;
    for (const { firstLine, lastLine } of pieces.toSorted((a, b) => a.firstLine - b.firstLine)) {
      rest.push(...this.cut(path, next, firstLine - 1));
      next = Math.max(next, lastLine + 1);
    }
    return [...rest, ...this.cut(path, next)];
  }

  /** Parts of at most `maxTokens`, which end between declarations where they can. A line is never cut. */
  split({ path, firstLine, lastLine }: Piece, maxTokens: number): Piece[] {
    const { lines, sums } = this.measure(path);
    const room = maxTokens - tagTokens(path);
    const parts: Piece[] = [];
    for (let first = firstLine; first <= lastLine; ) {
      let most = first;
      while (most < lastLine && (sums[most + 1] ?? 0) - (sums[first - 1] ?? 0) <= room) {
        most += 1;
      }
      let last = most;
      let least = Number.POSITIVE_INFINITY;
      for (let line = most; most < lastLine && line > first + (most - first) * LEAST_FILL; line--) {
        const indent = indentOf(lines[line]);
        if (indentOf(lines[line - 1]) < 0 && indent >= 0 && indent < least) {
          [last, least] = [line, indent];
        }
      }
      parts.push(...this.cut(path, first, last));
      first = last + 1;
    }
    return parts;
  }

  private measure(path: string): Measured {
    return remember(this.files, path, () => {
      const lines = linesIn(this.masker.file(path) ?? '');
      const sums = [0];
      for (const line of lines) {
        sums.push((sums.at(-1) ?? 0) + (weighedLength(line) + LINE_PREFIX_LENGTH) / CHARACTERS_PER_TOKEN);
      }
      return { lines, sums };
    });
  }
}

export function holdsLine(pieces: readonly Piece[], { file, line }: { file: string; line: number }): boolean {
  return pieces.some(
    ({ path, firstLine, lastLine }) => path === file && firstLine <= line && line <= lastLine,
  );
}

export function holdsPiece(pieces: readonly Piece[], { path, firstLine, lastLine }: Piece): boolean {
  return pieces.some((one) => one.path === path && one.firstLine <= firstLine && lastLine <= one.lastLine);
}

/** The pieces must have been joined. Lines keep their true numbers, so that quotes anchor. */
export function renderExcerpts(pieces: readonly Piece[], masker: Masker): MaskedText {
  const files = [...groupBy(pieces, ({ path }) => path)].map(([path, spans]) => {
    const lines = linesIn(masker.file(path) ?? '');
    const runs = spans.map(({ firstLine, lastLine }) =>
      lines
        .slice(firstLine - 1, lastLine)
        .map((text, index) => `${firstLine + index}|${text}`)
        .join('\n'),
    );
    const isWhole = spans[0].firstLine === 1 && spans[0].lastLine === lines.length;
    const part = isWhole ? masked`` : masked` excerpts="true"`;
    return masked`<file path=${quotePath(path)}${part}>\n${assumeMasked(runs.join('\n…\n'))}\n</file>`;
  });
  return joinMasked(files, '\n\n');
}

function linesIn(text: string): string[] {
  const map = new LineMap(text);
  return Array.from({ length: map.lineCount }, (_, at) => text.slice(map.startOf(at + 1), map.endOf(at + 1)));
}

/** -1 for a blank line. */
function indentOf(line = ''): number {
  return line.search(/\S/);
}

function tagTokens(path: string): number {
  return (weighedLength(path) + TAG_LENGTH) / CHARACTERS_PER_TOKEN;
}
