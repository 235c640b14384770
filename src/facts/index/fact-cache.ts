import { rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { codeOf, messageOf } from '../../report/errors';
import type { Log } from '../../report/log';
import { assumeMasked } from '../../report/masked';
import { namesIn } from '../../store/folder';
import { rootKey } from '../../store/hash';
import { type FileFormat, VersionedFile } from '../../store/versioned-file';
import { paced } from '../../workspace/paced';
import type { FactKind } from './file-facts';
import { EXTRACTION_VERSION } from './index-job';

/** An edit rewrites one shard. Calls are many, so they are cut finer. */
const SHARDS: Record<FactKind, number> = { imports: 32, symbols: 64, calls: 128 };
const MAX_ROOTS = 20;
const UNUSED_ROOT_MS = 30 * 24 * 60 * 60 * 1000;

const entrySchema = z.object({
  path: z.string(),
  hash: z.string(),
  hasErrors: z.boolean(),
  /** Left as JSON, so that reading a shard is quick, and each file is decoded in its own turn. */
  json: z.string(),
});
export type FactEntry = z.infer<typeof entrySchema>;

const shardFormat: FileFormat<{ extraction: number; entries: FactEntry[] }> = {
  name: 'code index',
  version: 1,
  schema: z.object({ extraction: z.int(), entries: z.array(entrySchema) }),
};

/** By path. */
type Entries = Map<string, FactEntry>;

/**
 * One root's facts, in memory and on disk. Processes share it without a lock: an entry names the hash that
 * it is true for, so a lost write only costs time. So does every failure.
 */
export class FactCache {
  private readonly folder: string;
  private readonly shards = new Map<string, Promise<Entries>>();
  private readonly changed = new Map<string, Entries>();
  private readonly warned = new Set<string>();
  private writing: Promise<void> = Promise.resolve();
  private isTidy = false;

  constructor(
    private readonly cacheFolder: string,
    root: string,
    private readonly log: Log,
  ) {
    this.folder = join(cacheFolder, rootKey(root));
  }

  async get(kind: FactKind, path: string, hash: string): Promise<FactEntry | undefined> {
    const entry = (await this.shard(shardName(kind, path))).get(path);
    return entry?.hash === hash ? entry : undefined;
  }

  async set(kind: FactKind, entry: FactEntry): Promise<void> {
    const name = shardName(kind, entry.path);
    this.changed.set(name, (await this.shard(name)).set(entry.path, entry));
  }

  /** Drops the entries of files that are gone, and starts to write what has changed. */
  save(exists: (path: string) => boolean): void {
    this.writing = this.writing
      .then(() => this.write(exists))
      .catch((error: unknown) => this.warnOnce('write', `The code index was not saved. ${messageOf(error)}`));
  }

  flush(): Promise<void> {
    return this.writing;
  }

  warnOnce(topic: string, message: string): void {
    if (!this.warned.has(topic)) {
      this.warned.add(topic);
      this.log.warn(message);
    }
  }

  private shard(name: string): Promise<Entries> {
    const shard = this.shards.get(name) ?? this.read(name);
    this.shards.set(name, shard);
    return shard;
  }

  private async read(name: string): Promise<Entries> {
    try {
      const stored = await new VersionedFile(join(this.folder, name), shardFormat).read();
      const entries = stored?.extraction === EXTRACTION_VERSION ? stored.entries : [];
      return new Map(entries.map((entry) => [entry.path, entry]));
    } catch (error) {
      this.warnOnce('read', `Some files are parsed again. ${messageOf(error)}`);
      return new Map();
    }
  }

  private async write(exists: (path: string) => boolean): Promise<void> {
    for (const [name, shard] of this.shards) {
      const entries = await shard;
      for (const path of await paced(() => [...entries.keys()].filter((known) => !exists(known)))) {
        entries.delete(path);
        this.changed.set(name, entries);
      }
    }
    for (const [name, entries] of this.changed) {
      this.changed.delete(name);
      // Facts hold names, positions and masked specifiers, and no other text of a file.
      const data = assumeMasked({ extraction: EXTRACTION_VERSION, entries: [...entries.values()] });
      await new VersionedFile(join(this.folder, name), shardFormat).write(data);
    }
    if (!this.isTidy) {
      this.isTidy = true;
      await this.removeOldRoots();
    }
  }

  /** A root folder's modification time is when it was last used. */
  private async removeOldRoots(): Promise<void> {
    const now = new Date();
    await utimes(this.folder, now, now).catch(unlessMissing);
    const names = (await namesIn(this.cacheFolder)).filter((name) => /^[\da-f]{32}$/.test(name));
    const roots = await Promise.all(
      names.map(async (name) => {
        const folder = join(this.cacheFolder, name);
        return { folder, usedAt: (await stat(folder).catch(unlessMissing))?.mtimeMs ?? 0 };
      }),
    );
    for (const [rank, { folder, usedAt }] of roots.sort((a, b) => b.usedAt - a.usedAt).entries()) {
      if (rank >= MAX_ROOTS || now.getTime() - usedAt > UNUSED_ROOT_MS) {
        await rm(folder, { recursive: true, force: true });
      }
    }
  }
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') {
    throw error;
  }
  return undefined;
}

function shardName(kind: FactKind, path: string): string {
  let hash = 0;
  for (let index = 0; index < path.length; index++) {
    hash = (hash * 31 + path.charCodeAt(index)) % 1_000_003;
  }
  return `${kind}-${hash % SHARDS[kind]}.json`;
}
