import type { OverviewDetails } from '../report/details/overview';
import { compareText } from '../report/finding';

export interface FileSize {
  path: string;
  lines: number;
  language: string;
}

interface Tally {
  files: number;
  lines: number;
}

/** Folders that only hold the real parts of a project, which are listed instead. */
const CONTAINER = /^(src|lib|app|apps|packages|services|modules|crates|cmd|internal|pkg)$/;

export function totalLines(files: readonly { lines: number }[]): number {
  return files.reduce((sum, { lines }) => sum + lines, 0);
}

export function languageShares(code: readonly FileSize[]): OverviewDetails['languages'] {
  const total = totalLines(code);
  return [...tally(code, ({ language }) => language)]
    .map(([name, { files, lines }]) => ({ name, files, lines, share: total === 0 ? 0 : lines / total }))
    .sort((a, b) => b.lines - a.lines || compareText(a.name, b.name));
}

/** The largest top-level folders under `base`, in path order. Each ends in `/`. */
export function folderSizes(
  files: readonly FileSize[],
  base: string,
  limit: number,
): (Tally & { path: string })[] {
  const folderOf = ({ path }: FileSize): string => {
    const folders = path.slice(base.length).split('/').slice(0, -1);
    const depth = CONTAINER.test(folders[0] ?? '') ? 2 : 1;
    return folders.length === 0 ? '' : `${base}${folders.slice(0, depth).join('/')}/`;
  };
  return [...tally(files, folderOf)]
    .filter(([path]) => path !== '')
    .map(([path, counts]) => ({ path, ...counts }))
    .sort((a, b) => b.lines - a.lines)
    .slice(0, limit)
    .sort((a, b) => compareText(a.path, b.path));
}

function tally(files: readonly FileSize[], keyOf: (file: FileSize) => string): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const file of files) {
    const key = keyOf(file);
    const earlier = tallies.get(key) ?? { files: 0, lines: 0 };
    tallies.set(key, { files: earlier.files + 1, lines: earlier.lines + file.lines });
  }
  return tallies;
}
