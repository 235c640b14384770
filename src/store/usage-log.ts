import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../base/errors';
import type { Log } from '../base/log';
import type { Masked } from '../report/masked';
import { type RunUsage, runUsageSchema } from '../report/usage';
import { namesIn } from './folder';
import { StoreError, VersionedFile } from './versioned-file';

/** As many as a day's default quota has requests. */
const KEPT_RUNS = 1000;

/** What runs spent. One file a run, named by its start, so processes need no lock. */
export class UsageLog {
  constructor(
    private readonly folder: string,
    private readonly log: Log,
  ) {}

  /** Replaces what was noted of the same run. A fault is logged, and must not cost the run its report. */
  async note(run: Masked<RunUsage>): Promise<void> {
    try {
      await this.file(`${Date.parse(run.startedAt)}-${run.id}.json`).write(run);
      for (const name of (await this.newestFirst()).slice(KEPT_RUNS)) {
        await rm(join(this.folder, name), { force: true });
      }
    } catch (error) {
      this.log.warn(`The run’s usage was not noted. ${messageOf(error)}`);
    }
  }

  /** Newest first. A damaged record, or one from a newer Pollux, is logged and left in place. */
  async list(): Promise<RunUsage[]> {
    const runs: RunUsage[] = [];
    for (const name of await this.newestFirst()) {
      try {
        const run = await this.file(name).read();
        runs.push(...(run ? [run] : []));
      } catch (error) {
        if (!(error instanceof StoreError)) {
          throw error;
        }
        this.log.warn(error.message);
      }
    }
    return runs;
  }

  private async newestFirst(): Promise<string[]> {
    const names = await namesIn(this.folder);
    return names
      .filter((name) => name.endsWith('.json'))
      .sort()
      .reverse();
  }

  private file(name: string): VersionedFile<RunUsage> {
    const format = { name: 'usage record', version: 1, schema: runUsageSchema };
    return new VersionedFile(join(this.folder, name), format);
  }
}
