import { posix } from 'node:path';
import { includesSorted } from '../base/collections';
import { parseJson } from '../base/json';
import type { ImportGraph } from '../code/imports/import-graph-types';
import { LANGUAGES } from '../languages/registry';
import { entriesOf, entriesSchema } from '../packages/npm/entries';
import { paced, pacedFilter, pacedFlatMap } from '../platform/paced';
import { FileRoles } from '../workspace/roles/file-roles';
import { shows } from '../workspace/roles/role-signs';
import type { Snapshot, SourceFile } from '../workspace/snapshot-types';

/** Gathers what imports, manifests and the files themselves show of each file's role. */
export async function findRoles(snapshot: Snapshot, edges: ImportGraph['edges']): Promise<FileRoles> {
  const { roleSigns } = LANGUAGES;
  const byLayout = await FileRoles.from(snapshot.paths, roleSigns);
  const doubtful = await snapshot.readMany(await paced(() => byLayout.doubtful));
  const tests = await pacedFilter(doubtful, (file) => shows(roleSigns, 'declaresTests', file.text));
  const manifests = await snapshot.readMany(
    snapshot.paths.filter((path) => posix.basename(path) === 'package.json' && byLayout.isOwn(path)),
  );
  const started = await pacedFlatMap(manifests, startedBy);
  return FileRoles.from(snapshot.paths, roleSigns, {
    loads: edges.filter(({ typeOnly }) => !typeOnly),
    declareTests: new Set(tests.map(({ path }) => path)),
    entryPoints: started.filter((path) => includesSorted(snapshot.paths, path)),
  });
}

function startedBy({ path, text: json }: SourceFile): string[] {
  const manifest = entriesSchema.safeParse(parseJson(json)).data;
  return entriesOf(manifest ?? {}).map((entry) => posix.join(posix.dirname(path), entry.path));
}
