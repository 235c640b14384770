import { inLanes, paced } from '../../platform/paced';
import { DeadlineError } from '../../platform/workers/job';
import type { WorkerPool } from '../../platform/workers/pool';
import type { SkippedFile } from '../../report/skip';
import { scanSecretsJob } from '../jobs';
import type { SourceFile } from '../snapshot-types';
import type { Secret } from './secret';
import { inOriginalOffsets } from './spans';

const BATCH_CHARACTERS = 500_000;
const BATCH_FILES = 200;
const DEADLINE_MS = 30_000;

export interface ScannedFile {
  file: SourceFile;
  secrets: readonly Secret[];
}

/** Offsets are for `\n` line endings, like the hash, so they hold for every text with that hash. */
type Scans = Map<string, { hash: string; secrets: readonly Secret[] }>;

/** Finds secrets in the worker pool, and scans a file again only when its text has changed. */
export class SecretScanner {
  private latest: Scans = new Map();

  constructor(private readonly pool: WorkerPool) {}

  /** Like `scan`, but it keeps what is known of other files. */
  async scanSome(
    files: readonly SourceFile[],
    signal: AbortSignal | undefined,
  ): ReturnType<SecretScanner['scan']> {
    const earlier = this.latest;
    try {
      return await this.scan(files, signal, () => undefined);
    } finally {
      this.latest = new Map([...earlier, ...this.latest]);
    }
  }

  /** A file that cannot be scanned in time is skipped: unscanned text is never handed on. */
  async scan(
    files: readonly SourceFile[],
    signal: AbortSignal | undefined,
    onProgress: (filesLeft: number) => void,
  ): Promise<{ scanned: ScannedFile[]; skipped: SkippedFile[] }> {
    const scans: Scans = new Map();
    const changed: SourceFile[] = [];
    for (const file of files) {
      const known = await paced(() => this.latest.get(file.path));
      if (known?.hash === file.hash) {
        scans.set(file.path, known);
      } else {
        changed.push(file);
      }
    }

    let left = changed.length;
    onProgress(left);
    try {
      await inLanes(batchesOf(changed), this.pool.size, async (batch) => {
        await this.scanBatch(batch, scans, signal);
        left -= batch.length;
        onProgress(left);
      });
    } finally {
      this.latest = scans;
    }

    const scanned: ScannedFile[] = [];
    const skipped: SkippedFile[] = [];
    for (const file of files) {
      const scan = scans.get(file.path);
      if (scan) {
        scanned.push({ file, secrets: await paced(() => inOriginalOffsets(file.text, scan.secrets)) });
      } else {
        skipped.push({
          file: file.path,
          reason: 'deadline',
          detail: 'The search for secrets did not finish',
        });
      }
    }
    return { scanned, skipped };
  }

  private async scanBatch(batch: SourceFile[], scans: Scans, signal?: AbortSignal): Promise<void> {
    try {
      const found = await this.pool.run(scanSecretsJob, batch, { signal, deadlineMs: DEADLINE_MS });
      for (const [index, { path, hash }] of batch.entries()) {
        const secrets = found[index];
        if (secrets) {
          scans.set(path, { hash, secrets });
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
