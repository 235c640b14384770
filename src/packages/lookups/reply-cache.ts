import * as z from 'zod';
import { digest } from '../../platform/hash';
import { assumeMasked } from '../../report/masked';
import { DiskCache } from '../../store/disk-cache';
import { StoreError } from '../../store/versioned-file';

/** Older replies are of no use even when the service cannot be asked. */
const KEPT_MS = 30 * 24 * 3_600_000;
const LIMITS = { ttlMs: KEPT_MS, maxBytes: 50 * 1024 * 1024 };

export interface Reply<T> {
  fetchedAt: number;
  value: T;
}

export interface CachePlace {
  /** Undefined keeps replies in memory only. */
  folder: string | undefined;
  /** What the replies belong to: the analysed folder and the service's address. */
  owner: readonly string[];
  now(): number;
  onFault(error: StoreError): void;
}

/** One kind of reply, for one folder and service. It is one file, since a project has thousands of them. */
export class ReplyCache<T> {
  private replies = new Map<string, Reply<T>>();
  private hasNews = false;
  private disk: DiskCache<[string, Reply<T>][]> | undefined;
  private readonly fileName: string;

  private constructor(
    private readonly place: CachePlace,
    kind: string,
    schema: z.ZodType<T>,
  ) {
    const entries = z.array(z.tuple([z.string(), z.object({ fetchedAt: z.number(), value: schema })]));
    const format = { name: 'look-up cache', version: 1, schema: entries };
    this.disk =
      place.folder === undefined ? undefined : new DiskCache(place.folder, format, () => place.now());
    this.fileName = `${digest(...place.owner).slice(0, 32)}.${kind}`;
  }

  static async open<T>(place: CachePlace, kind: string, schema: z.ZodType<T>): Promise<ReplyCache<T>> {
    const cache = new ReplyCache(place, kind, schema);
    const stored = await cache.disk
      ?.get(cache.fileName, LIMITS)
      .catch((error: unknown) => cache.tolerate(error));
    const now = place.now();
    cache.replies = new Map(
      stored?.filter(([, { fetchedAt }]) => fetchedAt <= now && now - fetchedAt < KEPT_MS),
    );
    return cache;
  }

  get(key: string): Reply<T> | undefined {
    return this.replies.get(hashed(key));
  }

  /** Free text in the value must be masked. */
  set(key: string, value: T): void {
    this.replies.set(hashed(key), { fetchedAt: this.place.now(), value });
    this.hasNews = true;
  }

  async save(): Promise<void> {
    if (this.hasNews) {
      const entries = assumeMasked([...this.replies]);
      await this.disk?.set(this.fileName, entries, LIMITS).catch((error: unknown) => this.tolerate(error));
    }
  }

  private tolerate(error: unknown): undefined {
    if (!(error instanceof StoreError)) {
      throw error;
    }
    if (error.code === 'newer-version') {
      this.disk = undefined;
    }
    this.place.onFault(error);
    return undefined;
  }
}

/** Keys come from the analysed files, and no text of those is stored unmasked. */
function hashed(key: string): string {
  return digest(key).slice(0, 24);
}
