import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { PackageSource } from '../../report/details/dependencies';
import type { EcosystemReader, PackageNode, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt } from '../manifest-folders';
import type { Mirrors } from '../mirrors';
import { limitAbout, noLockLimit, PackageList, staleLockLimit } from '../package-list';
import { type Registry, withhold } from '../private-registries';
import { folderOf, ProjectFiles } from '../project-files';
import { gemScheme } from '../versions/gem-scheme';
import { addLicenses, isPublicServer, mirrorsOf } from './configuration';
import { type Gemfile, type GemRequest, type Gemspec, parseGemfile, parseGemspec } from './gemfile';
import { type GemfileLock, type LockedGem, parseGemfileLock } from './gemfile-lock';

const INSTALLED_GEM = /(?:^|\/)(?:vendor\/(?:bundle|cache|ruby)|\.bundle|specifications)\//;
const SOURCES = new Map<string, PackageSource>([
  ['GEM', 'registry'],
  ['GIT', 'git'],
  ['PATH', 'path'],
]);

/** A Gemfile with all that it reads, or gemspecs that no Gemfile names. */
interface Bundle {
  folder: string;
  gemfiles: Gemfile[];
  gemspecs: Gemspec[];
  lock?: (GemfileLock & { file: string }) | undefined;
}

export const readBundler: EcosystemReader = (local, { environment, mirrors, installed }) => {
  const files = new ProjectFiles(local);
  const machine = new Machine(local.root, environment);
  const named = (pattern: RegExp): string[] =>
    files.named(pattern).filter((path) => !INSTALLED_GEM.test(path));
  const gemspecs = groupBy(
    named(/.\.gemspec$/).flatMap((file) => files.read(file, (text) => parseGemspec(file, text)) ?? []),
    ({ file }) => folderOf(file),
  );
  const bundles = [...new Set(named(/^(?:gemfile(?:\.lock)?|gems\.(?:rb|locked))$/).map(folderOf))].flatMap(
    (folder) => readBundle(files, folder, gemspecs) ?? [],
  );
  const taken = new Set(
    bundles.flatMap((bundle) => [
      ...bundle.gemspecs.map(({ file }) => folderOf(file)),
      ...(bundle.lock?.gems ?? []).flatMap((gem) => folderOfGem(gem, bundle.folder) ?? []),
    ]),
  );
  const alone = [...gemspecs].filter(([folder]) => !taken.has(folder));
  const projects = [
    ...bundles,
    ...alone.map(([folder, some]) => ({ folder, gemfiles: [], gemspecs: some })),
  ].map((bundle) => {
    const project = projectOf(bundle, mirrors);
    withhold(project.nodes, closed(mirrorsOf(machine, bundle.folder), mirrors));
    if (installed) {
      addLicenses(project.nodes, machine, bundle.folder);
    }
    return project;
  });
  return { projects, faults: files.faults };
};

function readBundle(
  files: ProjectFiles,
  folder: string,
  gemspecs: ReadonlyMap<string, Gemspec[]>,
): Bundle | undefined {
  const find = (...names: string[]): string | undefined =>
    names.map((name) => files.inFolder(folder, name)).find(Boolean);
  const paths = new Set([find('Gemfile', 'gems.rb') ?? []].flat());
  const gemfiles: Gemfile[] = [];
  for (const path of paths) {
    const gemfile = files.read(path, (text) => parseGemfile(path, text));
    for (const included of gemfile?.includes.map((way) => posix.join(folderOf(path), way)) ?? []) {
      paths.add(files.inFolder(folderOf(included), posix.basename(included)) ?? path);
    }
    // Any Ruby file may be called gems.rb.
    const isGemfile =
      gemfile && (!path.endsWith('.rb') || gemfile.servers.length + gemfile.requests.length > 0);
    gemfiles.push(...(isGemfile ? [gemfile] : []));
  }
  const file = find('Gemfile.lock', 'gems.locked');
  const lock =
    file === undefined ? undefined : files.read(file, (text) => ({ ...parseGemfileLock(file, text), file }));
  const folders = gemfiles.flatMap((each) =>
    each.gemspecFolders.map((way) => folderAt(folderOf(each.file), way)),
  );
  const own = [...new Set(folders)].flatMap((each) => gemspecs.get(each) ?? []);
  return gemfiles.length > 0 || lock ? { folder, gemfiles, gemspecs: own, lock } : undefined;
}

function folderOfGem({ source }: LockedGem, folder: string): string | undefined {
  return source.kind === 'PATH' ? folderAt(folder, source.remotes[0] ?? '') : undefined;
}

function closed(servers: readonly Registry[], mirrors: Mirrors): Registry[] {
  return servers.filter(({ address }) => !isPublicServer(address, mirrors));
}

function projectOf({ folder, gemfiles, gemspecs, lock }: Bundle, mirrors: Mirrors): PackageProject {
  const manifests = [...gemfiles, ...gemspecs];
  const isOwn = (gem: LockedGem): boolean =>
    folderOfGem(gem, folder) === folder || gemspecs.some(({ name }) => name === gem.name);
  const own = lock?.gems.filter(isOwn) ?? [];
  const ownNames = new Set([...gemspecs, ...own].flatMap(({ name }) => name ?? []));
  const list = lockedList(lock?.gems.filter((gem) => !isOwn(gem)) ?? [], lock?.file ?? '', mirrors);
  const servers = gemfiles.flatMap(({ file, servers: all }) =>
    all.map((address) => ({ address, place: file })),
  );
  const requests = manifests.flatMap((each) => each.requests).filter(({ wish }) => !ownNames.has(wish.name));
  const stale: string[] = [];
  for (const request of requests) {
    const { wish, isDoubtful, requires, server } = request;
    const locked = lock?.gems.some(({ name }) => name === wish.name) ? list.named(wish.name) : [];
    const fits = locked.some(({ version }) => gemScheme.satisfies(version ?? '', wish.range) !== false);
    // Bundler does not lock itself, nor a gem for a platform that the lockfile does not cover.
    const isLeftOut = locked.length === 0 && (wish.name === 'bundler' || lock?.requested.has(wish.name));
    if (lock && !fits && (isDoubtful || isLeftOut)) {
      continue;
    }
    const nodes = locked.length > 0 ? locked : [unlockedNode(list, request)];
    withhold(
      locked.length > 0 ? [] : nodes,
      closed(server === undefined ? servers : [{ address: server, place: wish.file }], mirrors),
    );
    for (const node of nodes) {
      node.importNames = requires;
      list.declare(
        node,
        isDoubtful ? { ...wish, range: lock?.requested.get(wish.name)?.range ?? wish.range } : wish,
      );
    }
    stale.push(...(fits ? [] : [wish.name]));
  }
  if (lock) {
    declareComputed(list, lock, own);
  }
  const computed = lock ? [] : manifests.filter(({ hasComputed }) => hasComputed).map(({ file }) => file);
  return {
    ecosystem: 'RubyGems',
    manager: 'bundler',
    manifests: manifests.map(({ file }) => file),
    lockfile: lock?.file ?? null,
    ownNames: [...ownNames],
    license: gemspecs[0]?.license ?? null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: lock !== undefined,
    isComplete: stale.length + computed.length === 0,
    limits: [
      ...(lock ? staleLockLimit(posix.basename(lock.file), stale) : [noLockLimit('Gemfile.lock')]),
      ...limitAbout(
        computed,
        (names) => `Gems whose names are computed are not listed: ${names} is not run.`,
      ),
    ],
  };
}

function lockedList(gems: readonly LockedGem[], place: string, mirrors: Mirrors): PackageList {
  const list = new PackageList();
  const nodes = new Map(
    gems.map((gem) => [gem, list.add({ ...gem, source: SOURCES.get(gem.source.kind) ?? 'url' })]),
  );
  for (const [{ source, dependencies }, node] of nodes) {
    withhold(
      [node],
      closed(
        source.remotes.map((address) => ({ address, place })),
        mirrors,
      ),
    );
    for (const [name, range] of dependencies) {
      for (const child of list.named(name)) {
        list.link(node, child, range);
      }
    }
  }
  return list;
}

function unlockedNode(list: PackageList, { wish: { name, range }, source }: GemRequest): PackageNode {
  return list.add({ name, version: /^=?\s*(\d[\w.]*)$/.exec(range.trim())?.[1] ?? null, source });
}

/** The lockfile knows every direct gem, also those that the manifests name in a way that cannot be read. */
function declareComputed(
  list: PackageList,
  lock: GemfileLock & { file: string },
  own: readonly LockedGem[],
): void {
  const declared = new Set(list.declarations.map(({ name }) => name));
  const start = { file: lock.file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const ofOwn = own.flatMap((gem) =>
    [...gem.dependencies].map(
      ([name, range]) => [name, { ...(lock.requested.get(gem.name) ?? start), range }] as const,
    ),
  );
  for (const [name, request] of [...lock.requested, ...ofOwn].filter(([each]) => !declared.has(each))) {
    for (const node of list.named(name)) {
      list.declare(node, { ...request, name, kind: 'production' });
    }
  }
}
