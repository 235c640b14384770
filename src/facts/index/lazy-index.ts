import * as z from 'zod';
import { messageOf } from '../../report/errors';
import type { SkippedFile } from '../../report/skip';
import { paced } from '../../workspace/paced';
import type { Snapshot, SourceFile } from '../../workspace/snapshot-types';
import { includesSorted } from '../../workspace/sorted';
import { countLines } from '../project/sizes';
import { syntaxLanguageOf } from '../syntax/syntax-language';
import type { FactCache, FactEntry } from './fact-cache';
import { callSchema, codeSymbolSchema, type FactKind, type FileFacts, importFactsSchema } from './file-facts';
import type { Extracted } from './index-job';
import type { Indexed, IndexedFile, IndexQuery, SnapshotIndex } from './index-types';
import { type ParseOptions, type ParseOrder, parseFiles } from './parse-files';

const SCHEMAS: { [Kind in FactKind]: z.ZodType<FileFacts[Kind]> } = {
  imports: importFactsSchema,
  symbols: z.array(codeSymbolSchema),
  calls: z.array(callSchema),
};

type KnownFile = IndexedFile<never> & Partial<FileFacts>;

/** Lives as long as the cache holds the entry, so a later snapshot decodes only what has changed. */
const decoded = new WeakMap<FactEntry, FileFacts[FactKind]>();

/** The index of one snapshot. It takes what it can from the cache, and has the rest parsed. */
export class LazyIndex implements SnapshotIndex {
  private readonly known = new Map<string, KnownFile>();
  private readonly unfinished = new Map<string, SkippedFile>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly cache: FactCache,
    private readonly parsing: Omit<ParseOptions, 'onResult'>,
  ) {}

  facts<Kind extends FactKind>(kinds: readonly Kind[], query: IndexQuery = {}): Promise<Indexed<Kind>> {
    // One after the other, so that two who ask at once do not both parse a file.
    const answer = this.turn.then(() => this.answer(kinds, query));
    this.turn = Promise.allSettled([answer]);
    return answer;
  }

  private async answer<Kind extends FactKind>(
    kinds: readonly Kind[],
    query: IndexQuery,
  ): Promise<Indexed<Kind>> {
    const asked = query.paths ? [...new Set(query.paths)].sort() : this.snapshot.paths;
    const paths = asked.filter((path) => syntaxLanguageOf(path));
    const missing = paths.filter((path) => !has(this.known.get(path), kinds) && !this.unfinished.has(path));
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
    const orders: ParseOrder[] = [];
    for (const file of await this.snapshot.readMany(paths)) {
      const lacking = await this.takeFromCache(file, kinds);
      if (lacking.length > 0) {
        orders.push({ file, kinds: lacking });
      }
    }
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

  /** Returns the kinds that the cache does not have. */
  private async takeFromCache(file: SourceFile, kinds: readonly FactKind[]): Promise<FactKind[]> {
    const lacking: FactKind[] = [];
    for (const kind of kinds) {
      const entry = await this.cache.get(kind, file.path, file.hash);
      if (!entry || !(await paced(() => this.tryToLearn(file, kind, entry)))) {
        lacking.push(kind);
      }
    }
    return lacking;
  }

  private async takeFromParser({ file, kinds }: ParseOrder, result: Extracted): Promise<void> {
    const { path, hash } = file;
    if ('unfinished' in result) {
      this.unfinished.set(path, { file: path, reason: 'deadline', detail: result.unfinished });
      return;
    }
    for (const [index, kind] of kinds.entries()) {
      const entry = { path, hash, hasErrors: result.hasErrors, json: result.facts[index] ?? '' };
      await paced(() => this.learn(file, kind, entry));
      await this.cache.set(kind, entry);
    }
  }

  private tryToLearn(file: SourceFile, kind: FactKind, entry: FactEntry): boolean {
    try {
      this.learn(file, kind, entry);
      return true;
    } catch (error) {
      const cause = error instanceof z.ZodError ? 'its content is not as expected' : messageOf(error);
      this.cache.warnOnce('entry', `Some files are parsed again. The code index is damaged: ${cause}.`);
      return false;
    }
  }

  private learn({ path, text }: SourceFile, kind: FactKind, entry: FactEntry): void {
    const facts = decoded.get(entry) ?? SCHEMAS[kind].parse(JSON.parse(entry.json));
    decoded.set(entry, facts);
    const file = this.known.get(path) ?? { path, lines: countLines(text), hasErrors: entry.hasErrors };
    this.known.set(path, { ...file, [kind]: facts });
  }
}

function has<Kind extends FactKind>(
  file: KnownFile | undefined,
  kinds: readonly Kind[],
): file is KnownFile & IndexedFile<Kind> {
  return file !== undefined && kinds.every((kind) => kind in file);
}
