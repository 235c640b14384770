import type { Log } from '../../base/log';
import type { WorkerPool } from '../../platform/workers/pool';
import type { Snapshot } from '../../workspace/snapshot-types';
import { ImportCache } from '../imports/import-cache';
import type { ImportGraph } from '../imports/import-graph-types';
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
  private readonly imports: ImportCache;

  constructor(private readonly options: CodeIndexOptions) {
    this.cache = new FactCache(options.cacheFolder, options.root, options.log);
    this.imports = new ImportCache(options);
  }

  of(snapshot: Snapshot, signal: AbortSignal): SnapshotIndex {
    const { languages, pool, parseDeadlineMs = PARSE_DEADLINE_MS } = this.options;
    const index = new LazyIndex(snapshot, languages, this.cache, {
      pool,
      signal,
      deadlineMs: parseDeadlineMs,
    });
    let graph: Promise<ImportGraph> | undefined;
    return {
      facts: (kinds, query) => index.facts(kinds, query),
      skimImports: (onProgress) => index.skimImports(onProgress),
      importGraph: (onProgress) => {
        graph ??= index
          .skimImports(onProgress)
          .then((indexed) => this.imports.graphOf(snapshot, indexed, signal));
        return graph;
      },
    };
  }

  /** Resolves when what has been indexed so far is on disk, or could not be written. */
  async flush(): Promise<void> {
    await Promise.all([this.cache.flush(), this.imports.flush()]);
  }
}
