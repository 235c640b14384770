import * as z from 'zod';
import { oneAtATime } from '../../base/async';
import { includesSorted } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { countLines } from '../../base/text';
import { pacedEach } from '../../platform/paced';
import type { SkippedFile } from '../../report/skip';
import type { OnFileProgress, Snapshot } from '../../workspace/snapshot-types';
import type { Languages } from '../language';
import type { FactCache, FactEntry } from './fact-cache';
import { factsFromJson } from './fact-json';
import type { FactKind, FileFacts } from './file-facts';
import type { Extracted } from './index-job';
import type { Indexed, IndexedFile, IndexQuery, SnapshotIndex } from './index-types';
import { type ParseOptions, type ParseOrder, parseFiles } from './parse-files';

type KnownFile = IndexedFile<never> & Partial<FileFacts>;

/** Lives as long as the cache holds the entry, so a later snapshot decodes only what has changed. */
const decoded = new WeakMap<FactEntry, FileFacts[FactKind]>();

/** The index of one snapshot. It takes what it can from the cache, and has the rest parsed. */
export class LazyIndex implements Omit<SnapshotIndex, 'importGraph'> {
  private readonly known = new Map<string, KnownFile>();
  private readonly unfinished = new Map<string, SkippedFile>();
  /** Files that only their text shows to be in no language. */
  private readonly withoutCode = new Set<string>();
  private readonly inTurn = oneAtATime();
  private skimmer: LazyIndex | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly languages: Languages,
    private readonly cache: FactCache,
    private readonly parsing: Omit<ParseOptions, 'onResult'>,
  ) {}

  facts<Kind extends FactKind>(kinds: readonly Kind[], query: IndexQuery = {}): Promise<Indexed<Kind>> {
    // One after the other, so that two who ask at once do not both parse a file.
    return this.inTurn(() => this.answer(kinds, query));
  }

  skimImports(onProgress?: OnFileProgress): Promise<Indexed<'imports'>> {
    this.skimmer ??= new LazyIndex(this.snapshot, this.languages, this.cache, {
      ...this.parsing,
      skim: true,
    });
    return this.skimmer.facts(['imports'], { onProgress });
  }

  private async answer<Kind extends FactKind>(
    kinds: readonly Kind[],
    query: IndexQuery,
  ): Promise<Indexed<Kind>> {
    const asked = query.paths ? [...new Set(query.paths)].sort() : this.snapshot.paths;
    const paths = asked.filter((path) => this.languages.mayParse(path) && !this.withoutCode.has(path));
    const missing = paths.filter((path) => !has(this.known.get(path), kinds) && !this.unfinished.has(path));
    for (const kind of kinds) {
      await this.cache.load(kind, query.paths && missing);
    }
    if (missing.length > 0) {
      await this.load(missing, kinds, (left) => query.onProgress?.(paths.length - left, paths.length));
    }
    const files = new Map<string, IndexedFile<Kind>>();
    const unfinished: SkippedFile[] = [];
    for (const path of paths) {
      const file = this.known.get(path);
      const skip = this.unfinished.get(path);
      if (has(file, kinds)) {
        files.set(path, file);
      } else if (skip) {
        unfinished.push(skip);
      }
    }
    return { files, unfinished };
  }

  private async load(
    paths: string[],
    kinds: readonly FactKind[],
    onProgress: (left: number) => void,
  ): Promise<void> {
    this.parsing.signal.throwIfAborted();
    onProgress(paths.length);
    const lacking = new Map<string, FactKind[]>();
    await pacedEach(
      await this.snapshot.hashes(paths),
      ([path, hash]) => {
        const unknown = kinds.filter((kind) => !this.takeStored(kind, path, hash));
        if (unknown.length > 0) {
          lacking.set(path, unknown);
        }
      },
      this.parsing.signal,
    );
    const orders: ParseOrder[] = [];
    await pacedEach(await this.snapshot.readMany([...lacking.keys()]), (file) => {
      const language = this.languages.of(file.path, file.text);
      if (language) {
        orders.push({ file, language, kinds: lacking.get(file.path) ?? [] });
      } else {
        this.withoutCode.add(file.path);
      }
    });
    let left = orders.length;
    onProgress(left);
    try {
      await parseFiles(orders, {
        ...this.parsing,
        onResult: async (order, result) => {
          await this.takeFromParser(order, result);
          onProgress(--left);
        },
      });
    } finally {
      // Also after a cancel, so that the next run goes on from here.
      this.cache.save((path) => includesSorted(this.snapshot.paths, path));
    }
  }

  /** Whatever ran before, a skim gets the same answer: a whole reading serves it only if that met no error. */
  private stored(kind: FactKind, path: string): FactEntry | undefined {
    const entry = this.cache.get(kind, path);
    const fits = this.parsing.skim
      ? entry?.head !== undefined || !entry?.hasErrors
      : entry?.head !== 'enough';
    return fits ? entry : undefined;
  }

  private takeStored(kind: FactKind, path: string, hash: string): boolean {
    const entry = this.stored(kind, path);
    return entry?.hash === hash && this.tryToLearn(kind, entry);
  }

  private async takeFromParser({ file, language, kinds }: ParseOrder, result: Extracted): Promise<void> {
    const { path, hash, text } = file;
    if ('unfinished' in result) {
      this.unfinished.set(path, { file: path, reason: 'deadline', detail: result.unfinished });
      return;
    }
    const shared = {
      path,
      hash,
      language: this.languages.of(path) ? undefined : language.name,
      lines: countLines(text),
      hasErrors: result.hasErrors,
      head: result.head,
    };
    await pacedEach(kinds.entries(), ([index, kind]) => {
      const entry = { ...shared, json: result.facts[index] ?? '' };
      this.learn(kind, entry);
      this.cache.set(kind, entry);
    });
  }

  private tryToLearn(kind: FactKind, entry: FactEntry): boolean {
    try {
      this.learn(kind, entry);
      return true;
    } catch (error) {
      const cause = error instanceof z.ZodError ? 'its content is not as expected' : messageOf(error);
      this.cache.warnOnce('entry', `Some files are parsed again. The code index is damaged: ${cause}.`);
      return false;
    }
  }

  private learn(kind: FactKind, entry: FactEntry): void {
    const facts = decoded.get(entry) ?? factsFromJson(kind, entry.json);
    decoded.set(entry, facts);
    const { path, hash, lines, hasErrors } = entry;
    const language = this.languages.of(path) ?? this.languages.named(entry.language ?? '');
    if (!language) {
      throw new Error(`${path} is in no known language`);
    }
    this.known.set(path, { ...this.known.get(path), path, hash, language, lines, hasErrors, [kind]: facts });
  }
}

function has<Kind extends FactKind>(
  file: KnownFile | undefined,
  kinds: readonly Kind[],
): file is KnownFile & IndexedFile<Kind> {
  return file !== undefined && kinds.every((kind) => kind in file);
}
