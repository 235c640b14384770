import type { ImportGraph } from '../../code/imports/import-graph-types';
import { formatOf, readManifests } from '../../packages/manifests';
import { pacedEach, pacedFilter } from '../../platform/paced';
import { findEntryPoints, textsThatMayStart } from '../../project/entry-points';
import { findParts, toPart } from '../../project/parts/find-parts';
import { findRequests, sendsRequests } from '../../project/requests/find-requests';
import { mayShowTechnology } from '../../project/technologies';
import type { ServedRequest } from '../../report/details/architecture';
import type { Part } from '../../report/details/parts';
import { languageOf } from '../../workspace/languages';
import type { AnalysisContext } from '../analysis';
import { ownRoutes } from '../own-routes';
import { coversFile, folderInScope } from '../scope';

const NO_CALLERS = ['CSS', 'SQL', 'Protocol Buffers', 'Terraform'];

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
  await read(await pacedFilter(own, (path) => formatOf(path) !== undefined || mayShowTechnology(path)));
  const places = { base: folderInScope(scope), own, manifests: await readManifests(own, textOf) };
  const entryPoints = await findEntryPoints(places, { textOf, edges: graph.edges });
  await read(entryPoints.map(({ file }) => file));
  const sizes = own.flatMap((path) => {
    const lines = graph.indexed.files.get(path)?.lines;
    return lines === undefined ? [] : [{ path, lines, language: languageOf(path).name }];
  });
  return (await findParts({ ...places, code: sizes, graph, entryPoints, textOf })).map(toPart);
}

/** The calls of the project's own endpoints that start or end in the scope. Routes are dear, so they are sought only for a server that something calls. */
export async function requestsIn(parts: readonly Part[], context: AnalysisContext): Promise<ServedRequest[]> {
  const { snapshot, scope, code } = context;
  if (!parts.some(({ kind }) => kind === 'server' || kind === 'web application')) {
    return [];
  }
  const roles = await code.roles();
  const files = await snapshot.readMany(
    await pacedFilter(snapshot.paths, (path) => {
      const { name, kind } = languageOf(path);
      return kind === 'code' && !NO_CALLERS.includes(name) && roles.isOwn(path);
    }),
  );
  let first = -1;
  await pacedEach(files.entries(), ([at, { path, text }]) => {
    first = first === -1 && sendsRequests(path, text) ? at : first;
  });
  if (first === -1) {
    return [];
  }
  const masker = await snapshot.masker(context.progress('Finding requests'));
  const routes = await ownRoutes(context);
  const callers = routes.length > 0 ? files.slice(first).map(({ path }) => path) : [];
  const requests = await findRequests(callers, (path) => masker.file(path), routes);
  return requests.filter(({ from, to }) => coversFile(scope, from) || coversFile(scope, to));
}
