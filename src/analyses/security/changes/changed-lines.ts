import type { CodeSymbol } from '../../../code/index/file-facts';
import type { Finding } from '../../../report/finding';
import type { CodeView } from '../../analysis';
import type { LineSpan } from '../../prompts/source';
import type { DiffedFile } from './compare';
import { type Hunk, linesOf } from './line-diff';

const BLANK_OR_COMMENT = /^\s*($|\/\/|#|\/\*|\*)/;

/** For findings that cannot be looked for in the base: do the changes lie close enough to have caused it? */
export async function nearChanges(
  { code }: CodeView,
  files: readonly DiffedFile[],
): Promise<(finding: Finding) => boolean> {
  const paths = files
    .filter(({ hunks }) => hunks.some(({ oldCount }) => oldCount > 0))
    .map(({ file }) => file);
  const indexed = await code.index.facts(['symbols'], { paths });
  const spans = new Map(
    files.map((file) => [file.file, spansOf(file, indexed.files.get(file.file)?.symbols ?? [])]),
  );
  return ({ file, line, endLine }) =>
    spans.get(file)?.some(({ firstLine, lastLine }) => line <= lastLine && firstLine <= endLine) ?? false;
}

function spansOf({ hunks, oldText, text }: DiffedFile, symbols: readonly CodeSymbol[]): LineSpan[] {
  const oldLines = linesOf(oldText);
  const lines = linesOf(text);
  return hunks.flatMap((hunk) => {
    const beside = { firstLine: hunk.newLine - 1, lastLine: hunk.newLine + hunk.newCount };
    const lost = codeIn(oldLines, hunk.oldLine, hunk.oldCount);
    const isShorter = lost.length > codeIn(lines, hunk.newLine, hunk.newCount).length;
    const loser = isShorter ? functionAround(hunk, lost, symbols) : undefined;
    return loser ? [beside, { firstLine: loser.line, lastLine: loser.endLine }] : [beside];
  });
}

function codeIn(lines: readonly string[], first: number, count: number): string[] {
  return lines.slice(first - 1, first - 1 + count).filter((line) => !BLANK_OR_COMMENT.test(line));
}

/** The innermost one. Lines that were lost just above a function were its own only if they decorated it. */
function functionAround(
  { newLine, newCount }: Hunk,
  lost: readonly string[],
  symbols: readonly CodeSymbol[],
): CodeSymbol | undefined {
  const wasDecorator = lost.at(-1)?.trimStart().startsWith('@') ?? false;
  const latestStart = newLine + newCount - (wasDecorator ? 0 : 1);
  return symbols.findLast(
    ({ kind, line, endLine }) =>
      (kind === 'function' || kind === 'method') && line <= latestStart && newLine <= endLine,
  );
}
