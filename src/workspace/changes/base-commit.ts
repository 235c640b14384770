// The commit that a snapshot is compared with.
import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { groupBy } from '../../base/collections';
import { codeOf } from '../../base/errors';
import type { GitOptions } from '../git';
import { pathOnDisk } from '../masked-names';
import type { Snapshot } from '../snapshot-types';
import { readBlobs } from './blobs';
import { type GitIndex, type Listing, listAgainst } from './listings';

/** A larger file is taken to differ if its time stamp does. */
const MAX_COMPARED_BYTES = 64 * 2 ** 20;

export class BaseCommit {
  private constructor(
    private readonly root: string,
    readonly listing: Listing,
    private readonly options: GitOptions & { maxFileBytes: number },
  ) {}

  static async of(
    snapshot: Snapshot,
    commit: string,
    options: BaseCommit['options'],
    index?: GitIndex,
  ): Promise<BaseCommit> {
    const listing = await listAgainst(snapshot.root, commit, options, index);
    return new BaseCommit(snapshot.root, inSnapshotSpelling(listing, snapshot), options);
  }

  withLimit(maxFileBytes: number): BaseCommit {
    return new BaseCommit(this.root, this.listing, { ...this.options, maxFileBytes });
  }

  /** Not masked. Leaves out what the commit lacks, and what is binary or far over the size limit. */
  async texts(
    paths: readonly string[],
    maxFileBytes = this.options.maxFileBytes,
  ): Promise<Map<string, string>> {
    const { base, owners } = this.listing;
    const blobs = new Map<string, string>();
    const ids = paths.flatMap((path) => base.get(path) ?? []);
    for (const [folder, own] of groupBy(ids, (id) => owners.get(id) ?? this.root)) {
      for (const [id, text] of await readBlobs(folder, own, maxFileBytes, this.options)) {
        blobs.set(id, text);
      }
    }
    return new Map(
      paths.flatMap((path) => {
        const text = blobs.get(base.get(path) ?? '');
        return text === undefined ? [] : [[path, text] as const];
      }),
    );
  }

  /** What to put in place of the disk's files to see the index. An empty text stands for no file. */
  async stagedTexts(maxFileBytes: number): Promise<Map<string, string>> {
    const { staged, touched, onDisk, removed, base } = this.listing;
    const paths = staged ? [...new Set([...onDisk, ...staged.keys(), ...removed])] : [];
    const idOf = (path: string): string | undefined =>
      touched.has(path) ? staged?.get(path) : base.get(path);
    const blobs = await readBlobs(
      this.root,
      paths.flatMap((path) => idOf(path) ?? []),
      maxFileBytes,
      this.options,
    );
    return new Map(
      paths.flatMap((path) => {
        const id = idOf(path);
        const text = id === undefined ? '' : blobs.get(id);
        return text === undefined ? [] : [[path, text] as const];
      }),
    );
  }

  /** For a file that git lists as touched, which a new time stamp is enough for. Blocks. */
  differs(path: string): boolean {
    const id = this.listing.base.get(path);
    const file = pathOnDisk(this.root, path);
    const stats =
      id === undefined || this.listing.staged ? undefined : lstatSync(file, { throwIfNoEntry: false });
    if (!id || !stats?.isFile() || stats.size > MAX_COMPARED_BYTES) {
      return true;
    }
    let bytes: Buffer;
    try {
      bytes = readFileSync(file);
    } catch (error) {
      if (codeOf(error) === undefined) {
        throw error;
      }
      // The report lists it as unreadable.
      return true;
    }
    const idOf = (content: Buffer): string =>
      createHash(id.length > 40 ? 'sha256' : 'sha1')
        .update(`blob ${content.length}\0`)
        .update(content)
        .digest('hex');
    return (
      idOf(bytes) !== id &&
      idOf(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) !== id
    );
  }
}

/** On macOS, git composes the accents that the file system may keep apart. */
function inSnapshotSpelling(listing: Listing, { paths }: Snapshot): Listing {
  const exact = new Set(paths);
  const composed = new Map(paths.map((path) => [path.normalize(), path]));
  const spell = (path: string): string => (exact.has(path) ? path : (composed.get(path) ?? path));
  return {
    ...listing,
    base: new Map([...listing.base].map(([path, id]) => [spell(path), id])),
    touched: new Set([...listing.touched].map(spell)),
  };
}
