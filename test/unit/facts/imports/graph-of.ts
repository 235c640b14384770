import { afterAll } from 'vitest';
import { buildImportGraph } from '../../../../src/facts/imports/import-graph';
import { CodeIndex } from '../../../../src/facts/index/code-index';
import { WorkerPool } from '../../../../src/workspace/workers/pool';
import { Workspace } from '../../../../src/workspace/workspace';
import { tempFolder } from '../../../support/temp-folder';
import { bundleWorker } from '../../workspace/bundle-worker';

const pool = new WorkerPool(bundleWorker());
afterAll(() => pool.dispose());

/** Parses and resolves a project on disk. An object stands for a JSON file. */
export async function graphOf(files: Record<string, string | object>, signal = new AbortController().signal) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  const root = await tempFolder(Object.fromEntries(texts));
  const options = { exclude: [], maxFileBytes: 1024 * 1024, mayStartProcesses: false };
  const snapshot = await new Workspace(root, pool).snapshot(options);
  const index = new CodeIndex({ root, pool, cacheFolder: await tempFolder(), log: console });
  const indexed = await index.of(snapshot, new AbortController().signal).facts(['imports']);
  await index.flush();
  const graph = await buildImportGraph(snapshot, indexed, signal);
  return {
    edges: graph.edges,
    /** In the order of the import lines. */
    targetsOf: (file: string) =>
      graph.edges
        .filter(({ from }) => from === file)
        .sort((a, b) => a.line - b.line)
        .map(({ to }) => to),
    external: graph.external.map(({ name }) => name),
    unresolved: graph.unresolved.map(({ specifier }) => specifier),
  };
}

export const importing = (...specifiers: string[]) =>
  specifiers.map((name) => `import '${name}';`).join('\n');

export const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, '']));
