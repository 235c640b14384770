import type { ImportGraph } from '../code/imports/import-graph-types';
import type { SnapshotIndex } from '../code/index/index-types';
import { findRoles } from '../project/role-evidence';
import type { Flows } from '../security/flow/requests';
import type { FlowQuery, FlowScanner } from '../security/flow/scanner';
import { flowProjectOf } from '../security/flow-project';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { OnFileProgress, Snapshot } from '../workspace/snapshot-types';

/** What is known about one snapshot's code. An analysis and the model's tools share it, so nothing is done twice. */
export class CodeFacts {
  private fileRoles: Promise<FileRoles> | undefined;
  private roughRoles: Promise<FileRoles> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    readonly index: SnapshotIndex,
    private readonly scanner: FlowScanner,
    private readonly signal: AbortSignal,
  ) {}

  /** What the taint engine finds, starting from these files. */
  async flows(query: FlowQuery): Promise<Flows> {
    const project = await flowProjectOf(this.snapshot, await this.importGraph(), await this.roles());
    return this.scanner.scan(project, query, this.signal);
  }

  roles(): Promise<FileRoles> {
    this.fileRoles ??= this.importGraph().then((graph) => findRoles(this.snapshot, graph.edges));
    return this.fileRoles;
  }

  /** Without what imports show, which would double the time of a search. Enough to rank by, and not to leave out. */
  rolesForRanking(): Promise<FileRoles> {
    this.roughRoles ??= findRoles(this.snapshot, []);
    return this.roughRoles;
  }

  importGraph(onProgress?: OnFileProgress): Promise<ImportGraph> {
    return this.index.importGraph(onProgress);
  }
}
