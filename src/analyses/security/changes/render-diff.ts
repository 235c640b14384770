import { assumeMasked, type MaskedText, masked } from '../../../report/masked';
import { quotePath } from '../../prompts/source';
import type { DiffedFile } from './compare';
import { linesOf } from './line-diff';

const CONTEXT_LINES = 3;
/** Past this many added lines, they are left to the source, which holds them too. */
const MAX_ADDED_LINES = 400;
const MAX_LINES_OF_DELETED_FILE = 300;

/** The start of a file's diff, by which it can be found in a prompt. */
export function diffTag(file: string): MaskedText {
  return masked`\n<diff path=${quotePath(file)}`;
}

/**
 * Masking keeps every position, so the hunks of the real texts hold for the masked ones. Without `oldText`
 * no earlier line is shown. Every line starts with a mark, so a file cannot forge the closing tag.
 */
export function renderDiff(file: DiffedFile, oldText: MaskedText | undefined, text: MaskedText): MaskedText {
  const from =
    file.status === 'renamed' && oldText !== undefined ? masked` from=${quotePath(file.oldFile)}` : masked``;
  const opening = masked`${diffTag(file.file)} status="${assumeMasked(file.status)}"${from}`;
  if (file.status === 'added' || oldText === undefined) {
    return masked`${opening} />`;
  }
  const rows = rowsOf(file, linesOf(oldText), linesOf(text));
  const limit = file.status === 'deleted' ? MAX_LINES_OF_DELETED_FILE : rows.length;
  const rest = rows.length > limit ? [`… ${rows.length - limit} more lines`] : [];
  return masked`${opening}>\n${assumeMasked([...rows.slice(0, limit), ...rest].join('\n'))}\n</diff>`;
}

function rowsOf({ hunks }: DiffedFile, oldLines: readonly string[], lines: readonly string[]): string[] {
  const showsAdded = hunks.reduce((sum, { newCount }) => sum + newCount, 0) <= MAX_ADDED_LINES;
  const numbered = (mark: string, first: number, end: number): string[] =>
    lines.slice(first - 1, end - 1).map((line, index) => `${mark}${first + index}|${line}`);
  let shownUpTo = 1;
  return hunks.flatMap(({ oldLine, oldCount, newLine, newCount }, index) => {
    const first = Math.max(shownUpTo, newLine - CONTEXT_LINES);
    const gap = first > shownUpTo ? ['…'] : [];
    const end = newLine + newCount;
    shownUpTo = Math.min(end + CONTEXT_LINES, hunks[index + 1]?.newLine ?? Number.POSITIVE_INFINITY);
    const added =
      showsAdded || newCount <= 1 ? numbered('+', newLine, end) : [`+lines ${newLine} to ${end - 1}`];
    return [
      ...gap,
      ...numbered(' ', first, newLine),
      ...oldLines.slice(oldLine - 1, oldLine - 1 + oldCount).map((line) => `-|${line}`),
      ...added,
      ...numbered(' ', end, shownUpTo),
    ];
  });
}
