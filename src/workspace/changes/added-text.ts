// What each commit added, read from git's patches: a small share of all versions of all files.

import { gitOutput } from '../git';
import type { ChangeOptions } from './changed-files';

/** Lines around an edit, for a secret whose name stands a little apart. */
const CONTEXT_LINES = 3;
const FILE_PATCH = /^diff --git /m;
const NEW_BLOB = /^index \w+\.\.(\w+)/m;

/** Not masked. By the id of a file's new content: its new lines with those around them, or null if git shows none. */
export async function addedTexts(
  root: string,
  commits: readonly string[],
  options: ChangeOptions,
): Promise<Map<string, string | null>> {
  const flags = [
    '--no-walk=unsorted',
    '--stdin',
    '--patch',
    '-m',
    '--first-parent',
    '--full-index',
    '--find-renames',
    '--relative',
    '--no-color',
    '--format=',
  ];
  const patches = await gitOutput(
    root,
    ['log', ...flags, `--unified=${CONTEXT_LINES}`, '--diff-filter=d'],
    options,
    {
      input: commits.map((commit) => `${commit}\n`).join(''),
      largeBytes: 4 * options.maxFileBytes,
    },
  );
  const added = new Map<string, string | null>();
  for (const patch of patches.split(FILE_PATCH)) {
    const [, blob] = NEW_BLOB.exec(patch) ?? [];
    const start = patch.indexOf('\n@@ ');
    if (blob !== undefined && !added.has(blob)) {
      const hunks = patch
        .slice(start)
        .split(/\n@@ .*/)
        .filter((hunk) => hunk.includes('\n+'));
      added.set(
        blob,
        start === -1
          ? null
          : hunks
              .join('\n')
              .replace(/\n[-\\][^\n]*/g, '')
              .replace(/\r?\n[+ ]/g, '\n'),
      );
    }
  }
  return added;
}
