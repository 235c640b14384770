import { existsSync } from 'node:fs';
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies';
import type { PackageManager } from '../inventory-types';
import { folderOf, type ProjectFiles } from '../project-files';
import { parseBunLock } from './bun-lock';
import type { Lock } from './lock';
import { type Catalogs, type Manifest, parseManifest } from './manifest';
import { memberMatcher } from './member-globs';
import { parseNpmLock } from './npm-lock';
import { parsePnpmLock } from './pnpm-lock';
import { readToolSettings, type ToolSettings } from './tool-settings';
import { parseYarnLock, type YarnContext } from './yarn-lock';

interface LockFormat {
  name: string;
  manager: PackageManager;
  parse(text: string, context: YarnContext): Lock;
}

/** In order of preference. A `package-lock.json` beside another tool's lockfile is most often a stray. */
const FORMATS: readonly LockFormat[] = [
  { name: 'pnpm-lock.yaml', manager: 'pnpm', parse: parsePnpmLock },
  { name: 'bun.lock', manager: 'bun', parse: parseBunLock },
  { name: 'yarn.lock', manager: 'yarn-classic', parse: parseYarnLock },
  { name: 'npm-shrinkwrap.json', manager: 'npm', parse: parseNpmLock },
  { name: 'package-lock.json', manager: 'npm', parse: parseNpmLock },
];

/** A folder that is installed as one, with its members. */
export interface Workspace {
  folder: string;
  manager: PackageManager;
  manifests: Manifest[];
  /** The preferred one first. */
  lockfiles: string[];
  hasBinaryLock: boolean;
  /** Of the first lockfile, unless it has a fault. */
  lock: Lock | undefined;
  catalogs: Catalogs[];
}

export function findWorkspaces(files: ProjectFiles): Workspace[] {
  const manifests = new Map<string, Manifest>();
  for (const path of files
    .named('package.json')
    .filter((each) => each === files.inFolder(folderOf(each), 'package.json'))) {
    const manifest = files.read(path, (text) => parseManifest(path, text));
    if (manifest) {
      manifests.set(manifest.folder, manifest);
    }
  }
  const settings = readToolSettings(files);
  const locked = new Set(FORMATS.flatMap(({ name }) => files.named(name)).map(folderOf));
  const pnpmRoots = files.named('pnpm-workspace.yaml').map(folderOf);
  const taken = new Set<string>();
  const workspaces: Workspace[] = [];

  // Sorted, a folder comes before those inside it.
  for (const folder of [...new Set([...manifests.keys(), ...locked, ...pnpmRoots])].sort()) {
    if (locked.has(folder) || !taken.has(folder)) {
      const workspace = openWorkspace(files, folder, manifests, settings);
      // A member that only its own lockfile knows is a project of its own.
      workspace.manifests = workspace.manifests.filter(
        (each) => each.folder === folder || !locked.has(each.folder) || isLockedIn(workspace, each),
      );
      for (const manifest of workspace.manifests) {
        taken.add(manifest.folder);
      }
      workspaces.push(workspace);
    }
  }
  return workspaces;
}

/** As lockfiles write it: from the workspace's folder, without a trailing `/`. */
export function memberPath(workspaceFolder: string, manifest: Manifest): string {
  return manifest.folder.slice(workspaceFolder.length, -1);
}

/** Without a lockfile's word, a member answers a request that its version fits. */
export function asksForMember(manifests: readonly Manifest[], name: string, range: string): boolean {
  const fits = ({ version }: Manifest): boolean => range === '*' || !version || satisfies(version, range);
  return range.startsWith('workspace:') || manifests.some((each) => each.name === name && fits(each));
}

function isLockedIn({ folder, lock }: Workspace, manifest: Manifest): boolean {
  return lock !== undefined && (lock.members?.includes(memberPath(folder, manifest)) ?? true);
}

function openWorkspace(
  files: ProjectFiles,
  folder: string,
  allManifests: ReadonlyMap<string, Manifest>,
  allSettings: ReadonlyMap<string, ToolSettings[]>,
): Workspace {
  const root = allManifests.get(folder);
  const pnpmGlobs = allSettings.get(folder)?.find((each) => each.memberGlobs)?.memberGlobs;
  const globs = pnpmGlobs ?? root?.workspaces?.packages;
  const isListed = memberMatcher(globs);
  const inside = [...allManifests.values()].filter((each) => each !== root && each.folder.startsWith(folder));
  const manifestsWhere = (isMember: (path: string) => boolean): Manifest[] => [
    ...(root ? [root] : []),
    ...inside.filter((each) => isMember(memberPath(folder, each))),
  ];

  const named = namedManager(root);
  const found = FORMATS.flatMap((format) => {
    const path = files.inFolder(folder, format.name);
    return path === undefined ? [] : [{ ...format, path }];
  });
  const isNamed = ({ manager }: LockFormat): boolean => manager === named?.replace('berry', 'classic');
  const lockfiles = [...found.filter(isNamed), ...found.filter((each) => !isNamed(each))];
  const [chosen] = lockfiles;
  const names = new Set(manifestsWhere(isListed).map(({ name }) => name));
  const context = { isMemberName: (name: string) => names.has(name), resolutions: root?.resolutions ?? {} };
  const lock = chosen && files.read(chosen.path, (text) => chosen.parse(text, context));

  // Discovery leaves it out as binary.
  const hasBinaryLock = existsSync(join(files.local.root, folder, 'bun.lockb'));
  const hinted = hasBinaryLock ? 'bun' : pnpmGlobs ? 'pnpm' : 'npm';
  const settings = [...allSettings]
    .filter(([above]) => folder.startsWith(above))
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([, each]) => each);
  return {
    folder,
    manager: lock?.manager ?? named ?? chosen?.manager ?? hinted,
    manifests: manifestsWhere((path) => isListed(path) || lock?.members?.includes(path) === true),
    lockfiles: lockfiles.map(({ path }) => path),
    hasBinaryLock,
    lock,
    catalogs: [root?.workspaces ?? {}, root ?? {}, ...settings],
  };
}

function namedManager(manifest: Manifest | undefined): PackageManager | undefined {
  const [name, version = ''] = manifest?.packageManager?.split('@') ?? [];
  if (name === 'yarn') {
    return version.startsWith('1.') ? 'yarn-classic' : 'yarn-berry';
  }
  return name === 'npm' || name === 'pnpm' || name === 'bun' ? name : undefined;
}
