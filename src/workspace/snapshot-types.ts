import type { MaskedText } from '../report/masked';
import type { SkippedFile } from '../report/skip';
import type { Secret } from './secrets/secret';

export interface SourceFile {
  /** Relative to the root, with `/`. */
  readonly path: string;
  /** Decoded, without a BOM, line endings as they are. Not masked: for parsing only. */
  readonly text: string;
  /** Of the text with `\n` line endings, so a file and its unchanged editor buffer agree. */
  readonly hash: string;
}

export interface SnapshotOptions {
  /** Globs, relative to the root. One without a `/` matches at any depth, as in `.gitignore`. */
  exclude: readonly string[];
  maxFileBytes: number;
  /** Unsaved text by relative path. It wins over the disk, under the same ignore rules. */
  buffers?: ReadonlyMap<string, string>;
  /** Files that only `local()` holds, with these texts, whatever would have them skipped. */
  localTexts?: ReadonlyMap<string, string>;
  /** False in Restricted Mode: git is not started. */
  mayStartProcesses: boolean;
  /** True if no model or agent will get anything that is made from the snapshot. */
  staysLocal?: boolean;
  signal?: AbortSignal;
}

export type OnFileProgress = (done: number, total: number) => void;

/** One root at one moment. A file is read at most once, so every stage sees the same text. */
export interface Snapshot {
  /** Absolute. */
  readonly root: string;
  readonly commit: string | null;
  /** Sorted. A path can still be skipped when it is read, for instance as binary. */
  readonly paths: readonly string[];
  /** Everything skipped so far, by discovery or by a read. */
  skipped(): SkippedFile[];
  /** Whether the user keeps this path from models. It need not exist, and may lead out of the root. */
  isPrivate(path: string): boolean;
  /**
   * The same moment, with the ignored files that git tracks. It is for the rules: nothing that is made from it may
   * reach a model or an agent. It is this snapshot if git has nothing to add.
   */
  local(): Promise<Snapshot>;
  /** Undefined if the path is not in `paths`, or turns out to be skipped. */
  read(path: string): Promise<SourceFile | undefined>;
  /** The readable ones among `paths`, in order. */
  readMany(paths: readonly string[], onProgress?: OnFileProgress): Promise<SourceFile[]>;
  /**
   * The hashes of the readable ones among `paths`, in order. A file that is as an earlier run saw it costs one `stat`
   * in place of a read. Should it change before it is read, it is skipped as unreadable, so that all stages agree.
   */
  hashes(paths: readonly string[]): Promise<Map<string, string>>;
  /** For a file that was read or hashed. Undefined where only the text can tell: it is unsaved or just written. */
  stamp(path: string): string | undefined;
  /** Finds the secrets of every file that is new or has changed, in the worker pool. */
  masker(onProgress?: OnFileProgress): Promise<Masker>;
  /** For a report that quotes only `paths`. If the snapshot stays local, no other file is searched for secrets. */
  maskerFor(paths: readonly string[]): Promise<Masker>;
}

/** Masks with everything known about a snapshot: a secret found in one file is hidden in all. */
export interface Masker {
  /** Every readable file, sorted. */
  readonly paths: readonly string[];
  /** Those in which a secret was found. Others may repeat its value. Asking for these reads no file. */
  readonly holders: readonly string[];
  has(path: string): boolean;
  /** The whole file, with the same length and line breaks. Undefined unless the path is in `paths`. */
  file(path: string): MaskedText | undefined;
  secretsIn(path: string): readonly Secret[];
  /** Masks these values too from now on, in every file and text. Another scanner has taken them for secrets. */
  hide(values: readonly string[]): void;
  /** For a text that has had its own search: also masks the values that were found elsewhere. */
  withoutKnown(text: MaskedText): MaskedText;
  /** For text that is no file: a question, a path, an answer, an error message. */
  text(text: string): MaskedText;
}
