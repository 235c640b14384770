import { FileFault } from '../base/file-fault';
import { LANGUAGES } from '../languages/registry';
import { type LocalFiles, readLocal } from '../workspace/local-files';
import type { Entry } from './formats/entry';

/** Without the lines that a report lists although they hold no code. Only the source tells which they are. */
export function withCodeLinesOnly(entry: Entry, file: string, files: LocalFiles): Entry {
  if (entry.skipMark !== undefined) {
    return withoutSkipped(entry, entry.skipMark, linesOf(files, file));
  }
  if (!entry.blocks && !entry.docstrings) {
    return entry;
  }
  const source = linesOf(files, file);
  const language = LANGUAGES.of(file, source[0]);
  const isIdle = (line: number): boolean => language?.holdsNoStatement?.(source, line - 1) ?? false;
  const dropped = new Set(
    entry.blocks ? [...entry.lines.keys()].filter(isIdle) : docstringLines(entry, isIdle),
  );
  return { ...entry, lines: new Map([...entry.lines].filter(([line]) => !dropped.has(line))) };
}

function withoutSkipped(entry: Entry, mark: string, source: readonly string[]): Entry {
  let isSkipping = false;
  const skipped = source.map((line) => {
    isSkipping = isSkipping !== (/^\s*#\s*(\S+)/.exec(line)?.[1] === mark);
    return isSkipping;
  });
  const kept = <Value>(byLine: Map<number, Value>): Map<number, Value> =>
    new Map([...byLine].filter(([line]) => !skipped[line - 1]));
  return { ...entry, lines: kept(entry.lines), branches: entry.branches && kept(entry.branches) };
}

/** If the source has changed since, the first lines stand in, so that the totals are still the tool's. */
function docstringLines({ lines, docstrings }: Entry, isIdle: (line: number) => boolean): number[] {
  const ran = [...lines].filter(([, hits]) => hits > 0).map(([line]) => line);
  return [...new Set([...ran.filter(isIdle), ...ran])].slice(0, docstrings);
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
