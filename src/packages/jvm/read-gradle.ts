import { groupBy } from '../../base/collections';
import type { Declaration, EcosystemReader, PackageNode, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { foldersUpFrom } from '../manifest-folders';
import { limitAbout, noLockLimit, PackageList } from '../package-list';
import type { Registry } from '../private-registries';
import { folderOf, ProjectFiles } from '../project-files';
import { exactVersion, PRIVATE_LIMIT, sourceOfArtifact } from './coordinates';
import { type Library, parseCatalog } from './gradle-catalog';
import { parseGradleLock } from './gradle-lock';
import { initRepositories, repositoriesAboveRoot, repositoriesOf } from './gradle-repositories';
import { parseScript, type ScriptUse, usesIn, variablesOf } from './gradle-script';
import { markPrivateArtifacts, readMavenSettings } from './maven-settings';

const SCRIPT = /\.gradle(?:\.kts)?$/i;
const CATALOG = /\.versions\.toml$/i;
const LOCKFILE = /gradle\.lockfile$/i;
const SCRIPT_LIMIT =
  'Build scripts are not run, so a dependency that a script or plugin computes is not seen as direct.';
const LOCK_LIMIT = 'gradle.lockfile does not say which package brings in which.';

export const readGradle: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const roots = new Set(files.named(/^settings\.gradle(?:\.kts)?$/).map(folderOf));
  const rootOf = (path: string): string =>
    foldersUpFrom(folderOf(path)).find((folder) => roots.has(folder)) ??
    folderOf(path).replace(/(^|\/)gradle\/$/, '$1');
  const paths = [SCRIPT, CATALOG, LOCKFILE].flatMap((pattern) => files.named(pattern));
  const machine = new Machine(local.root, environment);
  const builds = [...groupBy(paths, rootOf)].map(([root, own]) => ({ root, ...buildOf(files, root, own) }));
  const projects = builds.map(({ root, project }) => {
    const repositories = [
      // `buildSrc` and included builds hold the conventions of the build around them.
      ...builds
        .filter((each) => each.root.startsWith(root) || root.startsWith(each.root))
        .flatMap((each) => each.repositories),
      ...(foldersUpFrom(root).some((folder) => roots.has(folder)) ? [] : repositoriesAboveRoot(machine)),
      ...initRepositories(machine),
    ];
    markPrivateArtifacts(
      project.nodes,
      { ...readMavenSettings(machine, root), repositories },
      machine,
      mirrors,
    );
    return project;
  });
  return { projects: projects.filter(({ nodes }) => nodes.length > 0), faults: files.faults };
};

function buildOf(
  files: ProjectFiles,
  root: string,
  paths: string[],
): { project: PackageProject; repositories: Registry[] } {
  const readAll = <Parsed>(
    pattern: RegExp,
    parse: (text: string, path: string) => Parsed,
  ): { path: string; content: Parsed }[] =>
    paths
      .filter((path) => pattern.test(path))
      .flatMap((path) => files.read(path, (text) => ({ path, content: parse(text, path) })) ?? []);
  const scripts = readAll(SCRIPT, parseScript);
  const catalogs = readAll(CATALOG, (text, path) => parseCatalog(path, text));
  const locks = readAll(LOCKFILE, parseGradleLock);
  // The locks of settings and build scripts say nothing of the program's dependencies.
  const lockfile = locks.find(({ path }) => !/-gradle\.lockfile$/i.test(path))?.path ?? null;
  const catalog = new Map(catalogs.flatMap(({ content }) => [...content]));
  const variablesFor = (folder: string): Map<string, string> =>
    new Map([
      ...propertiesIn(files, root),
      ...foldersUpFrom(folder)
        .toReversed()
        .flatMap((above) => scripts.filter(({ path }) => folderOf(path) === above))
        .flatMap(({ content }) => variablesOf(content)),
    ]);
  const ownGroups = [
    ...propertiesIn(files, root).flatMap(([name, value]) => (name === 'group' ? [value] : [])),
    ...scripts.flatMap(
      ({ content }) => /^[ \t]*group\s*=?\s*["'](\w+\.[\w.-]+)["']\s*$/m.exec(content)?.[1] ?? [],
    ),
  ];

  const list = new PackageList();
  const add = (name: string, version: string | null): PackageNode =>
    list.add({ name, version, source: sourceOfArtifact(name, version, ownGroups) });
  const lockedIn = new Map<string, PackageNode[]>();
  for (const { path, content } of locks) {
    const nodes = content.map(({ name, version, configurations }) => {
      const node = add(name, version);
      node.dev = node.dev !== false && !configurations.some(isShipped);
      return node;
    });
    lockedIn.set(folderOf(path), [...(lockedIn.get(folderOf(path)) ?? []), ...nodes]);
  }
  const declare = ({ configuration, library }: ScriptUse, folder: string): void => {
    const { name, range, preferred = '', location } = library;
    const locked = (lockedIn.get(folder) ?? []).filter((node) => node.name === name);
    const nodes = locked.length > 0 ? locked : [add(name, exactVersion(range) ?? exactVersion(preferred))];
    for (const node of nodes) {
      list.declare(node, { ...location, name, range, kind: kindOf(configuration), group: configuration });
    }
  };

  const unused = new Set<Library>(lockfile ? [] : [...catalog.values()].flat());
  for (const { path, content } of scripts) {
    for (const use of usesIn(path, content, variablesFor(folderOf(path)), catalog)) {
      declare(use, folderOf(path));
      unused.delete(use.library);
    }
  }
  // With no lockfile to say otherwise, a plugin may use them.
  for (const library of unused) {
    declare({ configuration: 'implementation', library }, root);
  }
  list.markUndeclaredIndirect();
  const project: PackageProject = {
    ecosystem: 'Maven',
    manager: 'gradle',
    manifests: [...scripts, ...catalogs].map(({ path }) => path),
    lockfile,
    ownNames: [],
    license: null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: false,
    isComplete: Boolean(lockfile),
    limits: [
      lockfile ? LOCK_LIMIT : noLockLimit('gradle.lockfile'),
      SCRIPT_LIMIT,
      PRIVATE_LIMIT,
      ...limitAbout(
        [...unused].map(({ name }) => name),
        (names) =>
          `These are in a version catalog and count as production, though no script names them: ${names}.`,
      ),
    ],
  };
  const repositories = paths
    .filter((path) => SCRIPT.test(path))
    .flatMap((path) => {
      const script = scripts.find((each) => each.path === path)?.content;
      // One that cannot be read might have named a private repository.
      return script === undefined
        ? { address: '', place: path }
        : repositoriesOf(script, path, variablesFor(folderOf(path)));
    });
  return { project, repositories };
}

function propertiesIn(files: ProjectFiles, folder: string): [string, string][] {
  const path = files.inFolder(folder, 'gradle.properties');
  const lines = path
    ? files.read(path, (text) => [...text.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:](.*)/gm)])
    : [];
  return (lines ?? []).map(([, name = '', value = '']) => [name, value.trim()]);
}

function kindOf(configuration: string): Declaration['kind'] {
  if (/^test|Test|^development/.test(configuration)) {
    return 'development';
  }
  return /^(?:classpath$|kapt|ksp)|nnotationProcessor$/.test(configuration) ? 'build' : 'production';
}

/** Other configurations serve tests, or tools such as Checkstyle. */
function isShipped(configuration: string): boolean {
  return /(?:compile|runtime)(?:Classpath)?$/i.test(configuration) && kindOf(configuration) === 'production';
}
