import { join } from 'node:path';
import { CodeIndex } from '../../src/code/index/code-index';
import { LANGUAGES } from '../../src/languages/registry';
import { WorkerPool } from '../../src/platform/workers/pool';
import { Workspace } from '../../src/workspace/workspace';
import { tempFolder } from './temp-folder';

// Never disposed: test files share their modules, so a hook here would run after the first file alone.
const pool = new WorkerPool(join(import.meta.dirname, '../../dist/worker.js'));

/** Needs `npm run build`. */
export async function snapshotWithImports(
  files: Record<string, string>,
  signal = new AbortController().signal,
) {
  const root = await tempFolder(files);
  const snapshot = await new Workspace(root, pool).snapshot({
    exclude: [],
    maxFileBytes: 1e6,
    mayStartProcesses: false,
  });
  const index = new CodeIndex({
    root,
    languages: LANGUAGES,
    pool,
    cacheFolder: await tempFolder(),
    log: console,
  });
  const graph = await index.of(snapshot, signal).importGraph();
  await index.flush();
  return { snapshot, graph };
}
