import { FileFault } from '../../base/file-fault';
import { type EcosystemReader, GO_LIBRARY, type PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt, foldersUpFrom } from '../manifest-folders';
import { limitAbout, type PackageId, PackageList } from '../package-list';
import { folderOf, ProjectFiles } from '../project-files';
import { markPrivateModules } from './configuration';
import { type GoFile, isGoVersion, parseGoFile, type Replacement } from './go-mod';

type ByFolder = ReadonlyMap<string, GoFile>;

const LIMITS = [
  'go.mod does not say which module brings in an indirect one, or which are used only by tests.',
  'go.mod does not say which modules are private. The go command’s settings, such as GOPRIVATE and GOPROXY, decide.',
];
const WORKSPACE_LIMIT = 'Versions are those of this go.mod. Another module of the workspace may raise them.';
const LIBRARY_LIMIT =
  'stdlib is Go’s standard library, at the least version that the toolchain or go line asks for. A build may use a newer Go.';
const OLD_GO_LIMIT = 'Before Go 1.17, go.mod leaves out most indirect modules.';

export const readGo: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const readAll = (name: string, parse: typeof parseGoFile): ByFolder =>
    new Map(
      files
        .named(name)
        .flatMap((path) => files.read(path, (text) => parse(path, text)) ?? [])
        .map((parsed) => [folderOf(parsed.file), parsed]),
    );
  const modules = readAll('go.mod', parseModule);
  const workspaces = readAll('go.work', parseGoFile);
  const projects = [...modules].map(([folder, module]) => {
    const workspace = foldersUpFrom(folder)
      .map((above) => workspaces.get(above))
      .find((each) => each && usedFolders(each).includes(folder));
    return projectOf(module, workspace, modules);
  });
  markPrivateModules(
    projects.flatMap(({ nodes }) => nodes).filter(({ name }) => name !== GO_LIBRARY),
    new Machine(local.root, environment),
    mirrors,
  );
  return { projects, faults: files.faults };
};

function parseModule(file: string, text: string): GoFile {
  const parsed = parseGoFile(file, text);
  // An empty go.mod is the usual way to keep a folder out of a module.
  if (parsed.module === undefined && parsed.requires.length > 0) {
    throw new FileFault('it has no module line');
  }
  return parsed;
}

function usedFolders({ file, uses }: GoFile): string[] {
  return uses.map((way) => folderAt(folderOf(file), way));
}

function projectOf(module: GoFile, workspace: GoFile | undefined, modules: ByFolder): PackageProject {
  const members = workspace ? usedFolders(workspace).map((folder) => modules.get(folder)) : [];
  const ownNames = new Set([module, ...members].flatMap((member) => member?.module ?? []));
  const toolModules = new Set(module.tools.map((tool) => providerOf(tool, module)));
  const list = new PackageList();
  for (const { path, version, indirect, location } of module.requires) {
    const replacement = replacementOf(path, version, workspace ? [workspace, module] : [module]);
    if (ownNames.has(path) || (replacement && modules.has(replacement.folder ?? '/'))) {
      ownNames.add(path);
      continue;
    }
    const isExcluded = module.excludes.includes(`${path}@${version}`);
    const node = list.add(
      replacement?.folder === undefined
        ? remoteId(replacement?.to ?? path, replacement?.toVersion ?? (isExcluded ? '' : version))
        : { name: path, version: null, source: 'path' },
    );
    // A module that only provides a tool is marked indirect too.
    if (!indirect || toolModules.has(path)) {
      const role = indirect
        ? ({ kind: 'development', group: 'tool' } as const)
        : ({ kind: 'production' } as const);
      list.declare(node, { ...location, name: path, range: version, ...role });
    }
  }
  list.markUndeclaredIndirect();
  const isOld = Number(module.go?.match(/^1\.(\d+)/)?.[1] ?? 16) < 17;
  const hasLibrary = addLibrary(list, module);
  const unknown = list.nodes.filter(({ version, source }) => version === null && source !== 'path');
  return {
    ecosystem: 'Go',
    manager: 'go',
    manifests: [module.file],
    lockfile: null,
    ownNames: [...ownNames],
    license: null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: false,
    isComplete: !isOld || module.requires.length === 0,
    limits: [
      ...LIMITS,
      ...(hasLibrary ? [LIBRARY_LIMIT] : []),
      ...(workspace ? [WORKSPACE_LIMIT] : []),
      ...(isOld ? [OLD_GO_LIMIT] : []),
      ...limitAbout(
        unknown.map(({ name }) => name),
        (names) =>
          `The required version of ${names} is excluded or is no full version, so the go command picks one.`,
      ),
    ],
  };
}

/** Go writes `1.22` and `1.22rc1` where OSV has `1.22.0` and `1.22.0-rc.1`. */
function addLibrary(list: PackageList, { module, toolchain }: GoFile): boolean {
  const [, minor, patch = '.0', stage, step] =
    /^(\d+\.\d+)(\.\d+)?(?:(rc|beta)(\d+))?/.exec(toolchain?.version ?? '') ?? [];
  if (module === undefined || !toolchain || minor === undefined) {
    return false;
  }
  const node = list.add({
    name: GO_LIBRARY,
    version: `v${minor}${patch}${stage ? `-${stage}.${step}` : ''}`,
    source: 'registry',
  });
  node.license = 'BSD-3-Clause';
  list.declare(node, {
    ...toolchain.location,
    name: GO_LIBRARY,
    range: toolchain.version,
    kind: 'production',
  });
  return true;
}

/** Modules may nest, and the longest path wins. */
function providerOf(tool: string, { requires }: GoFile): string | undefined {
  return requires
    .map(({ path }) => path)
    .filter((path) => `${tool}/`.startsWith(`${path}/`))
    .sort((a, b) => b.length - a.length)[0];
}

function replacementOf(
  path: string,
  version: string,
  inOrder: GoFile[],
): (Replacement & { folder?: string }) | undefined {
  for (const { file, replaces } of inOrder) {
    const forPath = replaces.filter(({ from }) => from === path);
    const found =
      forPath.find(({ fromVersion }) => fromVersion === version) ??
      forPath.find(({ fromVersion }) => fromVersion === undefined);
    if (found) {
      return found.toVersion === undefined ? { ...found, folder: folderAt(folderOf(file), found.to) } : found;
    }
  }
  return undefined;
}

function remoteId(name: string, version: string): PackageId {
  return { name, version: isGoVersion(version) ? version : null, source: 'registry' };
}
