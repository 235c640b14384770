import { InputError } from '../../base/errors';
import { decodeText } from '../../platform/decode-text';
import { paced } from '../../platform/paced';
import { type GitOptions, gitOutput } from '../git';

const BATCH_BYTES = 16 * 1024 * 1024;

interface Blob {
  id: string;
  size: number;
}

/** The texts of git objects by id, decoded like files. Binary and far oversized ones are left out. */
export async function readBlobs(
  root: string,
  ids: Iterable<string>,
  maxFileBytes: number,
  options: GitOptions,
): Promise<Map<string, string>> {
  const blobs = await sizesOf(root, [...new Set(ids)], options);
  const texts = new Map<string, string>();
  // The limit is for UTF-8, and at worst one such byte takes four in a file.
  for (const batch of batchesOf(blobs.filter(({ size }) => size <= 4 * maxFileBytes + 3))) {
    const input = batch.map(({ id }) => `${id}\n`).join('');
    const output = await gitOutput(root, ['cat-file', '--batch'], options, { input, encoding: 'latin1' });
    let position = 0;
    for (const { id, size } of batch) {
      const start = output.indexOf('\n', position) + 1;
      const text = await paced(() => decodeText(Buffer.from(output.slice(start, start + size), 'latin1')));
      if (text !== undefined) {
        texts.set(id, text);
      }
      position = start + size + 1;
    }
  }
  return texts;
}

async function sizesOf(root: string, ids: readonly string[], options: GitOptions): Promise<Blob[]> {
  if (ids.length === 0) {
    return [];
  }
  const input = ids.map((id) => `${id}\n`).join('');
  const lines = (await gitOutput(root, ['cat-file', '--batch-check'], options, { input })).trim().split('\n');
  return lines.map((line) => {
    const [id = '', type, size] = line.split(' ');
    if (type !== 'blob') {
      throw new InputError(`This clone lacks an earlier version of a file (${id}). Use a full clone.`);
    }
    return { id, size: Number(size) };
  });
}

function batchesOf(blobs: readonly Blob[]): Blob[][] {
  const batches: Blob[][] = [];
  let bytes = 0;
  for (const blob of blobs) {
    const last = batches.at(-1);
    bytes += blob.size;
    if (last && bytes <= BATCH_BYTES) {
      last.push(blob);
    } else {
      batches.push([blob]);
      bytes = blob.size;
    }
  }
  return batches;
}
