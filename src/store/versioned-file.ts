import { constants, type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { codeOf, messageOf } from '../base/errors';
import { jsonPieces } from '../base/json';
import { withLock } from '../platform/file-lock';
import { pacedMap } from '../platform/paced';
import { pacedJson } from '../platform/paced-json';
import { pacedSafeParse } from '../platform/paced-parse';
import { replaceFile } from '../platform/replace-file';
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
const HEADER = /^\{"formatVersion":(\d+)/;
const HEADER_BYTES = 32;
// Without it, opening a named pipe would wait for ever. Windows has no such flag.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/** A JSON file that carries its format's version, is replaced atomically and is private to the user. */
export class VersionedFile<T> {
  constructor(
    readonly path: string,
    private readonly format: FileFormat<T>,
  ) {}

  /** Undefined if there is no file. Throws a `StoreError` if there is one that cannot be used. */
  async read(): Promise<Masked<T> | undefined> {
    const bytes = await this.withFile((file) => file.readFile());
    // Only masked values are ever written.
    return bytes && ((await this.parse(bytes)) as Masked<T>);
  }

  /** Reads only the start of the file. */
  async isFromNewerVersion(): Promise<boolean> {
    const start = await this.withFile((file) => file.read(Buffer.alloc(HEADER_BYTES)));
    return Number(HEADER.exec(start?.buffer.toString() ?? '')?.[1]) > this.format.version;
  }

  async write(data: Masked<T>): Promise<void> {
    try {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await replaceFile(this.path, await serialise({ formatVersion: this.format.version, data }), 0o600);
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
    try {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await withLock(this.path, async (lost) => {
        const current = await this.read().catch((error: unknown) => {
          if (!onCorrupt || !(error instanceof StoreError) || error.code !== 'corrupt') {
            throw error;
          }
          onCorrupt(error);
          return undefined;
        });
        lost.throwIfAborted();
        await this.write(change(current));
      });
    } catch (error) {
      throw error instanceof StoreError || codeOf(error) === undefined ? error : this.unwritable(error);
    }
  }

  private async withFile<Result>(use: (file: FileHandle) => Promise<Result>): Promise<Result | undefined> {
    let file: FileHandle | undefined;
    try {
      file = await open(this.path, OPEN_FLAGS);
      return await use(file);
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
        return undefined;
      }
      throw new StoreError('unreadable', `Cannot read ${this.describe()}: ${messageOf(error)}`, error);
    } finally {
      await file?.close();
    }
  }

  private async parse(bytes: Buffer): Promise<T> {
    let envelope: z.infer<typeof envelopeSchema>;
    try {
      envelope = envelopeSchema.parse(await pacedJson(bytes));
    } catch (error) {
      throw new StoreError('corrupt', `Cannot use ${this.describe()}: it is damaged.`, error);
    }
    if (envelope.formatVersion > this.format.version) {
      throw this.newer('a newer Pollux wrote it');
    }
    const parsed = await pacedSafeParse(this.format.schema, envelope.data);
    if (!parsed.success) {
      const unknown = parsed.error.issues.map((issue) => unknownChoice(issue, envelope.data)).find(Boolean);
      if (unknown) {
        throw this.newer(`it has ${unknown}, which this version does not know`);
      }
      const where = parsed.error.issues[0]?.path.join('.') || 'the top';
      const message = `Cannot use ${this.describe()}: its content is not as expected at ${where}.`;
      throw new StoreError('corrupt', message, parsed.error);
    }
    return parsed.data;
  }

  private newer(cause: string): StoreError {
    return new StoreError(
      'newer-version',
      `Cannot use ${this.describe()}: ${cause}. Update Pollux to open it.`,
    );
  }

  private unwritable(error: unknown): StoreError {
    return new StoreError('unwritable', `Cannot write ${this.describe()}: ${messageOf(error)}`, error);
  }

  private describe(): string {
    return `the ${this.format.name} ${this.path}`;
  }
}

/** A later version can add a choice, such as an analysis, without a new format. That is no damage. */
function unknownChoice({ code, path }: z.core.$ZodIssue, data: unknown): string | undefined {
  const value = path.reduce((parent, key) => Reflect.get(Object(parent), key), data);
  const isChoice = code === 'invalid_value' || code === 'invalid_union';
  return isChoice && (typeof value === 'string' || typeof value === 'number')
    ? `the ${String(path.at(-1))} "${String(value).slice(0, 40)}"`
    : undefined;
}

/** In pieces, since a large report at once would hold up the editor. */
function serialise(value: unknown): Promise<Buffer[]> {
  return pacedMap(jsonPieces(value), (piece) => Buffer.from(piece));
}
