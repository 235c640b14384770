import { groupBy } from '../../base/collections';
import type { EcosystemReader, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt, foldersUpFrom } from '../manifest-folders';
import { limitAbout, staleLockLimit } from '../package-list';
import { describeRegistry, type Registry, withhold } from '../private-registries';
import { folderOf, ProjectFiles } from '../project-files';
import { configuredIndexes } from './configuration';
import { addInstalledFacts } from './installed';
import type { PythonLock } from './lock';
import { parsePdmLock } from './pdm-lock';
import { pipProject, readRequirementSet } from './pip-project';
import { parsePipfile, parsePipfileLock } from './pipfile';
import { parsePoetryLock } from './poetry-lock';
import { parsePylock } from './pylock';
import { asMemberOf, type Pyproject, parsePyproject } from './pyproject';
import { isPublicIndex, mayFit } from './requirement';
import { parseUvLock } from './uv-lock';

const LOCKS = [
  { manager: 'uv', name: 'uv.lock', parse: parseUvLock },
  { manager: 'poetry', name: 'poetry.lock', parse: parsePoetryLock },
  { manager: 'pdm', name: 'pdm.lock', parse: parsePdmLock },
  { manager: 'pipenv', name: 'Pipfile.lock', parse: parsePipfileLock },
  { manager: 'pylock', name: /^pylock(?:\.[^.]+)?\.toml$/, parse: parsePylock },
] as const;

const REQUIREMENTS_PATH =
  /(?:^|\/)(?:requirements\/[^/]+|(?:[\w.-]+[-_.])?requirements[\w.-]*)\.(?:txt|in)$/i;
const LOCK_LIMIT =
  'The lockfile covers every platform and Python version, so some of its packages may not be installed. Build requirements are not listed.';

export const readPython: EcosystemReader = (local, options) => {
  const { mirrors } = options;
  const files = new ProjectFiles(local);
  const machine = new Machine(local.root, options.environment);
  const withholdIn = (
    folder: string,
    { nodes }: PackageProject,
    own: ({ indexes: Registry[] } | undefined)[],
  ): void =>
    withhold(
      nodes,
      [...own.flatMap((file) => file?.indexes ?? []), ...configuredIndexes(machine, folder)].filter(
        ({ address }) => !isPublicIndex(address, mirrors),
      ),
    );
  const unlocked = new Map(
    files
      .named('pyproject.toml')
      .map((path) => [folderOf(path), files.read(path, (text) => parsePyproject(path, text, mirrors))]),
  );
  const pyprojects = new Map(unlocked);
  const found: { folder: string; project: PackageProject }[] = [];

  const readPipfile = (path: string): Pyproject | undefined =>
    files.read(path, (text) => parsePipfile(path, text, mirrors));
  const pipfiles = new Map(files.named('Pipfile').map((path) => [folderOf(path), readPipfile(path)]));

  for (const { manager, name, parse } of LOCKS) {
    for (const lockfile of files.named(name)) {
      const folder = folderOf(lockfile);
      const lock = files.read(lockfile, (text) => parse(text, mirrors));
      if (!lock) {
        continue;
      }
      markOrigins(lock, lockfile);
      // A pylock.toml beside a tool's own lockfile is an export, and the manifest is that tool's.
      const manifests = manager === 'pipenv' ? pipfiles : manager === 'pylock' ? unlocked : pyprojects;
      const project = lockedProject(manager, lockfile, lock, manifests);
      keepPrivate(
        project,
        manager === 'pylock' ? found.find((each) => each.folder === folder)?.project : undefined,
      );
      withholdIn(
        folder,
        project,
        project.manifests.map((path) => manifests.get(folderOf(path))),
      );
      found.push({ folder, project });
      for (const member of lock.members) {
        (manager === 'pipenv' ? pipfiles : unlocked).delete(folderAt(folder, member.folder));
      }
    }
  }
  for (const [folder, pipfile] of pipfiles) {
    if (pipfile) {
      const project = pipProject({ required: [], constraints: [] }, pipfile);
      withholdIn(folder, project, [pipfile]);
      found.push({ folder, project });
    }
  }

  const requirements = groupBy(
    files.named(/\.(?:txt|in)$/).filter((path) => REQUIREMENTS_PATH.test(path)),
    (path) => folderOf(path).replace(/(^|\/)requirements\/$/i, '$1'),
  );
  const included = new Set<string>();
  for (const folder of [...new Set([...requirements.keys(), ...unlocked.keys()])].sort()) {
    const paths = (requirements.get(folder) ?? []).filter((path) => !included.has(path));
    const own = unlocked.get(folder);
    const root = foldersUpFrom(folder)
      .map((above) => pyprojects.get(above))
      .find((each) => each?.isWorkspace);
    const set = readRequirementSet(files, paths);
    const pyproject = own && root ? asMemberOf(root, own) : own;
    const project = pipProject(set, pyproject);
    keepPrivate(project, found.find((locked) => locked.folder === folder)?.project);
    withholdIn(folder, project, [...set.required, ...set.constraints, pyprojects.get(folder), root]);
    for (const path of project.manifests) {
      included.add(path);
    }
    // A pyproject.toml may hold nothing but the settings of tools.
    if (project.nodes.length > 0 || project.ownNames.length > 0 || paths.some((path) => included.has(path))) {
      found.push({ folder, project });
    }
  }

  for (const { folder, project } of options.installed ? found : []) {
    addInstalledFacts(files, folder, project);
  }
  return { projects: found.map(({ project }) => project), faults: files.faults };
};

function markOrigins({ list, ofUnknownIndex }: PythonLock, lockfile: string): void {
  const unknown = new Set(ofUnknownIndex);
  for (const node of list.nodes) {
    if (node.source === 'registry' && !unknown.has(node)) {
      node.isPublic = true;
    } else if (node.source === 'private') {
      node.mayComeFrom = describeRegistry({ address: '', place: lockfile });
    }
  }
}

/** A requirements file that was exported from a lockfile no longer says which index a package is from. */
function keepPrivate(exported: PackageProject, locked: PackageProject | undefined): void {
  const lockedPrivate = locked?.nodes.filter(({ source }) => source === 'private') ?? [];
  const byName = new Map(lockedPrivate.map((node) => [node.name, node]));
  for (const node of exported.nodes.filter(({ name }) => byName.has(name))) {
    node.source = 'private';
    node.mayComeFrom = byName.get(node.name)?.mayComeFrom;
  }
}

function lockedProject(
  manager: (typeof LOCKS)[number]['manager'],
  lockfile: string,
  { list, members, lacksGraph }: PythonLock,
  pyprojects: ReadonlyMap<string, Pyproject | undefined>,
): PackageProject {
  const parts = members.map((member) => ({
    ...member,
    pyproject: pyprojects.get(folderAt(folderOf(lockfile), member.folder)),
  }));
  const manifests = parts.flatMap(({ pyproject }) => pyproject ?? []);
  const ownNames = parts.flatMap(({ name, pyproject }) => name ?? pyproject?.name ?? []);
  const stale: string[] = [];
  const leftOut: string[] = [];
  for (const { pyproject, uses } of parts) {
    for (const { id, wish } of pyproject?.requests.filter((each) => !ownNames.includes(each.id.name)) ?? []) {
      const locked = list.named(id.name).filter((node) => uses?.includes(node) ?? true);
      // These two lock only the groups that were asked for.
      if (locked.length === 0 && wish.kind !== 'production' && (manager === 'pdm' || manager === 'pylock')) {
        leftOut.push(wish.group ?? wish.name);
        continue;
      }
      const fitting = locked.filter(({ version }) => mayFit(version, wish.range));
      if (fitting.length === 0) {
        stale.push(wish.name);
      }
      const nodes = [fitting, locked].find((choice) => choice.length > 0) ?? [list.add(id)];
      for (const node of nodes) {
        list.declare(node, wish);
      }
    }
  }
  const isWhole = manifests.length === parts.length && !manifests.some((each) => each.hasDynamicDependencies);
  if (lacksGraph && isWhole) {
    list.markUndeclaredIndirect();
  }
  return {
    ecosystem: 'PyPI',
    manager,
    manifests: manifests.map(({ file }) => file),
    lockfile,
    ownNames,
    license: manifests[0]?.license ?? null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: !lacksGraph,
    isComplete: stale.length === 0,
    limits: [
      LOCK_LIMIT,
      ...(lacksGraph ? [`${lockfile} does not say which package brings in which.`] : []),
      ...staleLockLimit(lockfile, stale),
      ...limitAbout(leftOut, (groups) => `Groups that ${lockfile} does not lock are left out: ${groups}.`),
      ...(isWhole
        ? []
        : ['Not every manifest could tell its dependencies, so direct ones may show as transitive.']),
    ],
  };
}
