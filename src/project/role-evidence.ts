import { posix } from 'node:path';
import * as z from 'zod';
import { includesSorted } from '../base/collections';
import { parseJson } from '../base/json';
import type { ImportGraph } from '../code/imports/import-graph-types';
import { paced, pacedFilter } from '../platform/paced';
import { declaresTests, FileRoles } from '../workspace/roles/file-roles';
import type { Snapshot, SourceFile } from '../workspace/snapshot-types';

const text = z.string().catch('');
const manifestSchema = z.object({
  main: text,
  bin: z
    .union([z.string(), z.record(z.string(), text).transform((bins) => Object.values(bins).join(' '))])
    .catch(''),
  scripts: z.object({ start: text }).catch({ start: '' }),
});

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
  const manifest = manifestSchema.safeParse(parseJson(json)).data;
  const words = manifest ? `${manifest.main} ${manifest.bin} ${manifest.scripts.start}`.split(/\s+/) : [];
  return words.map((word) => posix.join(posix.dirname(path), word));
}
