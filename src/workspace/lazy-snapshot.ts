import { includesSorted } from '../base/collections';
import { withoutBom } from '../platform/decode-text';
import { paced, pacedEach } from '../platform/paced';
import { foldersAbove } from '../platform/paths';
import type { SkippedFile } from '../report/skip';
import type { FileRecords } from './file-records';
import { stampAt } from './file-stamp';
import type { Discovery, KnownSecrets } from './jobs';
import { type DiskRead, readSource, sourceOf, toSource } from './read-source';
import type { Maskers } from './secrets/masker';
import type { Scans, SecretScanner } from './secrets/scanner';
import type { SharedTexts } from './shared-texts';
import type { Masker, OnFileProgress, Snapshot, SnapshotOptions, SourceFile } from './snapshot-types';

/** What a snapshot needs of its workspace. */
export interface SnapshotSource {
  root: string;
  commit: string | null;
  options: SnapshotOptions;
  scanner: SecretScanner;
  maskers: Maskers;
  records: FileRecords;
  texts: SharedTexts;
  isPrivate(path: string): boolean;
  /** Lists the files again, with those that git tracks. Undefined if git has nothing to add. */
  discoverTracked(): Promise<Discovery | undefined>;
  ignoredSecrets(): Promise<KnownSecrets[]>;
}

export class LazySnapshot implements Snapshot {
  readonly root: string;
  readonly commit: string | null;
  readonly paths: readonly string[];
  private readonly options: SnapshotOptions;
  private readonly discovered: readonly SkippedFile[];
  private readonly skips: SkippedFile[];
  private readonly reads = new Map<string, SourceFile | undefined>();
  private readonly stamps = new Map<string, string | undefined>();
  /** The hashes of files that were told by their stamps. */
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
    this.discovered = discovery.skipped;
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

  async hashes(paths: readonly string[], onProgress?: OnFileProgress): Promise<Map<string, string>> {
    const hashes = new Map<string, string>();
    let done = 0;
    await pacedEach(paths, (path) => {
      const hash = this.hashOf(path);
      if (hash !== undefined) {
        hashes.set(path, hash);
      }
      onProgress?.(++done, paths.length);
    });
    return hashes;
  }

  stamp(path: string): string | undefined {
    return this.stamps.get(path);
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
    const hashes = await this.hashes([...new Set(paths)].sort());
    const { scans, skipped } = await this.source.scanner.scan(this, hashes, { signal });
    // The whole search reports what could not be scanned.
    return skipped.length > 0 ? this.masker() : this.maskerWith(scans);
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
    const given = new Set(this.options.localTexts?.keys());
    if (added.length + given.size === 0) {
      return this;
    }
    const paths = [...new Set([...this.paths, ...added, ...given])].sort();
    const skipped = (found?.skipped ?? this.discovered).filter(({ file }) => !given.has(file));
    return new LazySnapshot(this.source, { paths, skipped }, this);
  }

  private localText(path: string): string | undefined {
    return this.shared && this.options.localTexts?.get(path);
  }

  /** The size limit is part of a stamp, since it decides whether the file is read at all. */
  private underLimit(stamp: string | undefined): string | undefined {
    return stamp && `${stamp} ${this.options.maxFileBytes}`;
  }

  private stampNow(path: string): string | undefined {
    return this.underLimit(stampAt(`${this.root}/${path}`));
  }

  private hashOf(path: string): string | undefined {
    if (!this.reads.has(path) && !this.recognised.has(path) && this.localText(path) === undefined) {
      this.options.signal?.throwIfAborted();
      this.recall(path);
    }
    return this.reads.has(path)
      ? this.reads.get(path)?.hash
      : (this.recognised.get(path) ?? this.readNow(path)?.hash);
  }

  /** Takes what an earlier read showed, if the file is still the same. */
  private recall(path: string): void {
    const common = this.shared?.hashOf(path);
    if (common !== undefined) {
      this.recognised.set(path, common);
      this.stamps.set(path, this.shared?.stamp(path));
      return;
    }
    const { stamp, hash, skip } = this.source.records.get(path) ?? {};
    const isOnDisk = !this.options.buffers?.has(path) && includesSorted(this.paths, path);
    if (!isOnDisk || !(hash ?? skip) || stamp === undefined || stamp !== this.stampNow(path)) {
      return;
    }
    if (skip) {
      this.skips.push(skip);
      this.reads.set(path, undefined);
    } else if (hash) {
      this.recognised.set(path, hash);
      this.stamps.set(path, stamp);
    }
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
    const given = this.localText(path);
    if (given !== undefined) {
      return sourceOf(path, given);
    }
    const common = this.shared?.readNow(path);
    if (common) {
      this.stamps.set(path, this.shared?.stamps.get(path));
      return common;
    }
    const { buffers, maxFileBytes } = this.options;
    const { records, texts } = this.source;
    const unsaved = buffers?.get(path);
    const { result, stamp } =
      unsaved === undefined
        ? this.fromDisk(path)
        : { result: toSource(path, withoutBom(unsaved), maxFileBytes) };
    records.noteRead(result, stamp);
    if ('reason' in result) {
      this.skips.push(result);
      return undefined;
    }
    if ((this.recognised.get(path) ?? result.hash) !== result.hash) {
      this.skips.push({ file: path, reason: 'unreadable', detail: 'It changed during the analysis' });
      return undefined;
    }
    this.stamps.set(path, stamp);
    return texts.share(result, stamp);
  }

  private fromDisk(path: string): DiskRead {
    const held = this.source.texts.unchanged(path, () => this.stamps.get(path) ?? this.stampNow(path));
    if (held) {
      return { result: held.file, stamp: held.stamp };
    }
    const { result, stamp } = readSource(this.root, path, this.options.maxFileBytes);
    return { result, stamp: this.underLimit(stamp) };
  }

  private async buildMasker(onProgress?: OnFileProgress): Promise<Masker> {
    const { signal, staysLocal } = this.options;
    const total = this.paths.length;
    // Reading and scanning each count for half a file.
    const onRead = (read: number): void => onProgress?.(Math.floor(read / 2), total);
    // A model may ask for any file, and minutes from now. By then the user will have edited some.
    if (!staysLocal) {
      await this.readMany(this.paths, onRead);
    }
    const hashes = await this.hashes(this.paths, staysLocal ? onRead : undefined);
    const { scans, skipped } = await this.source.scanner.scan(this, hashes, {
      signal,
      onProgress: (left) => onProgress?.(total - Math.ceil(left / 2), total),
    });
    this.skips.push(...skipped);
    const masker = await this.maskerWith(scans);
    if (!staysLocal) {
      // Its tools go through all files at once, which must not hold up the editor.
      await pacedEach(masker.paths, (path) => masker.file(path), signal);
    }
    return masker;
  }

  private async maskerWith(scans: Scans): Promise<Masker> {
    const ignored = await this.source.ignoredSecrets();
    return this.source.maskers.create({ scans, ignored, read: (path) => this.readNow(path) });
  }
}
