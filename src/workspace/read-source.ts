import { constants, open } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../report/errors';
import type { SkippedFile } from '../report/skip';
import { looksGenerated } from './discovery/file-kinds';
import { paced } from './paced';
import type { SourceFile } from './snapshot-types';
import { decodeText, hashText, withUnixLineEnds } from './text';

// The path may have become a link or a pipe since it was listed. Windows has neither flag.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

export async function readSource(
  root: string,
  path: string,
  maxBytes: number,
): Promise<SourceFile | SkippedFile> {
  const bytes = await readBytes(root, path, maxBytes).catch(
    (error: unknown): SkippedFile => ({
      file: path,
      reason: 'unreadable',
      detail: codeOf(error) ?? messageOf(error),
    }),
  );
  if ('reason' in bytes) {
    return bytes;
  }
  const text = await paced(() => decodeText(bytes));
  return text === undefined ? { file: path, reason: 'binary' } : paced(() => toSource(path, text, maxBytes));
}

/** Size is measured as UTF-8 with `\n` line endings, so it does not depend on how a file is saved. */
export function toSource(path: string, text: string, maxBytes: number): SourceFile | SkippedFile {
  const unixText = withUnixLineEnds(text);
  if (Buffer.byteLength(unixText) > maxBytes) {
    return oversized(path, maxBytes);
  }
  if (looksGenerated(path, unixText)) {
    return { file: path, reason: 'generated' };
  }
  return { path, text, hash: hashText(unixText) };
}

async function readBytes(root: string, path: string, maxBytes: number): Promise<Buffer | SkippedFile> {
  const handle = await open(join(root, path), OPEN_FLAGS);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) {
      return { file: path, reason: 'not-a-file' };
    }
    // At worst one measured byte takes four on disk: a CRLF in UTF-16. Then there is the BOM.
    return stats.size > 4 * maxBytes + 3 ? oversized(path, maxBytes) : await handle.readFile();
  } finally {
    await handle.close();
  }
}

function oversized(path: string, maxBytes: number): SkippedFile {
  const detail = `Over ${maxBytes.toLocaleString('en-US')} bytes (the maxFileBytes setting)`;
  return { file: path, reason: 'oversized', detail };
}
