import { isEmbedded } from '../../code/language';
import { LANGUAGES } from '../../languages/registry';
import { readManifests } from '../../packages/manifests';
import { pacedFilter, pacedFlatMap } from '../../platform/paced';
import { foldersAbove } from '../../platform/paths';
import { findEntryPoints } from '../../project/entry-points';
import {
  classOf,
  isLoadedByMark,
  isLoadedByPlace,
  isLoadedBySettings,
  mayNameClasses,
  mayNameFiles,
} from '../../project/loaded-by-name';
import { folderOf } from '../../project/places';
import type { AnalysisContext } from '../analysis';

/** Of files that neither import nor are imported, those that nothing else is known to load. */
export async function orphansAmong(
  unconnected: readonly string[],
  { snapshot, code }: AnalysisContext,
): Promise<string[]> {
  const doubtful = unconnected.filter(
    (path) =>
      !isPage(path) &&
      !isLoadedByPlace(path) &&
      !LANGUAGES.pathIs(path, 'declarations', 'tooling', 'loadedByName'),
  );
  if (doubtful.length === 0) {
    return [];
  }
  const above = new Set(['', ...doubtful.flatMap(foldersAbove)]);
  const around = snapshot.paths.filter((path) => above.has(folderOf(path)));
  const manifests = await readManifests(around, async (path) => (await snapshot.read(path))?.text);
  const read = await snapshot.readMany([...doubtful, ...manifests.map(({ file }) => file)]);
  const texts = new Map(read.map(({ path, text }) => [path, text]));
  const settings = await snapshot.readMany(around.filter(mayNameFiles));
  const markup = doubtful.some(classOf) ? await snapshot.readMany(snapshot.paths.filter(mayNameClasses)) : [];
  const named = new Set(await pacedFlatMap(markup, ({ text }) => [...new Set(text.match(/\b[A-Z]\w+/g))]));
  const candidates = await pacedFilter(
    doubtful,
    (path) =>
      !named.has(classOf(path) ?? '') &&
      !isLoadedByMark(texts.get(path) ?? '') &&
      !settings.some((each) => isLoadedBySettings(path, each)),
  );
  const found = await findEntryPoints(
    { base: '', own: candidates, manifests },
    { textOf: (path) => texts.get(path), index: code.index, edges: [] },
  );
  const entries = new Set(found.map(({ file }) => file));
  return candidates.filter((path) => !entries.has(path));
}

/** A page or a template with a script in it is served, and not imported. */
function isPage(path: string): boolean {
  return LANGUAGES.all.some((language) => isEmbedded(language, path));
}
