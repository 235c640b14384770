import type { EcosystemReader, PackageNode, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt } from '../manifest-folders';
import { limitAbout, noLockLimit, PackageList, staleLockLimit } from '../package-list';
import { folderOf, ProjectFiles } from '../project-files';
import { composerScheme } from '../versions/composer-scheme';
import { type ComposerJson, parseComposerJson } from './composer-json';
import { type ComposerLock, type LockedPackage, parseComposerLock, parseInstalled } from './composer-lock';
import { isBranch, markPrivatePackages, sourceOf } from './repositories';

const INSTALLED_PACKAGE = /(?:^|\/)vendor\/[^/]+\/[^/]+\//;
const VENDOR = /(?<=^|\/)vendor\/(?:composer\/installed\.json)?$/;
const EXACT = /^=*\s*(v?\d+(?:\.\d+){0,3}(?:-[a-z]+\.?\d*)?)$/i;
const LATEST_LIMIT =
  'deps.dev does not cover Packagist, so latest versions are not known, and licences are those of the lockfile.';

interface Found {
  folder: string;
  manifest: ComposerJson | undefined;
  lock: ComposerLock | undefined;
  /** Null if `lock` is only what happens to be installed beside a manifest. */
  lockfile: string | null;
}

export const readComposer: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const machine = new Machine(local.root, environment);
  const folders = [
    ...files.named(/^composer\.(?:json|lock)$/).map(folderOf),
    // A plugin or an unpacked release often has its packages, and no manifest.
    ...[...local.passedOver, ...files.named('installed.json')].flatMap((path) =>
      VENDOR.test(path) ? path.replace(VENDOR, '') : [],
    ),
  ];
  const found = [...new Set(folders)]
    .filter((folder) => !INSTALLED_PACKAGE.test(folder))
    .sort()
    .map((folder) => readFolder(files, folder));
  const linked = new Set(
    found.flatMap(({ folder, lock }) =>
      (lock?.packages ?? []).flatMap(({ dist }) =>
        dist?.type === 'path' ? folderAt(folder, dist.url ?? '') : [],
      ),
    ),
  );
  const projects = found
    .filter(({ folder, manifest, lock }) => lock ?? (manifest && !linked.has(folder)))
    .map((each) => {
      const locked = new Map(each.lock?.packages.map((entry) => [entry.name, entry]));
      const project = projectOf(each, locked);
      markPrivatePackages(project.nodes, { manifest: each.manifest, locked }, machine, mirrors);
      return project;
    });
  return { projects, faults: files.faults };
};

function readFolder(files: ProjectFiles, folder: string): Found {
  const [file, lockfile] = ['composer.json', 'composer.lock'].map((name) => files.inFolder(folder, name));
  const manifest = file === undefined ? undefined : files.read(file, (text) => parseComposerJson(file, text));
  if (lockfile !== undefined) {
    const lock = files.read(lockfile, parseComposerLock);
    return { folder, manifest, lock, lockfile: lock ? lockfile : null };
  }
  const installed = `${folderAt(folder, manifest?.config['vendor-dir'] ?? 'vendor')}composer/installed.json`;
  return {
    folder,
    manifest,
    lock: files.readIfSound(installed, parseInstalled),
    lockfile: manifest ? null : installed,
  };
}

function projectOf(
  { manifest, lock, lockfile }: Found,
  locked: ReadonlyMap<string, LockedPackage>,
): PackageProject {
  const list = new PackageList();
  const all = [...locked.values()];
  const standIns = new Map(
    all.flatMap((entry) =>
      Object.keys({ ...entry.provide, ...entry.replace }).map((name) => [name.toLowerCase(), entry]),
    ),
  );
  const suggested = new Set(all.flatMap(({ suggest }) => suggest));
  const nodes = new Map<LockedPackage, PackageNode>();
  const enter = (entry: LockedPackage): PackageNode => {
    const node = list.add({ ...entry, source: sourceOf(entry, manifest) });
    nodes.set(
      entry,
      Object.assign(
        node,
        factsOf(entry, suggested),
        lock?.devNames && { dev: lock.devNames.has(entry.name) },
      ),
    );
    return node;
  };
  const stale: string[] = [];
  const ownNames = Object.keys({ ...manifest?.replace, ...manifest?.provide });
  for (const wish of manifest?.requests ?? []) {
    const entry = locked.get(wish.name);
    if (!entry && (standIns.has(wish.name) || ownNames.includes(wish.name))) {
      continue;
    }
    const fits = entry !== undefined && composerScheme.satisfies(entry.version, wish.range) !== false;
    const version = isBranch(wish.range) ? null : (EXACT.exec(wish.range.trim())?.[1] ?? null);
    const isTaken = entry !== undefined && (fits || lockfile !== null);
    list.declare(isTaken ? enter(entry) : list.add({ name: wish.name, version, source: 'registry' }), wish);
    stale.push(...(fits ? [] : [wish.name]));
  }
  // An old install may hold packages that nothing asks for any more.
  for (const entry of lockfile === null ? [] : all) {
    enter(entry);
  }
  for (const [entry, node] of nodes) {
    for (const [name, range] of Object.entries(entry.require)) {
      const needed = locked.get(name.toLowerCase());
      const child = needed ?? standIns.get(name.toLowerCase());
      if (child) {
        list.link(
          node,
          nodes.get(child) ?? enter(child),
          needed && range !== 'self.version' ? range : needed && entry.version,
        );
      }
    }
  }
  return {
    ecosystem: 'Packagist',
    manager: 'composer',
    manifests: manifest ? [manifest.file] : [],
    lockfile,
    ownNames: manifest?.name === undefined ? [] : [manifest.name],
    license: manifest?.license ?? null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: lock !== undefined,
    isComplete: stale.length === 0,
    limits: [
      ...(lock
        ? staleLockLimit(lockfile === null ? 'installed.json' : 'composer.lock', stale)
        : [noLockLimit('composer.lock')]),
      LATEST_LIMIT,
      ...limitAbout(
        list.nodes.filter(({ version }) => isBranch(version ?? '')).map(({ name }) => name),
        (names) => `A branch is no release, and is not checked for advisories: ${names}.`,
      ),
    ],
  };
}

function factsOf(entry: LockedPackage, suggested: ReadonlySet<string>): Partial<PackageNode> {
  const { name, type, license, abandoned, autoload, bin, extra, replace, provide } = entry;
  const namespaces = [...autoload['psr-4'], ...autoload['psr-0']].map((prefix) =>
    prefix.replace(/[\\_]$/, ''),
  );
  const loadsMore = 'files' in autoload || 'classmap' in autoload || namespaces.includes('');
  return {
    license,
    ...(abandoned && { deprecated: abandoned === true ? '' : `Use ${abandoned} instead.` }),
    importNames: namespaces.filter(Boolean),
    needsNoImport:
      type !== 'library' ||
      namespaces.length === 0 ||
      loadsMore ||
      bin !== undefined ||
      suggested.has(name) ||
      Object.keys({ ...provide, ...replace }).length > 0 ||
      extra.some((key) => key !== 'branch-alias'),
    isBundle: type === 'metapackage' || type === 'symfony-pack' || Object.keys(replace).length > 1,
  };
}
