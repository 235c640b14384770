import { joinPaths } from '../../code/conventions/route-facts';
import type { ResolvedImport } from '../../code/imports/import-graph-types';
import { paced, pacedFlatMap } from '../../platform/paced';
import type { OverviewDetails } from '../../report/details/overview';
import type { CodeFile } from '../parsed-code';
import type { ProjectFiles } from '../project-files';
import { Mounting, type RouteFile } from './mounting';

type Route = OverviewDetails['routes'][number];

/** The HTTP routes that patterns find in the text. */
export async function findRoutes(
  project: ProjectFiles,
  code: readonly CodeFile[],
  edges: readonly ResolvedImport[],
): Promise<Route[]> {
  const files: RouteFile[] = [];
  for (const source of code) {
    project.signal.throwIfAborted();
    const file = await readRouteFile(source);
    if (file && file.routes.length + file.mounts.length > 0) {
      files.push(file);
    }
  }
  const mounting = new Mounting(files);
  for (const file of files.filter(({ mounts }) => mounts.length > 0)) {
    await paced(() =>
      mounting.add(
        file,
        edges.filter(({ from }) => from === file.file),
      ),
    );
  }

  const declared = await pacedFlatMap(files, (source) =>
    source.routes.flatMap(({ router, method, path, offset }) =>
      mounting.prefixesOf(source, router).map((prefix) => ({
        method,
        path: joinPaths(prefix, path),
        file: source.file,
        line: source.code.lineAt(offset),
      })),
    ),
  );
  return paced(() => distinct(declared));
}

/** A file may register a route several times, with checks first and the handler last. */
function distinct(routes: readonly Route[]): Route[] {
  return [...new Map(routes.map((route) => [`${route.method} ${route.path} ${route.file}`, route])).values()];
}

async function readRouteFile(source: CodeFile): Promise<RouteFile | undefined> {
  const reader = source.conventions.routes;
  if (!reader || !(await paced(() => reader.sign.test(source.text())))) {
    return undefined;
  }
  const code = await paced(() => source.code());
  return { file: source.path, code, ...(await paced(() => reader.read(code))) };
}
