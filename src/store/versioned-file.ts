import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { writeFile } from 'atomically';
import { lock } from 'proper-lockfile';
import * as z from 'zod';
import { codeOf, messageOf } from '../report/errors';
import { jsonPieces } from '../report/json-pieces';
import type { Masked } from '../report/masked';

export interface FileFormat<T> {
  /** For messages, such as "stored report". */
  name: string;
  version: number;
  schema: z.core.$ZodType<T>;
}

export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly code: 'corrupt' | 'newer-version' | 'unreadable' | 'unwritable',
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

const envelopeSchema = z.object({ formatVersion: z.int(), data: z.unknown() });

/** A JSON file that carries its format's version, is replaced atomically and is private to the user. */
export class VersionedFile<T> {
  constructor(
    readonly path: string,
    private readonly format: FileFormat<T>,
  ) {}

  /** Undefined if there is no file. Throws a `StoreError` if there is one that cannot be used. */
  async read(): Promise<Masked<T> | undefined> {
    let text: string;
    try {
      text = await readFile(this.path, 'utf8');
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
        return undefined;
      }
      throw new StoreError('unreadable', `Cannot read ${this.describe()}: ${messageOf(error)}`, error);
    }
    // Only masked values are ever written.
    return this.parse(text) as Masked<T>;
  }

  async write(data: Masked<T>): Promise<void> {
    try {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      const bytes = await serialise({ formatVersion: this.format.version, data });
      await writeFile(this.path, bytes, { mode: 0o600, timeout: 1000 });
    } catch (error) {
      throw this.unwritable(error);
    }
  }

  /**
   * Reads, changes and writes under a lock that other processes honour. A corrupt file counts as missing
   * if `onCorrupt` is given; one from a newer version is never overwritten.
   */
  async update(
    change: (current: Masked<T> | undefined) => Masked<T>,
    onCorrupt?: (error: StoreError) => void,
  ): Promise<void> {
    let lost: Error | undefined;
    const release = await this.lock((error) => {
      lost = error;
    });
    try {
      const current = await this.read().catch((error: unknown) => {
        if (!onCorrupt || !(error instanceof StoreError) || error.code !== 'corrupt') {
          throw error;
        }
        onCorrupt(error);
        return undefined;
      });
      if (lost) {
        throw this.unwritable(lost);
      }
      await this.write(change(current));
    } finally {
      if (!lost) {
        await release();
      }
    }
  }

  private async lock(onCompromised: (error: Error) => void): Promise<() => Promise<void>> {
    try {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      return await lockWhenFree(this.path, onCompromised);
    } catch (error) {
      throw this.unwritable(error);
    }
  }

  private parse(text: string): T {
    let envelope: z.infer<typeof envelopeSchema>;
    try {
      envelope = envelopeSchema.parse(JSON.parse(text));
    } catch (error) {
      throw new StoreError('corrupt', `Cannot use ${this.describe()}: it is damaged.`, error);
    }
    if (envelope.formatVersion > this.format.version) {
      const message = `Cannot use ${this.describe()}: a newer Pollux wrote it. Update Pollux to open it.`;
      throw new StoreError('newer-version', message);
    }
    const parsed = z.safeParse(this.format.schema, envelope.data);
    if (!parsed.success) {
      const where = parsed.error.issues[0]?.path.join('.') || 'the top';
      const message = `Cannot use ${this.describe()}: its content is not as expected at ${where}.`;
      throw new StoreError('corrupt', message, parsed.error);
    }
    return parsed.data;
  }

  private unwritable(error: unknown): StoreError {
    return new StoreError('unwritable', `Cannot write ${this.describe()}: ${messageOf(error)}`, error);
  }

  private describe(): string {
    return `the ${this.format.name} ${this.path}`;
  }
}

/** In pieces, since a large report at once would hold up the editor. */
async function serialise(value: unknown): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (const piece of jsonPieces(value)) {
    if (pieces.push(Buffer.from(piece)) % PIECES_AT_ONCE === 0) {
      await setImmediate();
    }
  }
  return Buffer.concat(pieces);
}

const PIECES_AT_ONCE = 8;
const STALE_LOCK_MS = 5000;

/** Waits only for a lock that is held: the library's own retries would also sit out a full disk. */
async function lockWhenFree(
  path: string,
  onCompromised: (error: Error) => void,
): Promise<() => Promise<void>> {
  const giveUpAt = Date.now() + 3 * STALE_LOCK_MS;
  for (;;) {
    try {
      return await lock(path, { realpath: false, stale: STALE_LOCK_MS, onCompromised });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || Date.now() > giveUpAt) {
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
    }
  }
}
