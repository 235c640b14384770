import type { SkippedFile } from '../report/skip';
import type { Discovery } from './jobs';
import { inLanes, paced } from './paced';
import { readSource, toSource } from './read-source';
import { createMasker } from './secrets/masker';
import type { SecretScanner } from './secrets/scanner';
import type { Masker, OnFileProgress, Snapshot, SnapshotOptions, SourceFile } from './snapshot-types';
import { includesSorted } from './sorted';
import { withoutBom } from './text';

const OPEN_FILES = 16;

export class LazySnapshot implements Snapshot {
  readonly paths: readonly string[];
  private readonly skips: SkippedFile[];
  private readonly reads = new Map<string, Promise<SourceFile | undefined>>();
  private masking: Promise<Masker> | undefined;

  constructor(
    readonly root: string,
    readonly commit: string | null,
    discovery: Discovery,
    private readonly options: SnapshotOptions,
    private readonly scanner: SecretScanner,
  ) {
    this.paths = discovery.paths;
    this.skips = discovery.skipped;
  }

  skipped(): SkippedFile[] {
    return this.skips.toSorted((a, b) => (a.file < b.file ? -1 : 1));
  }

  async read(path: string): Promise<SourceFile | undefined> {
    let read = this.reads.get(path);
    if (!read && includesSorted(this.paths, path)) {
      read = this.load(path);
      this.reads.set(path, read);
    }
    return read;
  }

  async readMany(paths: readonly string[], onProgress?: OnFileProgress): Promise<SourceFile[]> {
    const files: (SourceFile | undefined)[] = [];
    let done = 0;
    await inLanes(paths, OPEN_FILES, async (path, index) => {
      // Files that are already read stay available after a cancel, for the report of finished work.
      if (!this.reads.has(path)) {
        this.options.signal?.throwIfAborted();
      }
      files[index] = await this.read(path);
      await paced(() => onProgress?.(++done, paths.length));
    });
    return files.filter((file) => file !== undefined);
  }

  masker(onProgress?: OnFileProgress): Promise<Masker> {
    this.masking ??= this.buildMasker(onProgress);
    return this.masking;
  }

  private async load(path: string): Promise<SourceFile | undefined> {
    const { buffers, maxFileBytes } = this.options;
    const unsaved = buffers?.get(path);
    const result =
      unsaved === undefined
        ? await readSource(this.root, path, maxFileBytes)
        : await paced(() => toSource(path, withoutBom(unsaved), maxFileBytes));
    if ('reason' in result) {
      this.skips.push(result);
      return undefined;
    }
    return result;
  }

  private async buildMasker(onProgress?: OnFileProgress): Promise<Masker> {
    const { signal } = this.options;
    const total = this.paths.length;
    // Reading and scanning each count for half a file.
    const files = await this.readMany(this.paths, (read) => onProgress?.(Math.floor(read / 2), total));
    const { scanned, skipped } = await this.scanner.scan(files, signal, (left) =>
      onProgress?.(total - Math.ceil(left / 2), total),
    );
    this.skips.push(...skipped);
    return createMasker(scanned, signal);
  }
}
