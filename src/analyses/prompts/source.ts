import { LineMap } from '../../base/line-map';
import { assumeMasked, joinMasked, type MaskedText, masked, sliceMasked } from '../../report/masked';
import { CHARACTERS_PER_TOKEN, weighedLength } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';

export const LINE_PREFIX_LENGTH = 5;
export const TAG_LENGTH = 60;

/** A run of whole lines of one file. */
export interface Piece {
  path: string;
  firstLine: number;
  lastLine: number;
  tokens: number;
}

export interface LineSpan {
  firstLine: number;
  lastLine: number;
}

/** Cuts a file, or some of its lines, into pieces of at most `maxTokens`. A line is never cut. */
export function piecesOf(path: string, text: MaskedText, maxTokens: number, only?: LineSpan): Piece[] {
  const lines = new LineMap(text);
  const lastLine = Math.min(only?.lastLine ?? lines.lineCount, lines.lineCount);
  const pieces: Piece[] = [];
  let piece: Piece | undefined;
  for (let line = Math.max(1, only?.firstLine ?? 1); line <= lastLine; line++) {
    const length = weighedLength(text.slice(lines.startOf(line), lines.endOf(line)));
    const tokens = (length + LINE_PREFIX_LENGTH) / CHARACTERS_PER_TOKEN;
    if (!piece || piece.tokens + tokens > maxTokens) {
      piece = {
        path,
        firstLine: line,
        lastLine: line,
        tokens: (weighedLength(path) + TAG_LENGTH) / CHARACTERS_PER_TOKEN,
      };
      pieces.push(piece);
    }
    piece.lastLine = line;
    piece.tokens += tokens;
  }
  return pieces;
}

/** Some lines with up to `margin` more on each side. The margin gives way first, and then their end. */
export function pieceAround(
  path: string,
  text: MaskedText,
  maxTokens: number,
  { firstLine, lastLine, margin }: LineSpan & { margin: number },
): Piece[] {
  const pieces = piecesOf(path, text, maxTokens, {
    firstLine: firstLine - margin,
    lastLine: lastLine + margin,
  });
  return pieces.length > 1 && margin > 0
    ? pieceAround(path, text, maxTokens, { firstLine, lastLine, margin: Math.floor(margin / 2) })
    : pieces.slice(0, 1).filter(({ tokens }) => tokens <= maxTokens);
}

/** The start of each file, in order, for as long as the budget lasts. */
export function openingsOf(
  paths: readonly string[],
  masker: Masker,
  perFile: number,
  budget: number,
): Piece[] {
  const pieces: Piece[] = [];
  let left = budget;
  for (const path of new Set(paths)) {
    const text = masker.file(path);
    // No line that starts after this can be in the first piece.
    const end = text?.indexOf('\n', perFile * CHARACTERS_PER_TOKEN) ?? -1;
    const [piece] = text ? piecesOf(path, end === -1 ? text : sliceMasked(text, 0, end + 1), perFile) : [];
    if (piece && piece.tokens <= left) {
      pieces.push(piece);
      left -= piece.tokens;
    }
  }
  return pieces;
}

/** Every line is numbered, which also keeps a file from forging the tag that closes it. */
export function renderLines(path: string, text: MaskedText, { firstLine, lastLine }: LineSpan): MaskedText {
  const lines = new LineMap(text);
  const last = Math.min(lastLine, lines.lineCount);
  const numbered: string[] = [];
  for (let line = firstLine; line <= last; line++) {
    numbered.push(`${line}|${text.slice(lines.startOf(line), lines.endOf(line))}`);
  }
  const isWhole = firstLine === 1 && last === lines.lineCount;
  const part = isWhole ? masked`` : masked` lines="${firstLine}-${last} of ${lines.lineCount}"`;
  return masked`<file path=${quotePath(path)}${part}>\n${assumeMasked(numbered.join('\n'))}\n</file>`;
}

export function renderPieces(pieces: readonly Piece[], masker: Masker): MaskedText {
  const rendered = pieces.map((piece) => renderLines(piece.path, masker.file(piece.path) ?? masked``, piece));
  return joinMasked(rendered, '\n\n');
}

/** Quoted, so that a line break in a name cannot start a line of its own. */
export function quotePath(path: string): MaskedText {
  return assumeMasked(JSON.stringify(path));
}

export function pathsOf(pieces: readonly Piece[]): string[] {
  return [...new Set(pieces.map((piece) => piece.path))];
}
