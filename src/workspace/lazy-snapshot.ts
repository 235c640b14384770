import { includesSorted } from '../base/collections';
import { withoutBom } from '../platform/decode-text';
import { paced, pacedEach } from '../platform/paced';
import { foldersAbove } from '../platform/paths';
import type { SkippedFile } from '../report/skip';
import { stampAt } from './file-stamp';
import type { Discovery, KnownSecrets } from './jobs';
import { readSource, toSource } from './read-source';
import { createMasker } from './secrets/masker';
import type { SecretScanner } from './secrets/scanner';
import type { SharedTexts } from './shared-texts';
import type { Masker, OnFileProgress, Snapshot, SnapshotOptions, SourceFile } from './snapshot-types';

/** What a snapshot needs of its workspace. */
export interface SnapshotSource {
  root: string;
  commit: string | null;
  options: SnapshotOptions;
  scanner: SecretScanner;
  texts: SharedTexts;
  isPrivate(path: string): boolean;
  /** Lists the files again, with those that git tracks. Undefined without git. */
  discoverTracked(): Promise<Discovery | undefined>;
  ignoredSecrets(): Promise<KnownSecrets[]>;
}

export class LazySnapshot implements Snapshot {
  readonly root: string;
  readonly commit: string | null;
  readonly paths: readonly string[];
  private readonly options: SnapshotOptions;
  private readonly skips: SkippedFile[];
  private readonly reads = new Map<string, SourceFile | undefined>();
  private readonly stamps = new Map<string, string | undefined>();
  /** Hashes by path. */
  private readonly recognised = new Map<string, string>();
  private masking: Promise<Masker> | undefined;
  private widened: Promise<Snapshot> | undefined;

  /** A local snapshot reads what it has in common with the `shared` one through that. */
  constructor(
    private readonly source: SnapshotSource,
    discovery: Pick<Discovery, 'paths' | 'skipped'>,
    private readonly shared?: LazySnapshot,
  ) {
    this.root = source.root;
    this.commit = source.commit;
    this.options = source.options;
    this.paths = discovery.paths;
    this.skips = [...discovery.skipped];
  }

  isPrivate(path: string): boolean {
    return !includesSorted((this.shared ?? this).paths, path) && this.source.isPrivate(path);
  }

  local(): Promise<Snapshot> {
    this.widened ??= this.shared ? Promise.resolve(this) : this.widen();
    return this.widened;
  }

  skipped(): SkippedFile[] {
    return this.skips.toSorted((a, b) => (a.file < b.file ? -1 : 1));
  }

  read(path: string): Promise<SourceFile | undefined> {
    return paced(() => this.readNow(path));
  }

  async readMany(paths: readonly string[], onProgress?: OnFileProgress): Promise<SourceFile[]> {
    const files: SourceFile[] = [];
    let done = 0;
    await pacedEach(paths, (path) => {
      const file = this.readUnlessCancelled(path);
      if (file) {
        files.push(file);
      }
      onProgress?.(++done, paths.length);
    });
    return files;
  }

  async hashes(paths: readonly string[]): Promise<Map<string, string>> {
    const hashes = new Map<string, string>();
    await pacedEach(paths, (path) => {
      const recognised = this.reads.has(path) ? undefined : this.recognised.get(path);
      const hash = recognised ?? this.readUnlessCancelled(path)?.hash;
      if (hash !== undefined) {
        hashes.set(path, hash);
      }
    });
    return hashes;
  }

  stamp(path: string): string | undefined {
    return this.underLimit(this.stamps.get(path));
  }

  recognise(path: string, { stamp, hash }: { stamp: string; hash: string }): boolean {
    if (this.reads.has(path)) {
      return this.stamp(path) === stamp;
    }
    if (this.recognised.has(path)) {
      return this.recognised.get(path) === hash;
    }
    const isOnDisk = !this.options.buffers?.has(path) && includesSorted(this.paths, path);
    if (!isOnDisk || this.underLimit(stampAt(`${this.root}/${path}`)) !== stamp) {
      return false;
    }
    this.recognised.set(path, hash);
    return true;
  }

  masker(onProgress?: OnFileProgress): Promise<Masker> {
    this.masking ??= this.buildMasker(onProgress);
    return this.masking;
  }

  async maskerFor(paths: readonly string[]): Promise<Masker> {
    const { staysLocal, signal } = this.options;
    if (!staysLocal || this.masking) {
      return this.masker();
    }
    const files = await this.readMany([...new Set(paths)].sort());
    const { scanned, skipped } = await this.source.scanner.scanSome(files, signal);
    // The whole search reports what could not be scanned.
    return skipped.length > 0
      ? this.masker()
      : createMasker(scanned, await this.source.ignoredSecrets(), signal);
  }

  private async widen(): Promise<Snapshot> {
    const found = await this.source.discoverTracked();
    const hidden = new Set(this.skips.filter(({ reason }) => reason === 'ignored').map(({ file }) => file));
    const wasHidden = (path: string): boolean =>
      [...foldersAbove(path), path].some((part) => hidden.has(part));
    const added = found?.paths.filter((path) => !includesSorted(this.paths, path) && wasHidden(path)) ?? [];
    const listed = new Set(this.skips.map(({ file }) => file));
    this.skips.push(
      ...(found?.skipped.filter(({ file, reason }) => reason === 'missing' && !listed.has(file)) ?? []),
    );
    return found && added.length > 0
      ? new LazySnapshot(
          this.source,
          { paths: [...this.paths, ...added].sort(), skipped: found.skipped },
          this,
        )
      : this;
  }

  /** The size limit is part of a stamp, since it decides whether the file is read at all. */
  private underLimit(stamp: string | undefined): string | undefined {
    return stamp && `${stamp} ${this.options.maxFileBytes}`;
  }

  /** Files that are already read stay available after a cancel, for the report of finished work. */
  private readUnlessCancelled(path: string): SourceFile | undefined {
    if (!this.reads.has(path)) {
      this.options.signal?.throwIfAborted();
    }
    return this.readNow(path);
  }

  private readNow(path: string): SourceFile | undefined {
    if (!this.reads.has(path) && includesSorted(this.paths, path)) {
      this.reads.set(path, this.load(path));
    }
    return this.reads.get(path);
  }

  private load(path: string): SourceFile | undefined {
    const common = this.shared?.readNow(path);
    if (common) {
      this.stamps.set(path, this.shared?.stamps.get(path));
      return common;
    }
    const { buffers, maxFileBytes } = this.options;
    const unsaved = buffers?.get(path);
    const result =
      unsaved === undefined ? this.fromDisk(path) : toSource(path, withoutBom(unsaved), maxFileBytes);
    if ('reason' in result) {
      this.skips.push(result);
      return undefined;
    }
    return this.source.texts.share(result);
  }

  private fromDisk(path: string): SourceFile | SkippedFile {
    const { result, stamp } = readSource(this.root, path, this.options.maxFileBytes);
    if ('reason' in result) {
      return result;
    }
    if ((this.recognised.get(path) ?? result.hash) !== result.hash) {
      return { file: path, reason: 'unreadable', detail: 'It changed during the analysis' };
    }
    this.stamps.set(path, stamp);
    return result;
  }

  private async buildMasker(onProgress?: OnFileProgress): Promise<Masker> {
    const { signal } = this.options;
    const total = this.paths.length;
    // Reading and scanning each count for half a file.
    const files = await this.readMany(this.paths, (read) => onProgress?.(Math.floor(read / 2), total));
    const { scanned, skipped } = await this.source.scanner.scan(files, signal, (left) =>
      onProgress?.(total - Math.ceil(left / 2), total),
    );
    this.skips.push(...skipped);
    return createMasker(scanned, await this.source.ignoredSecrets(), signal);
  }
}
