import type { LocalFiles } from '../../workspace/local-files';
import type {
  Declaration,
  Inventory,
  InventoryOptions,
  PackageNode,
  PackageProject,
} from '../inventory-types';
import { Machine } from '../machine';
import { ProjectFiles } from '../project-files';
import { configuredRegistries, toolSettingsFor } from './configuration';
import { InstalledPackages } from './installed';
import { limitsOf } from './limits';
import type { LockedPackage, Resolution } from './lock';
import type { Catalogs, Manifest, Request } from './manifest';
import { markOverridden } from './overrides';
import { ownScopes } from './own-scopes';
import { type SourceJudge, sourceJudge } from './registries';
import { isVersion, originOf, unalias } from './specifiers';
import { DEFAULT_REGISTRY } from './tool-settings';
import { asksForMember, findWorkspaces, memberPath, type Workspace } from './workspaces';

/** npm, pnpm, Yarn and Bun. */
export function readNpm(local: LocalFiles, options: InventoryOptions): Inventory {
  const files = new ProjectFiles(local);
  const machine = new Machine(local.root, options.environment);
  const projects = findWorkspaces(files)
    .map((workspace) => toProject(workspace, judgeFor(workspace, machine, options), local, options))
    // Many a `package.json` only sets a folder's module type.
    .filter(({ nodes, lockfile }) => nodes.length > 0 || lockfile !== null);
  return { projects, faults: files.faults };
}

function judgeFor(workspace: Workspace, machine: Machine, { mirrors }: InventoryOptions): SourceJudge {
  const { folder, manifests, lock, lockfiles } = workspace;
  const ofMembers = manifests
    .flatMap((manifest) => configuredRegistries(machine, manifest.folder, lock?.manager))
    .filter(({ scope }) => scope !== DEFAULT_REGISTRY);
  const registries = [...configuredRegistries(machine, folder, lock?.manager), ...ofMembers];
  const scopes = ownScopes(manifests, toolSettingsFor(machine, folder));
  return sourceJudge(registries, scopes, lockfiles[0] ?? `${folder}package.json`, mirrors);
}

function toProject(
  workspace: Workspace,
  judge: SourceJudge,
  local: LocalFiles,
  options: InventoryOptions,
): PackageProject {
  const { folder, manifests, lock } = workspace;
  const graph = new Graph(judge);
  graph.addAll(lock?.packages ?? []);
  const declarations: Declaration[] = [];
  const unlocked = new Set<string>();

  for (const manifest of manifests) {
    for (const request of manifest.requests) {
      const { name, kind, location } = request;
      const specifier = fromCatalog(workspace.catalogs, request);
      const locked = resolve(workspace, manifest, request);
      if (locked === 'member' || (!locked && asksForMember(manifests, name, specifier))) {
        continue;
      }
      if (!locked && kind !== 'peer' && kind !== 'optional') {
        unlocked.add(name);
      }
      const node = graph.add(locked ?? asRequested(name, specifier));
      declarations.push({ ...location, node, name, range: unalias(name, specifier).range, kind });
    }
  }

  markOverridden(graph.nodes, workspace);
  const folders = new Set([folder, ...manifests.map((manifest) => manifest.folder)]);
  const installed = new InstalledPackages(local, options.installed ? [...folders] : []);
  const peers = new Set([...(lock?.peers ?? []), ...installed.peers]);
  for (const node of graph.nodes) {
    installed.describe(node);
    if (peers.has(node.name)) {
      node.needsNoImport = true;
    }
  }
  return {
    ecosystem: 'npm',
    manager: workspace.manager,
    manifests: manifests.map(({ path }) => path),
    lockfile: lock ? (workspace.lockfiles[0] ?? null) : null,
    ownNames: manifests.flatMap(({ name }) => name ?? []),
    license: manifests[0]?.license ?? manifests[0]?.licenses ?? null,
    nodes: graph.nodes,
    declarations,
    hasGraph: lock !== undefined,
    isComplete: lock !== undefined && unlocked.size === 0,
    limits: limitsOf(workspace, {
      nodes: graph.nodes,
      declarations,
      unlocked: [...unlocked],
      unreadable: installed.unreadable,
    }),
  };
}

function resolve(workspace: Workspace, manifest: Manifest, request: Request): Resolution {
  const lookUp = (from: Manifest, asked: Request): Resolution =>
    workspace.lock?.resolve(
      memberPath(workspace.folder, from),
      asked.name,
      fromCatalog(workspace.catalogs, asked),
    );

  // A peer is whatever its manifest installs under that name, or else the workspace's root.
  const roots = workspace.manifests.filter(({ folder }) => folder === workspace.folder);
  for (const provider of request.kind === 'peer' ? [manifest, ...roots] : []) {
    const installing = provider.requests.find(({ name, kind }) => name === request.name && kind !== 'peer');
    const found = lookUp(provider, installing ?? request);
    if (found) {
      return found;
    }
  }
  return lookUp(manifest, request);
}

function fromCatalog(sources: readonly Catalogs[], { name, specifier }: Request): string {
  if (!specifier.startsWith('catalog:')) {
    return specifier;
  }
  const title = specifier.slice('catalog:'.length).trim() || 'default';
  const catalogs = sources.flatMap((each) => [
    each.catalogs?.[title],
    title === 'default' ? each.catalog : undefined,
  ]);
  return catalogs.find((catalog) => catalog && Object.hasOwn(catalog, name))?.[name] ?? specifier;
}

/** All that a manifest alone can tell. */
function asRequested(alias: string, specifier: string): LockedPackage {
  const { name, range } = unalias(alias, specifier);
  const pinned = range.replace(/^=?\s*v?/, '');
  const origin = originOf(range.startsWith('catalog:') ? '' : range);
  return { name, version: isVersion(pinned) ? pinned : null, origin, dependencies: [] };
}

/** Makes one node of a version that is installed in several places. */
class Graph {
  readonly nodes: PackageNode[] = [];
  private readonly positions = new Map<string, number>();
  private readonly known = new Map<LockedPackage, number>();

  constructor(private readonly judge: SourceJudge) {}

  add(locked: LockedPackage): number {
    const known = this.known.get(locked);
    if (known !== undefined) {
      return known;
    }
    const { name, version, license, deprecated, dev } = locked;
    const judged = this.judge(name, locked.origin);
    const id = `${judged.source} ${name}@${version}`;
    const position =
      this.positions.get(id) ??
      this.nodes.push({ name, version, ...judged, dependencies: [], license, deprecated, dev }) - 1;
    this.positions.set(id, position);
    this.known.set(locked, position);
    return position;
  }

  addAll(packages: readonly LockedPackage[]): void {
    // All nodes first, so that they keep the lockfile's order.
    const positions = packages.map((locked) => this.add(locked));
    for (const [index, locked] of packages.entries()) {
      const from = positions[index] ?? 0;
      const edges = this.nodes[from]?.dependencies ?? [];
      for (const { target, range } of locked.dependencies) {
        const node = this.add(target);
        const known = edges.find((edge) => edge.node === node);
        if (known) {
          known.fixedBy ??= target.fixedBy;
        } else if (node !== from) {
          edges.push({ node, range, fixedBy: target.fixedBy });
        }
      }
    }
  }
}
