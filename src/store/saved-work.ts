import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../base/errors';
import type { Log } from '../base/log';
import { BUILD_ID } from '../platform/build-id';
import { rootKey } from '../platform/hash';
import { paced } from '../platform/paced';
import { assumeMasked, type Masked } from '../report/masked';
import { VersionedFile } from './versioned-file';

/** A long-lived process saves now and then, and not after each edit. */
const SAVE_DELAY_MS = 30_000;

export interface SavePlace {
  /** Shared by all roots. */
  cacheFolder: string;
  root: string;
  log: Log;
}

/**
 * Something computed for one root, kept for the next process of the same build. Processes share it without a
 * lock, so it must say what it is true for. Then a lost write only costs time, as does every failure.
 */
export class SavedWork<T> {
  private readonly file: VersionedFile<{ build: string; value: unknown }>;
  private readonly log: Log;
  private unsaved: (() => Masked<T>) | undefined;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    { cacheFolder, root, log }: SavePlace,
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
  ) {
    this.log = log;
    this.file = new VersionedFile(join(cacheFolder, rootKey(root), `${name.replaceAll(' ', '-')}.json`), {
      name,
      version: 1,
      schema: z.object({ build: z.string(), value: z.unknown() }),
    });
  }

  async read(): Promise<T | undefined> {
    try {
      const stored = await this.file.read();
      if (stored?.build !== BUILD_ID) {
        return undefined;
      }
      const compiled = await paced(() => z.compile(this.schema));
      return await paced(() => compiled.parse(stored.value));
    } catch (error) {
      const cause = error instanceof z.ZodError ? `${this.file.path} is damaged.` : messageOf(error);
      this.log.warn(`The ${this.name} is made anew. ${cause}`);
      return undefined;
    }
  }

  /** `value` is called when the time comes, and only the latest one given. */
  saveLater(value: () => Masked<T>): void {
    this.unsaved = value;
    this.timer ??= setTimeout(() => void this.flush(), SAVE_DELAY_MS).unref();
  }

  /** Forgets the value that was to be saved. */
  cancel(): void {
    this.unsaved = undefined;
  }

  /** Resolves when the latest value is on disk, or could not be written. */
  flush(): Promise<void> {
    const { unsaved } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.unsaved = undefined;
    if (unsaved) {
      this.writing = this.writing
        .then(() => this.file.write(assumeMasked({ build: BUILD_ID, value: unsaved() })))
        .catch((error: unknown) => this.log.warn(`The ${this.name} was not saved. ${messageOf(error)}`));
    }
    return this.writing;
  }
}
