import type { Log } from '../../base/log';
import type { WorkerPool } from '../../platform/workers/pool';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { Languages } from '../language';
import { PARSE_DEADLINE_MS } from '../syntax/deadline';
import { FactCache } from './fact-cache';
import type { SnapshotIndex } from './index-types';
import { LazyIndex } from './lazy-index';

export interface CodeIndexOptions {
  root: string;
  languages: Languages;
  pool: WorkerPool;
  /** Shared by all roots. */
  cacheFolder: string;
  log: Log;
  /** For one file. */
  parseDeadlineMs?: number;
}

/** One root's index. Keep it for as long as the folder is open: it parses a file again only when it changes. */
export class CodeIndex {
  private readonly cache: FactCache;

  constructor(private readonly options: CodeIndexOptions) {
    this.cache = new FactCache(options.cacheFolder, options.root, options.log);
  }

  of(snapshot: Snapshot, signal: AbortSignal): SnapshotIndex {
    const { languages, pool, parseDeadlineMs = PARSE_DEADLINE_MS } = this.options;
    return new LazyIndex(snapshot, languages, this.cache, { pool, signal, deadlineMs: parseDeadlineMs });
  }

  /** Resolves when what has been indexed so far is on disk, or could not be written. */
  flush(): Promise<void> {
    return this.cache.flush();
  }
}
