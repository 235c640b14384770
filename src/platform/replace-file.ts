import { lstat, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { codeOf } from '../base/errors';

/** How `atomically` names a file until it is whole. */
const UNFINISHED = /\.tmp-\d{10}[\da-f]{6}$/;
/** No write takes this long, so its process is gone. */
const ABANDONED_MS = 10 * 60_000;

const sweptFolders = new Set<string>();

/** For a folder of Pollux's own, which it also clears of what killed processes left. */
export async function replaceFile(path: string, pieces: readonly Buffer[], mode?: number): Promise<void> {
  const folder = dirname(path);
  if (!sweptFolders.has(folder)) {
    sweptFolders.add(folder);
    await removeUnfinished(folder, async (name) => {
      return Date.now() - (await lstat(join(folder, name))).mtimeMs > ABANDONED_MS;
    });
  }
  await putInPlace(path, pieces, mode);
}

/** Puts all of `pieces` in the file's place, or leaves the file as it is. */
export async function putInPlace(path: string, pieces: readonly Buffer[], mode?: number): Promise<void> {
  // Given a buffer, the library writes once, and takes the part that fits a full disk for the whole.
  await writeFile(path, Readable.from(pieces), { mode, timeout: 1000 });
}

/** For the holder of the file's lock, who knows that no other write of it is going on. */
export function removeUnfinishedCopies(path: string): Promise<void> {
  return removeUnfinished(dirname(path), (name) => name.replace(UNFINISHED, '') === basename(path));
}

/** Clears up after killed processes. If the folder is at fault, the write that follows says so. */
async function removeUnfinished(
  folder: string,
  isAbandoned: (name: string) => boolean | Promise<boolean>,
): Promise<void> {
  try {
    for (const name of await readdir(folder)) {
      if (UNFINISHED.test(name) && (await isAbandoned(name))) {
        await rm(join(folder, name), { force: true });
      }
    }
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
  }
}
