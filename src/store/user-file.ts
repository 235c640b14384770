import { constants, type Stats } from 'node:fs';
import { access, lstat, open, readlink, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../base/errors';
import { putInPlace } from '../platform/replace-file';

/** Where `/dev/stdout` and its kin lead. The file behind one is open already, so another cannot take its place. */
const DESCRIPTORS = /^\/(?:dev|proc\/.+)\/fd$/;
/** The folder is closed to us, or the file is mounted by itself, as in a container. */
const IRREPLACEABLE: ReadonlySet<string | undefined> = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY']);
const MAX_LINKS = 40;

/** Writes to a path that the user named. A file that is there outlasts a failed write, and keeps its links and mode. */
export async function writeUserFile(path: string, bytes: Buffer): Promise<void> {
  const { target, stats } = await follow(resolve(path));
  if (DESCRIPTORS.test(dirname(target))) {
    return writeFile(path, bytes, { flag: 'a' });
  }
  if (!stats) {
    return putInPlace(target, [bytes]);
  }
  if (!stats.isFile()) {
    return writeFile(path, bytes);
  }
  // Replacing a file asks only for the folder's permission.
  await access(target, constants.W_OK);
  if (stats.nlink > 1) {
    return overwrite(target, bytes);
  }
  try {
    await putInPlace(target, [bytes]);
  } catch (error) {
    if (!IRREPLACEABLE.has(codeOf(error))) {
      throw error;
    }
    await overwrite(target, bytes);
  }
}

/** Unlike `realpath`, it follows a link to a file that is not there yet, and stops at a descriptor. */
async function follow(path: string, links = 0): Promise<{ target: string; stats: Stats | undefined }> {
  // Windows' pipes and devices lie in no folder.
  const folder = path.startsWith('\\\\.\\') ? dirname(path) : await realpath(dirname(path));
  const target = join(folder, basename(path));
  const stats = await lstat(target).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') {
      throw error;
    }
    return undefined;
  });
  return stats?.isSymbolicLink() && !DESCRIPTORS.test(folder) && links < MAX_LINKS
    ? follow(resolve(folder, await readlink(target)), links + 1)
    : { target, stats };
}

/** Grows the file first, so that a full disk shows before any of the old content is gone. */
async function overwrite(path: string, bytes: Buffer): Promise<void> {
  const file = await open(path, 'r+');
  const write = async (start: number, end: number): Promise<void> => {
    for (let at = start; at < end; ) {
      at += (await file.write(bytes, at, end - at, at)).bytesWritten;
    }
  };
  try {
    const { size } = await file.stat();
    await write(size, bytes.length).catch(async (error: unknown) => {
      await file.truncate(size);
      throw error;
    });
    await write(0, Math.min(size, bytes.length));
    await file.truncate(bytes.length);
  } finally {
    await file.close();
  }
}
