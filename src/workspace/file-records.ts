import * as z from 'zod';
import { assumeMasked, type Masked } from '../report/masked';
import { type SkippedFile, skippedFileSchema } from '../report/skip';
import { SavedWork, type SavePlace } from '../store/saved-work';
import { secretSchema } from './jobs';
import { languageOf } from './languages';
import type { Secret } from './secrets/secret';
import type { SourceFile } from './snapshot-types';

const recordSchema = z.object({
  path: z.string(),
  /** See `Snapshot.stamp`. */
  stamp: z.string().optional(),
  hash: z.string().optional(),
  /** Why its content is no source. */
  skip: z.optional(skippedFileSchema),
  /** Absent until it is searched. Offsets are for `\n` line endings, like the hash. */
  secrets: z.array(secretSchema).readonly().optional(),
});
export type FileRecord = z.infer<typeof recordSchema>;

/** What reading each file last showed. As with git's index, a `stat` can then stand in for the next read. */
export class FileRecords {
  private readonly records = new Map<string, FileRecord>();
  private readonly saved: SavedWork<FileRecord[]> | undefined;
  private loading: Promise<void> | undefined;

  /** Only the files that pass `isListed` are saved, and without a place none is. */
  constructor(
    private readonly isListed: (path: string) => boolean,
    place?: SavePlace,
  ) {
    this.saved = place && new SavedWork(place, 'list of files', z.array(recordSchema));
  }

  async load(): Promise<void> {
    this.loading ??= this.saved?.read().then((records = []) => {
      for (const record of records) {
        this.records.set(record.path, record);
      }
    });
    await this.loading;
  }

  async flush(): Promise<void> {
    await this.saved?.flush();
  }

  get(path: string): FileRecord | undefined {
    return this.records.get(path);
  }

  noteRead(result: SourceFile | SkippedFile, stamp: string | undefined): void {
    if ('reason' in result) {
      if (stamp !== undefined && stamp !== this.records.get(result.file)?.stamp) {
        this.set({ path: result.file, stamp, skip: result });
      }
      return;
    }
    const { path, hash } = result;
    const known = this.records.get(path);
    if (known && known.hash === undefined && stamp !== undefined && stamp === known.stamp) {
      // Only the hash is news, and that was left out on purpose.
      this.records.set(path, { ...known, hash });
    } else if (known?.hash !== hash) {
      this.set({ path, stamp, hash });
    } else if (stamp !== undefined && stamp !== known.stamp) {
      this.set({ ...known, stamp });
    }
  }

  secretsOf(path: string, hash: string): readonly Secret[] | undefined {
    const known = this.records.get(path);
    return known?.hash === hash ? known.secrets : undefined;
  }

  noteSecrets(path: string, hash: string, secrets: readonly Secret[]): void {
    const known = this.records.get(path);
    this.set({ path, stamp: known?.hash === hash ? known.stamp : undefined, hash, secrets });
  }

  private set(record: FileRecord): void {
    this.records.set(record.path, record);
    this.saved?.saveLater(() => this.toSave());
  }

  /** Paths are masked, and a secret is saved as its place and kind. */
  private toSave(): Masked<FileRecord[]> {
    const listed = [...this.records.values()].filter(({ path }) => this.isListed(path));
    return assumeMasked(
      listed.map((record) => (mayBeGuessed(record) ? { ...record, hash: undefined } : record)),
    );
  }
}

/** With the hash of a file that holds little but a password, one could try guesses. Its stamp has to do. */
function mayBeGuessed({ path, secrets }: FileRecord): boolean {
  return secrets ? secrets.length > 0 : languageOf(path).kind !== 'code';
}
