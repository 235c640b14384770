import { FileFault } from '../base/file-fault';
import { type LocalFiles, readLocal } from '../workspace/local-files';
import type { Entry } from './formats/entry';

const STRING = /^\s*[ru]?["']/i;
const BLANK_OR_COMMENT = /^\s*(?:#|$)/;
const OPENS_BODY = /:\s*(?:#|$)/;
const NO_GO_STATEMENT = /^(?:\/\/|[})\]]*,?$)/;

/** Without the lines that a report lists although they hold no code. Only the source tells which they are. */
export function withCodeLinesOnly(entry: Entry, file: string, files: LocalFiles): Entry {
  if (!entry.blocks && !entry.docstrings) {
    return entry;
  }
  const source = linesOf(files, file);
  const dropped = entry.blocks ? goFiller(entry, source) : docstringLines(entry, source);
  return { ...entry, lines: new Map([...entry.lines].filter(([line]) => !dropped.has(line))) };
}

/** Blank lines, comments and closing brackets inside a block, and lines that the file does not have. */
function goFiller({ lines }: Entry, source: readonly string[]): Set<number> {
  const isFiller = (line: number): boolean => NO_GO_STATEMENT.test(source[line - 1]?.trim() ?? '');
  return new Set([...lines.keys()].filter(isFiller));
}

/** If the source has changed since, the first lines stand in, so that the totals are still the tool's. */
function docstringLines({ lines, docstrings }: Entry, source: readonly string[]): Set<number> {
  const ran = [...lines].filter(([, hits]) => hits > 0).map(([line]) => line);
  const likeliestFirst = new Set([...ran.filter((line) => isDocstring(source, line - 1)), ...ran]);
  return new Set([...likeliestFirst].slice(0, docstrings));
}

/** A string that comes first in a file or a body. One under an attribute is a statement like any other. */
function isDocstring(source: readonly string[], index: number): boolean {
  if (!STRING.test(source[index] ?? '')) {
    return false;
  }
  let before = index - 1;
  while (before >= 0 && BLANK_OR_COMMENT.test(source[before] ?? '')) {
    before--;
  }
  return before < 0 || OPENS_BODY.test(source[before] ?? '');
}

export function linesOf(files: LocalFiles, file: string): string[] {
  try {
    // The tests ran on what is on the disk.
    return readLocal({ ...files, buffers: new Map() }, file)?.split(/\r\n?|\n/) ?? [];
  } catch (error) {
    // That is no fault of the report, and the snapshot lists the file as skipped.
    if (error instanceof FileFault) {
      return [];
    }
    throw error;
  }
}
