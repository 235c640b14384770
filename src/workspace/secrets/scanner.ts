import { inLanes, pacedEach } from '../../platform/paced';
import { DeadlineError } from '../../platform/workers/job';
import type { WorkerPool } from '../../platform/workers/pool';
import type { SkippedFile } from '../../report/skip';
import type { FileRecords } from '../file-records';
import { scanSecretsJob } from '../jobs';
import type { Snapshot, SourceFile } from '../snapshot-types';
import type { Secret } from './secret';

const BATCH_CHARACTERS = 500_000;
const BATCH_FILES = 200;
const DEADLINE_MS = 30_000;

/** By path. Offsets are for `\n` line endings, like the hash, so they hold for every text with that hash. */
export type Scans = Map<string, { hash: string; secrets: readonly Secret[] }>;

export interface ScanOptions {
  signal?: AbortSignal;
  onProgress?: (filesLeft: number) => void;
}

/** Finds secrets in the worker pool, and scans a file again only when its text has changed. */
export class SecretScanner {
  constructor(
    private readonly pool: WorkerPool,
    private readonly records: FileRecords,
  ) {}

  /** A file that cannot be scanned in time is skipped: unscanned text is never handed on. */
  async scan(
    snapshot: Snapshot,
    hashes: ReadonlyMap<string, string>,
    { signal, onProgress }: ScanOptions,
  ): Promise<{ scans: Scans; skipped: SkippedFile[] }> {
    const found: Scans = new Map();
    const unknown: string[] = [];
    await pacedEach(hashes, ([path, hash]) => {
      const secrets = this.records.secretsOf(path, hash);
      if (secrets) {
        found.set(path, { hash, secrets });
      } else {
        unknown.push(path);
      }
    });

    const changed = await snapshot.readMany(unknown);
    let left = changed.length;
    onProgress?.(left);
    await inLanes(batchesOf(changed), this.pool.size, async (batch) => {
      await this.scanBatch(batch, found, signal);
      left -= batch.length;
      onProgress?.(left);
    });

    const scans: Scans = new Map();
    for (const path of hashes.keys()) {
      const scan = found.get(path);
      if (scan) {
        scans.set(path, scan);
      }
    }
    const detail = 'The search for secrets did not finish';
    const skipped = changed
      .filter(({ path }) => !found.has(path))
      .map(({ path }): SkippedFile => ({ file: path, reason: 'deadline', detail }));
    return { scans, skipped };
  }

  private async scanBatch(batch: SourceFile[], scans: Scans, signal?: AbortSignal): Promise<void> {
    try {
      const found = await this.pool.run(scanSecretsJob, batch, { signal, deadlineMs: DEADLINE_MS });
      for (const [index, { path, hash }] of batch.entries()) {
        const secrets = found[index];
        if (secrets) {
          scans.set(path, { hash, secrets });
          this.records.noteSecrets(path, hash, secrets);
        }
      }
    } catch (error) {
      if (!(error instanceof DeadlineError)) {
        throw error;
      }
      // One by one, so that only the slow file is left without a scan.
      for (const file of batch.length > 1 ? batch : []) {
        await this.scanBatch([file], scans, signal);
      }
    }
  }
}

function batchesOf(files: readonly SourceFile[]): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let characters = 0;
  for (const file of files) {
    const last = batches.at(-1);
    characters += file.text.length;
    if (last && last.length < BATCH_FILES && characters <= BATCH_CHARACTERS) {
      last.push(file);
    } else {
      batches.push([file]);
      characters = file.text.length;
    }
  }
  return batches;
}
