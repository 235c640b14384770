import type { OnFileProgress, Snapshot } from '../workspace/snapshot-types';
import { buildImportGraph } from './imports/import-graph';
import type { ImportGraph } from './imports/import-graph-types';
import type { SnapshotIndex } from './index/index-types';

/** What is known about one snapshot's code. An analysis and the model's tools share it, so nothing is done twice. */
export class CodeFacts {
  private graph: Promise<ImportGraph> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    readonly index: SnapshotIndex,
    private readonly signal: AbortSignal,
  ) {}

  importGraph(onProgress?: OnFileProgress): Promise<ImportGraph> {
    this.graph ??= this.index
      .facts(['imports'], { onProgress })
      .then((indexed) => buildImportGraph(this.snapshot, indexed, this.signal));
    return this.graph;
  }
}
