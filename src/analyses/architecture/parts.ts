import { basename } from 'node:path';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { isReadForManifests, readManifests } from '../../packages/manifests';
import { pacedFilter } from '../../platform/paced';
import { type EntryPoint, findEntryPoints, textsThatMayStart } from '../../project/entry-points';
import { findParts, toPart } from '../../project/parts/find-parts';
import { mayShowTechnology } from '../../project/technologies';
import type { Part } from '../../report/details/parts';
import { languageOf } from '../../workspace/languages';
import type { AnalysisContext } from '../analysis';
import { coversFile, folderInScope } from '../scope';

/** The parts in scope. The map is quick because it reads and parses little, so this reads only the files that can tell. */
export async function partsIn(
  graph: ImportGraph,
  { snapshot, scope, code }: AnalysisContext,
): Promise<Part[]> {
  const roles = await code.roles();
  const own = await pacedFilter(snapshot.paths, (path) => coversFile(scope, path) && roles.isOwn(path));
  const texts = new Map<string, string>();
  const textOf = (path: string): string | undefined => texts.get(path);
  async function read(paths: string[]): Promise<void> {
    for (const { path, text } of await snapshot.readMany(paths)) {
      texts.set(path, text);
    }
  }

  await read(await textsThatMayStart(own));
  await read(await pacedFilter(own, (path) => isReadForManifests(path) || mayShowTechnology(path)));
  const places = { base: folderInScope(scope), own, manifests: await readManifests(own, textOf) };
  const findEntries = (): Promise<EntryPoint[]> => findEntryPoints(places, { textOf, edges: graph.edges });
  // What a manifest's main module is for shows only in its text.
  await read((await findEntries()).map(({ file }) => file));
  const entryPoints = await findEntries();
  const sizes = own.flatMap((path) => {
    const lines = graph.indexed.files.get(path)?.lines;
    return lines === undefined ? [] : [{ path, lines, language: languageOf(path).name }];
  });
  return (
    await findParts({ ...places, title: basename(snapshot.root), code: sizes, graph, entryPoints, textOf })
  ).map(toPart);
}
