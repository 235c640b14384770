import type { CodeView } from '../analyses/analysis';
import { CodeFacts } from '../analyses/code-facts';
import { ignoredPackageFiles } from '../analyses/dependencies/ignored-files';
import type { CodeIndex } from '../code/index/code-index';
import type { Settings } from '../config/settings';
import type { PackageProject } from '../packages/inventory-types';
import type { WorkerPool } from '../platform/workers/pool';
import type { FlowScanner } from '../security/flow/scanner';
import type { InfrastructureScanner } from '../security/infrastructure/scanner';
import { type LocalFiles, localFilesOf } from '../workspace/local-files';
import type { Snapshot } from '../workspace/snapshot-types';
import type { Workspace } from '../workspace/workspace';
import type { LiveCheck } from './live/live-check';

/** What is remembered about one root. */
export interface Project {
  pool: WorkerPool;
  workspace: Workspace;
  index: CodeIndex;
  flows: FlowScanner;
  infrastructure: InfrastructureScanner;
  /** Loaded by the first check, which only the editor asks for. */
  live?: Promise<LiveCheck>;
}

export interface ViewOptions {
  settings: Settings;
  buffers: ReadonlyMap<string, string> | undefined;
  localTexts?: ReadonlyMap<string, string> | undefined;
  mayStartProcesses: boolean;
  staysLocal?: boolean;
  /** The report goes to an agent, so no part of it may come from an ignored file. */
  forAgent?: boolean;
  signal: AbortSignal;
}

/** The project at this moment. */
export async function viewOf(
  { pool, workspace, index, flows, infrastructure }: Project,
  { settings, forAgent, ...options }: ViewOptions,
): Promise<CodeView> {
  const snapshot = await workspace.snapshot({
    exclude: settings.exclude,
    maxFileBytes: settings.maxFileBytes,
    ...options,
  });
  let projects: readonly PackageProject[] | undefined;
  const packages: CodeView['packages'] = async (signal = options.signal) => {
    const { readInventory } = await import('../packages/inventory');
    const files = localFilesIn(snapshot, { buffers: options.buffers, forAgent });
    const wanted = { installed: false, mirrors: [], publicPackages: [] };
    projects ??= (await readInventory(pool, files, wanted, signal)).projects;
    return projects;
  };
  const view = (of: Snapshot, local: () => Promise<CodeView>): CodeView => ({
    snapshot: of,
    code: new CodeFacts(of, index.of(of, options.signal), flows, infrastructure, options.signal),
    local,
    packages,
  });
  let widened: Promise<CodeView> | undefined;
  const local = (): Promise<CodeView> => {
    widened ??= snapshot
      .local()
      .then((wider) => (wider === snapshot || forAgent ? shared : view(wider, local)));
    return widened;
  };
  const shared = view(snapshot, local);
  return shared;
}

export function localFilesIn(
  snapshot: Snapshot,
  { buffers, forAgent }: Partial<Pick<ViewOptions, 'buffers' | 'forAgent'>>,
): LocalFiles {
  const files = localFilesOf(snapshot, buffers);
  const withheld = new Set(forAgent ? ignoredPackageFiles(snapshot.skipped()) : []);
  return { ...files, passedOver: files.passedOver.filter((path) => !withheld.has(path)) };
}
