import satisfies from 'semver/functions/satisfies';
import { groupBy } from '../../base/collections';
import type { PackageSource } from '../../report/details/dependencies';
import type { EcosystemReader, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt, foldersUpFrom } from '../manifest-folders';
import type { Mirrors } from '../mirrors';
import { noLockLimit, PackageList, staleLockLimit } from '../package-list';
import { folderOf, ProjectFiles } from '../project-files';
import { parseCargoLock } from './cargo-lock';
import { type CargoManifest, type CrateDetail, parseCargoManifest } from './cargo-manifest';
import { markReplacedCrates } from './configuration';

const LOCK_LIMIT = 'Cargo.lock covers every platform and feature, so some of its crates may never be built.';

export const readCargo: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const manifests = new Map(
    files
      .named('Cargo.toml')
      .map((path) => [folderOf(path), files.read(path, (text) => parseCargoManifest(path, text))]),
  );
  const rootOf = (folder: string): string =>
    foldersUpFrom(folder).find((above) => {
      const manifest = manifests.get(above);
      // Where a manifest is damaged, its lockfile still shows a root.
      return manifest
        ? manifest.workspace?.exclude.every((way) => !folder.startsWith(folderAt(above, way)))
        : manifests.has(above) && files.inFolder(above, 'Cargo.lock') !== undefined;
    }) ?? folder;
  const machine = new Machine(local.root, environment);
  const projects = [...groupBy([...manifests.keys()].sort(), rootOf)].map(([root, folders]) => {
    const members = folders.flatMap((folder) => manifests.get(folder) ?? []);
    const project = projectOf(files, root, members, mirrors);
    markReplacedCrates(project.nodes, machine, root, mirrors);
    return project;
  });
  return {
    projects: projects.filter((project) => project.manifests.length > 0 || project.lockfile !== null),
    faults: files.faults,
  };
};

function projectOf(
  files: ProjectFiles,
  root: string,
  manifests: CargoManifest[],
  mirrors: Mirrors,
): PackageProject {
  const workspace = manifests.find(({ file }) => folderOf(file) === root)?.workspace;
  const ownNames = new Set(manifests.flatMap((manifest) => manifest.package?.name ?? []));
  const lockfile = files.inFolder(root, 'Cargo.lock');
  const lock = lockfile ? files.read(lockfile, (text) => parseCargoLock(text, ownNames, mirrors)) : undefined;
  const list = lock?.list ?? new PackageList();
  const stale: string[] = [];
  for (const manifest of manifests) {
    const uses = lock?.members.get(manifest.package?.name ?? '');
    if (manifest.package && !uses) {
      stale.push(manifest.package.name);
    }
    for (const { wish, detail: written } of manifest.requests) {
      const detail = (written.workspace && workspace?.dependencies[wish.name]) || written;
      const name = detail.package ?? wish.name;
      const range = detail.version === '*' ? '' : (detail.version ?? '');
      const locked = list.named(name).filter((node) => lock && (uses?.includes(node) ?? true));
      // `[patch]` can turn a registry's crate into a member.
      if (ownNames.has(name) && (detail.path !== undefined || (locked.length === 0 && (lock || !range)))) {
        continue;
      }
      const fitting = locked.find(({ version }) => fits(version, range));
      if (!fitting && uses) {
        stale.push(name);
      }
      const version = /^=\s*(\d+\.\d+\.\d+[\w.+-]*)$/.exec(range)?.[1] ?? null;
      const node = fitting ?? locked[0] ?? list.add({ name, version, source: sourceOf(detail) });
      list.declare(node, { ...wish, range, editIn: written.workspace ? `${root}Cargo.toml` : undefined });
    }
  }
  const license = manifests.map((manifest) => manifest.package?.license).find((each) => each !== undefined);
  return {
    ecosystem: 'crates.io',
    manager: 'cargo',
    manifests: manifests.map(({ file }) => file),
    lockfile: lock && lockfile ? lockfile : null,
    ownNames: [...ownNames],
    license: typeof license === 'string' ? license : (workspace?.package?.license ?? null),
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: lock !== undefined,
    isComplete: lock ? [...stale].length === 0 : list.nodes.length === 0,
    limits: lock ? [LOCK_LIMIT, ...staleLockLimit('Cargo.lock', stale)] : [noLockLimit('Cargo.lock')],
  };
}

/** In Cargo a bare version means `^`, and a comma means "and". */
function fits(version: string | null, range: string): boolean {
  const clauses = range.split(',').map((clause) => clause.trim().replace(/^\d[^*]*$/, '^$&'));
  return version === null || satisfies(version, clauses.join(' '), { includePrerelease: true });
}

function sourceOf({ path, git, registry, workspace }: CrateDetail): PackageSource {
  if (path !== undefined || git !== undefined) {
    return path === undefined ? 'git' : 'path';
  }
  // `workspace` is still set if the root could not be read, and then the origin is not known.
  return workspace || (registry ?? 'crates-io') !== 'crates-io' ? 'private' : 'registry';
}
