import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { codeOf, messageOf } from '../base/errors';
import { formatCount } from '../base/format';
import { decodeText, NOT_TEXT_CAUSE } from '../platform/decode-text';
import type { SkippedFile } from '../report/skip';
import { stampOf } from './file-stamp';
import { languageOf } from './languages';
import { pathOnDisk } from './masked-names';
import { looksGenerated } from './roles/generated';
import type { SourceFile } from './snapshot-types';
import { hashText, withUnixLineEnds } from './text';

// The path may have become a link or a pipe since it was listed. Windows has neither flag.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

interface Bytes {
  bytes: Buffer;
  stamp?: string;
}

export interface DiskRead {
  result: SourceFile | SkippedFile;
  stamp?: string;
  /** Also of a file that is skipped for its content. */
  text?: string | undefined;
}

/** Blocks, since for source files that costs a fraction of the asynchronous calls. Callers pace it. */
export function readSource(root: string, path: string, maxBytes: number): DiskRead {
  let read: Bytes | SkippedFile;
  try {
    read = readBytes(root, path, maxBytes);
  } catch (error) {
    read = { file: path, reason: 'unreadable', detail: codeOf(error) ?? messageOf(error) };
  }
  if ('reason' in read) {
    return { result: read };
  }
  const text = decodeText(read.bytes);
  const result: DiskRead['result'] = text === undefined ? notText(path) : toSource(path, text, maxBytes);
  return { result, stamp: read.stamp, text };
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
  return sourceOf(path, text, unixText);
}

export function sourceOf(path: string, text: string, unixText = withUnixLineEnds(text)): SourceFile {
  return { path, text, hash: hashText(unixText) };
}

/** Blocks. Undefined if it is too large, is no text, or cannot be read. A mark or a tool's style does not count. */
export function readWhatever(root: string, path: string, maxBytes: number): string | undefined {
  const { result, text } = readSource(root, path, maxBytes);
  return 'reason' in result && result.reason !== 'generated' ? undefined : text;
}

function readBytes(root: string, path: string, maxBytes: number): Bytes | SkippedFile {
  const descriptor = openSync(pathOnDisk(root, path), OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      return { file: path, reason: 'not-a-file' };
    }
    // At worst one measured byte takes four on disk: a CRLF in UTF-16. Then there is the BOM.
    if (stats.size > 4 * maxBytes + 3) {
      return oversized(path, maxBytes);
    }
    // Stamped first: a write during the read then changes the stamp.
    return { stamp: stampOf(stats), bytes: readFileSync(descriptor) };
  } finally {
    closeSync(descriptor);
  }
}

/** Code or configuration that cannot be read is a gap, and must not pass for a picture. */
function notText(path: string): SkippedFile {
  const { kind } = languageOf(path);
  return kind === 'code' || kind === 'config'
    ? { file: path, reason: 'unreadable', detail: `Save it as UTF-8: ${NOT_TEXT_CAUSE}` }
    : { file: path, reason: 'binary' };
}

function oversized(path: string, maxBytes: number): SkippedFile {
  const detail = `Over ${formatCount(maxBytes)} bytes (the maxFileBytes setting)`;
  return { file: path, reason: 'oversized', detail };
}
