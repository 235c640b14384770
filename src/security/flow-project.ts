// A snapshot, as the solvers want to see it.
import { groupBy } from '../base/collections';
import type { ImportGraph } from '../code/imports/import-graph-types';
import type { SourceText } from '../code/model/file-model';
import type { Exposure, PublishedProject, RoutedInputs } from '../code/published';
import { TEMPLATE } from '../code/templates';
import { LANGUAGES } from '../languages/registry';
import { pacedFilter, pacedMap } from '../platform/paced';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Snapshot } from '../workspace/snapshot-types';
import { withUnixLineEnds } from '../workspace/text';
import type { FlowProject } from './flow/scanner';

export function sourceTextOf(path: string, text: string, masked: string | undefined): SourceText {
  const hasSecrets = masked !== undefined && masked !== text;
  return { path, text: withUnixLineEnds(text), masked: hasSecrets ? withUnixLineEnds(masked) : undefined };
}

export async function flowProjectOf(
  snapshot: Snapshot,
  graph: ImportGraph,
  roles: FileRoles,
): Promise<FlowProject> {
  const masker = await snapshot.masker();
  const followed = [...graph.indexed.files.values()].filter(
    ({ language }) => language.lower && language.semantics,
  );
  const exposures = new Map<string, Exposure>();
  const routes = new Map<string, RoutedInputs>();
  for (const [language, own] of groupBy(
    followed.filter(({ path }) => roles.isOwn(path)),
    (file) => file.language,
  )) {
    const project: PublishedProject = {
      paths: own.map(({ path }) => path),
      read: async (isWanted) =>
        snapshot.readMany(await pacedFilter(snapshot.paths, (path) => isWanted(path) && roles.isOwn(path))),
      linksOf: (path) => graph.linksOf(path),
    };
    for (const [path, exposure] of (await (await language.published?.())?.(project)) ?? []) {
      exposures.set(path, exposure);
    }
    for (const [path, inputs] of (await (await language.routed?.())?.(project)) ?? []) {
      routes.set(path, inputs);
    }
  }
  const files = await pacedMap(followed, ({ path, language, hash }) => ({
    path,
    language: language.name,
    hash,
    links: graph.linksOf(path),
    isOwn: roles.isOwn(path),
    exposure: exposures.get(path),
    routed: routes.get(path),
  }));
  const known = new Set(files.map(({ path }) => path));
  const others = await snapshot.hashes(
    await pacedFilter(snapshot.paths, (path) => LANGUAGES.mayBeTemplate(path) && !known.has(path)),
  );
  const templates = [...others].map(([path, hash]) => ({
    path,
    language: TEMPLATE,
    hash,
    links: {},
    isOwn: roles.isOwn(path),
  }));
  return {
    files: [...files, ...templates],
    read: async (paths) =>
      (await snapshot.readMany(paths)).map(({ path, text }) => sourceTextOf(path, text, masker.file(path))),
  };
}
