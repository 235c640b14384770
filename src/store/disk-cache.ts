import { lstat, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { codeOf, messageOf } from '../base/errors';
import { assumeMasked, type Masked } from '../report/masked';
import { namesIn } from './folder';
import { type FileFormat, StoreError, VersionedFile } from './versioned-file';

export interface CacheLimits {
  ttlMs: number;
  maxBytes: number;
}

interface Stamped<T> {
  storedAt: number;
  value: T;
}

interface EntryFile {
  path: string;
  size: number;
  usedAt: number;
}

/** One file an entry, so processes need no lock. A file's modification time is when it was last used. */
export class DiskCache<T> {
  private readonly format: FileFormat<Stamped<T>>;

  constructor(
    private readonly folder: string,
    format: FileFormat<T>,
    private readonly now: () => number = Date.now,
  ) {
    this.format = { ...format, schema: z.object({ storedAt: z.number(), value: format.schema }) };
  }

  async get(key: string, limits: CacheLimits): Promise<Masked<T> | undefined> {
    const file = this.fileFor(key);
    const entry = await file.read();
    if (!entry || this.now() - entry.storedAt > limits.ttlMs) {
      return undefined;
    }
    await this.touch(file.path);
    return assumeMasked(entry.value);
  }

  async set(key: string, value: Masked<T>, limits: CacheLimits): Promise<void> {
    const file = this.fileFor(key);
    await file.write(assumeMasked({ storedAt: this.now(), value }));
    await this.touch(file.path);
    await this.evict(limits).catch((error: unknown) => {
      throw new StoreError('unwritable', `Cannot clear out ${this.folder}: ${messageOf(error)}`, error);
    });
  }

  /** Returns how many entries there were. */
  async clear(): Promise<number> {
    const entries = await this.entries();
    await rm(this.folder, { recursive: true, force: true });
    return entries.length;
  }

  private async evict(limits: CacheLimits): Promise<void> {
    const newestFirst = (await this.entries()).sort((a, b) => b.usedAt - a.usedAt);
    let bytes = 0;
    for (const entry of newestFirst) {
      bytes += entry.size;
      if (bytes > limits.maxBytes || this.now() - entry.usedAt > limits.ttlMs) {
        await rm(entry.path, { recursive: true, force: true });
      }
    }
  }

  private async entries(): Promise<EntryFile[]> {
    const names = (await namesIn(this.folder)).filter((name) => name.endsWith('.json'));
    const entries = await Promise.all(
      names.map(async (name) => {
        const path = join(this.folder, name);
        const stats = await lstat(path).catch(tolerate('ENOENT'));
        return stats ? [{ path, size: stats.size, usedAt: stats.mtimeMs }] : [];
      }),
    );
    return entries.flat();
  }

  /** Another process may have evicted the entry, and a read-only cache still gives hits. */
  private async touch(path: string): Promise<void> {
    const time = new Date(this.now());
    await utimes(path, time, time).catch(tolerate('ENOENT', 'EROFS', 'EPERM', 'EACCES', 'ENOSPC', 'EDQUOT'));
  }

  private fileFor(key: string): VersionedFile<Stamped<T>> {
    return new VersionedFile(join(this.folder, `${key}.json`), this.format);
  }
}

function tolerate(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error) ?? '')) {
      throw error;
    }
    return undefined;
  };
}
