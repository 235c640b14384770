import { posix } from 'node:path';
import { includesSorted } from '../base/collections';
import { parseJson } from '../base/json';
import type { ImportGraph } from '../code/imports/import-graph-types';
import { entriesOf, entriesSchema } from '../packages/npm/entries';
import { paced, pacedFilter } from '../platform/paced';
import { declaresTests, FileRoles } from '../workspace/roles/file-roles';
import type { Snapshot, SourceFile } from '../workspace/snapshot-types';

/** Gathers what imports, manifests and the files themselves show of each file's role. */
export async function findRoles(snapshot: Snapshot, edges: ImportGraph['edges']): Promise<FileRoles> {
  const byLayout = await paced(() => new FileRoles(snapshot.paths));
  const doubtful = await snapshot.readMany(await paced(() => byLayout.doubtful));
  const tests = await pacedFilter(doubtful, (file) => declaresTests(file.text));
  const manifests = await snapshot.readMany(
    snapshot.paths.filter((path) => posix.basename(path) === 'package.json' && byLayout.isOwn(path)),
  );
  return paced(
    () =>
      new FileRoles(snapshot.paths, {
        loads: edges.filter(({ typeOnly }) => !typeOnly),
        declareTests: new Set(tests.map(({ path }) => path)),
        entryPoints: manifests.flatMap(startedBy).filter((path) => includesSorted(snapshot.paths, path)),
      }),
  );
}

function startedBy({ path, text: json }: SourceFile): string[] {
  const manifest = entriesSchema.safeParse(parseJson(json)).data;
  return entriesOf(manifest ?? {}).map((entry) => posix.join(posix.dirname(path), entry.path));
}
