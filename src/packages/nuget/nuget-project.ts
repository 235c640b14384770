import { basename, dirname, parse } from 'node:path';
import { relativeTo } from '../../platform/paths';
import type { PackageNode, PackageProject } from '../inventory-types';
import { foldersUpFrom } from '../manifest-folders';
import { limitAbout, PackageList, staleLockLimit } from '../package-list';
import { folderOf, type ProjectFiles } from '../project-files';
import { lowestVersion, normalVersion, parseRange } from '../versions/nuget-scheme';
import { pathFrom } from './evaluate';
import type { MsBuildProject, Reference } from './references';
import { parseAssets, parseLock, type RestoredPackage, type RestoredTarget } from './restored';

export const NOT_RESTORED =
  'With no packages.lock.json, transitive packages are listed only after "dotnet restore" has run.';

/** One project's packages. `others` are all projects by their absolute paths. */
export function nugetProject(
  files: ProjectFiles,
  project: MsBuildProject,
  others: ReadonlyMap<string, MsBuildProject>,
): PackageProject {
  const { file, source, evaluation, references } = project;
  const { name } = parse(file);
  const lockfile = [`packages.${name.replaceAll(' ', '_')}.lock.json`, 'packages.lock.json']
    .map((each) => files.inFolder(folderOf(file), each))
    .find(Boolean);
  const lock = lockfile === undefined ? undefined : files.read(lockfile, parseLock);
  const targets = lock ?? readAssets(files, project);
  const graph = new Graph(targets ?? []);
  const stale: string[] = [];
  for (const reference of references) {
    const asked = graph.targets.filter(({ requested }) => requested.has(reference.name.toLowerCase()));
    const same = asked.filter(({ requested }) =>
      areAlike(reference.range, requested.get(reference.name.toLowerCase())),
    );
    const isStale = same.length === 0 && !(targets && reference.isDoubtful);
    // A restore would change the lockfile, but until then it is what the repository says.
    const restored = graph.nodesOf(reference.name, isStale && lock ? asked : same);
    for (const node of isStale ? [graph.unrestored(reference), ...restored] : restored) {
      graph.declare(node, reference, project);
    }
    stale.push(...(isStale ? [reference.name] : []));
  }
  for (const other of targets ? referredTo(project, others) : []) {
    for (const reference of other.references.filter(({ kind }) => kind === 'production' || other.isTest)) {
      for (const node of graph
        .nodesOf(reference.name, graph.targets)
        .filter((each) => !graph.isDeclared(each))) {
        graph.declare(node, { ...reference, kind: project.isTest ? 'development' : reference.kind }, other);
      }
    }
  }
  graph.addRest(lock !== undefined);
  const { nodes, declarations } = graph.list;
  const keepers = [...evaluation.sources].filter(
    (each) => each === source || (nodes.length > 0 && each.entries.length > 0),
  );
  const isUnrestored = !targets && nodes.length > 0;
  return {
    ecosystem: 'NuGet',
    manager: 'dotnet',
    manifests: [
      ...new Set([
        ...keepers.flatMap((each) => each.file ?? []),
        ...references.flatMap(({ places }) => places.map((place) => place.file)),
      ]),
    ],
    lockfile: lock && lockfile ? lockfile : null,
    ownNames: [name],
    license: evaluation.property('PackageLicenseExpression') || null,
    nodes,
    declarations,
    hasGraph: !isUnrestored,
    isComplete: stale.length + project.looseAssemblies.length === 0,
    limits: [
      ...(isUnrestored
        ? [NOT_RESTORED]
        : staleLockLimit(lock ? 'packages.lock.json' : 'project.assets.json', stale)),
      ...looseLimit(project),
    ],
  };
}

export function looseLimit({ looseAssemblies }: MsBuildProject): string[] {
  return limitAbout(
    looseAssemblies,
    (names) => `Assemblies that come from a folder are neither listed nor checked: ${names}.`,
  );
}

/** It is a build's output, so it is not the project's lockfile, and one that cannot be used is no fault. */
function readAssets(
  files: ProjectFiles,
  { file, source, evaluation }: MsBuildProject,
): RestoredTarget[] | undefined {
  const set = ['MSBuildProjectExtensionsPath', 'BaseIntermediateOutputPath']
    .flatMap((property) => evaluation.property(property) ?? [])
    .flatMap((path) => relativeTo(files.local.root, pathFrom(dirname(source.path), path)) ?? []);
  const shared = evaluation.isOn('UseArtifactsOutput') ? foldersUpFrom(folderOf(file)) : [];
  const folders = [
    ...set,
    ...shared.map((above) => `${above}artifacts/obj/${parse(file).name}`),
    `${folderOf(file)}obj`,
  ];
  return folders
    .map((folder) => files.readIfSound(`${folder}/project.assets.json`, parseAssets))
    .find((assets) => assets && (assets.projectName ?? basename(file)) === basename(file))?.targets;
}

function referredTo(project: MsBuildProject, others: ReadonlyMap<string, MsBuildProject>): MsBuildProject[] {
  const reached = new Set([project]);
  for (const each of reached) {
    for (const other of each.projects.flatMap((path) => others.get(path) ?? [])) {
      reached.add(other);
    }
  }
  return [...reached].slice(1);
}

/** A range that the files do not give is taken on trust. */
function areAlike(declared: string, restored = ''): boolean {
  const [one, other] = [declared, restored].map((text) => {
    const range = parseRange(text);
    return (
      range &&
      JSON.stringify({
        ...range,
        low: normalVersion(range.low),
        high: normalVersion(range.high),
      }).toLowerCase()
    );
  });
  return declared === '' || one === undefined || one === other;
}

/** Takes in a restored package only when it is asked for, so that an old restore adds nothing that is gone. */
class Graph {
  readonly list = new PackageList();
  private readonly nodes = new Map<RestoredPackage, PackageNode>();
  private readonly declared = new Set<PackageNode>();

  constructor(readonly targets: readonly RestoredTarget[]) {}

  nodesOf(name: string, targets: readonly RestoredTarget[]): PackageNode[] {
    return targets.flatMap((target) => this.nodeOf(name, target) ?? []);
  }

  unrestored({ name, range }: Reference): PackageNode {
    return this.list.add({ name, version: lowestVersion(range) ?? null, source: 'registry' });
  }

  declare(node: PackageNode, { name, range, kind, places, pin }: Reference, owner: MsBuildProject): void {
    this.declared.add(node);
    node.pin ??= pin;
    for (const place of places) {
      this.list.declare(node, { ...place, name, range, kind, group: owner.file });
    }
  }

  isDeclared(node: PackageNode): boolean {
    return this.declared.has(node);
  }

  /** What other projects bring in, or else everything. */
  addRest(isAll: boolean): void {
    for (const target of this.targets) {
      for (const { name, isProject, dependencies } of target.packages.values()) {
        for (const each of isProject ? Object.keys(dependencies) : isAll ? [name] : []) {
          this.nodeOf(each, target);
        }
      }
    }
  }

  private nodeOf(name: string, target: RestoredTarget): PackageNode | undefined {
    const queue: [RestoredPackage, PackageNode][] = [];
    const enter = (wanted: string): PackageNode | undefined => {
      const found = target.packages.get(wanted.toLowerCase());
      if (found && !found.isProject && !this.nodes.has(found)) {
        const node = this.list.add({
          name: found.name,
          version: normalVersion(found.version) ?? null,
          source: 'registry',
        });
        this.nodes.set(found, node);
        queue.push([found, node]);
      }
      return found && this.nodes.get(found);
    };
    const start = enter(name);
    for (const [{ dependencies }, node] of queue) {
      for (const [needed, range] of Object.entries(dependencies)) {
        const child = enter(needed);
        if (child) {
          this.list.link(node, child, range);
        }
      }
    }
    return start;
  }
}
