import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { codeOf } from '../../base/errors';
import type { RunResult } from '../../executor/run-types';
import { pacedFilter } from '../../platform/paced';
import { pathOnDisk } from '../../workspace/masked-names';
import { kindOf } from './changed-files';

/** Past this many files, an old report is compared only with those whose time stamp is newer. */
const COMPARE_ALL_UP_TO = 2000;

/** The files of a stored report that may have changed since. Those that are `open` may have unsaved text. */
export async function suspectFiles(
  root: string,
  { report, fileHashes }: RunResult,
  open: Iterable<string>,
): Promise<string[]> {
  const paths = Object.keys(fileHashes);
  if (paths.length <= COMPARE_ALL_UP_TO) {
    return paths;
  }
  const suspects = [...open];
  for (const path of paths) {
    const stats = await statsOf(root, path);
    if (!stats || stats.ctimeMs >= Date.parse(report.startedAt)) {
      suspects.push(path);
    }
  }
  return suspects;
}

/** Those of the `listed` files that came after a stored report: new ones, and what its missing files may have become. */
export async function filesSince(
  root: string,
  { report, fileHashes }: RunResult,
  listed: readonly string[],
): Promise<string[]> {
  const present = new Set(listed);
  const kinds = new Set<string>();
  const gone = await pacedFilter(Object.keys(fileHashes), (path) => {
    kinds.add(kindOf(path));
    return !present.has(path);
  });
  const goneNames = new Set(gone.map((path) => posix.basename(path)));
  const goneExtensions = new Set(gone.map((path) => posix.extname(path)));
  const mayBeRenamed = (path: string): boolean => goneExtensions.has(posix.extname(path));
  const candidates = await pacedFilter(
    listed,
    (path) => !Object.hasOwn(fileHashes, path) && (mayBeRenamed(path) || kinds.has(kindOf(path))),
  );
  const since: string[] = [];
  for (const path of candidates) {
    // A rename keeps a file's time of birth, and that of its folder keeps all its times.
    const time = (await statsOf(root, path))?.[mayBeRenamed(path) ? 'ctimeMs' : 'birthtimeMs'] ?? 0;
    if (time >= Date.parse(report.startedAt) || goneNames.has(posix.basename(path))) {
      since.push(path);
    }
  }
  return since;
}

async function statsOf(root: string, path: string): Promise<Stats | undefined> {
  try {
    return await stat(pathOnDisk(root, path));
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return undefined;
  }
}
