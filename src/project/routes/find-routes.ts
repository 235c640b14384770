import type { ResolvedImport } from '../../code/imports/import-graph-types';
import { CodeText } from '../../code/syntax/code-text';
import { LANGUAGES } from '../../languages/registry';
import { paced, pacedFlatMap } from '../../platform/paced';
import type { OverviewDetails } from '../../report/details/overview';
import { compareText } from '../../report/finding';
import { nearestIn } from '../packages';
import type { ProjectFiles } from '../project-files';
import { goRoutes } from './go';
import { javaRoutes } from './java';
import { javascriptRoutes } from './javascript';
import { Mounting, type RouteFile } from './mounting';
import { nextRoutes } from './next-js';
import { pythonRoutes } from './python';
import { joinPaths, type RouteReader } from './route-facts';

type Route = OverviewDetails['routes'][number];

const READERS: Record<string, RouteReader> = {
  javascript: javascriptRoutes,
  python: pythonRoutes,
  java: javaRoutes,
  go: goRoutes,
};

/** The HTTP routes that the code serves, by path. */
export async function findRoutes(project: ProjectFiles, edges: readonly ResolvedImport[]): Promise<Route[]> {
  const files: RouteFile[] = [];
  for (const path of project.ownCode) {
    project.signal.throwIfAborted();
    const file = await readRouteFile(path, project.masker.file(path) ?? '');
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
  const routes = [...declared, ...(await routesByFileName(project))];
  return paced(() => distinct(routes).sort(compareRoutes));
}

/** A file may register a route several times, with checks first and the handler last. */
function distinct(routes: readonly Route[]): Route[] {
  return [...new Map(routes.map((route) => [`${route.method} ${route.path} ${route.file}`, route])).values()];
}

/** Paths whose start is not known come last. */
function compareRoutes(a: Route, b: Route): number {
  return (
    Number(b.path.startsWith('/')) - Number(a.path.startsWith('/')) ||
    compareText(a.path, b.path) ||
    compareText(a.method, b.method) ||
    compareText(a.file, b.file)
  );
}

async function readRouteFile(file: string, source: string): Promise<RouteFile | undefined> {
  const language = LANGUAGES.of(file)?.name;
  const reader = READERS[language ?? ''];
  if (!language || !reader || !(await paced(() => reader.sign.test(source)))) {
    return undefined;
  }
  const code = await paced(() => new CodeText(source, language));
  return { file, code, ...(await paced(() => reader.read(code))) };
}

async function routesByFileName({ manifests, ownCode, masker }: ProjectFiles): Promise<Route[]> {
  const packages = new Map(
    manifests.filter(({ ecosystem }) => ecosystem === 'npm').map((each) => [each.folder, each]),
  );
  return pacedFlatMap(ownCode, (file) => {
    const owner = nearestIn(packages, file);
    return owner?.dependencies.includes('next')
      ? nextRoutes(file, owner.folder, masker.file(file) ?? '')
      : [];
  });
}
