import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs';
import * as z from 'zod';
import { codeOf, messageOf } from '../base/errors';
import { FileFault } from '../base/file-fault';
import { decodeText, NOT_TEXT_CAUSE } from '../platform/decode-text';
import { isInside } from '../platform/paths';
import { pathOnDisk } from './masked-names';
import type { Snapshot } from './snapshot-types';

const MAX_MEBIBYTES = 256;
// Without it, opening a named pipe would wait for ever. Windows has no such flag.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/**
 * The way to what tools wrote: lockfiles, coverage reports and installed packages' metadata. Their text
 * stays on this machine. It is plain data, so that a worker can be given it.
 */
export interface LocalFiles {
  root: string;
  /** The snapshot's files. */
  sources: readonly string[];
  /** Files, and folders with a trailing `/`, that were left out as ignored, generated or vendored. */
  passedOver: readonly string[];
  buffers: ReadonlyMap<string, string>;
}

export const localFilesSchema: z.ZodType<LocalFiles> = z.object({
  root: z.string(),
  sources: z.array(z.string()).readonly(),
  passedOver: z.array(z.string()).readonly(),
  buffers: z.map(z.string(), z.string()).readonly(),
});

export function localFilesOf(
  snapshot: Snapshot,
  buffers: ReadonlyMap<string, string> = new Map(),
): LocalFiles {
  const passedOver = snapshot
    .skipped()
    .filter(({ reason }) => reason === 'ignored' || reason === 'generated' || reason === 'vendored')
    .map(({ file }) => file);
  return { root: snapshot.root, sources: snapshot.paths, passedOver, buffers };
}

/** Undefined if there is no such file. A link may not leave the root. Blocks, so call it in a worker. */
export function readLocal({ root, buffers }: LocalFiles, path: string): string | undefined {
  const unsaved = buffers.get(path);
  if (unsaved !== undefined) {
    return unsaved;
  }
  return unlessMissing(() => {
    const target = realpathSync.native(pathOnDisk(root, path));
    if (!isInside(realpathSync.native(root), target)) {
      throw new FileFault('it lies outside the folder');
    }
    return readText(target);
  });
}

/** The same for a file that the user named, which may lie anywhere. */
export function readNamed(absolutePath: string): string | undefined {
  return unlessMissing(() => readText(absolutePath));
}

function unlessMissing(read: () => string): string | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      return undefined;
    }
    throw error instanceof FileFault
      ? error
      : new FileFault(`it cannot be read (${codeOf(error) ?? messageOf(error)})`);
  }
}

function readText(path: string): string {
  const descriptor = openSync(path, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      throw new FileFault('it is not a regular file');
    }
    if (stats.size > MAX_MEBIBYTES * 1024 * 1024) {
      throw new FileFault(`it is larger than ${MAX_MEBIBYTES} MiB, which is the limit`);
    }
    const text = decodeText(readFileSync(descriptor));
    if (text === undefined) {
      throw new FileFault(NOT_TEXT_CAUSE);
    }
    return text;
  } finally {
    closeSync(descriptor);
  }
}
