import { basename, join } from 'node:path';
import { groupBy, remember } from '../../base/collections';
import { relativeTo } from '../../platform/paths';
import type { EcosystemReader, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { PackageList, type Wish } from '../package-list';
import type { Registry } from '../private-registries';
import { folderOf, ProjectFiles } from '../project-files';
import { lowestVersion } from '../versions/nuget-scheme';
import type { Source, Sources } from './evaluate';
import { addMachineFacts } from './feeds';
import { listOf, type MsBuildFile, parseMsBuildFile } from './msbuild-file';
import { looseLimit, nugetProject } from './nuget-project';
import { parsePackagesConfig } from './packages-config';
import { evaluateProject, isTestTool, type MsBuildProject } from './references';

/** Of what lies above the root, only these are read. A project cannot name any other file there. */
const SHARED_FILE = /^Directory\.(?:Build\.(?:props|targets)|Packages\.props)$/i;
const FLAT_LIMIT =
  'packages.config lists transitive packages like direct ones, and does not say what brings in what.';
const UNASKED_LIMIT =
  'No project asks for these central versions, but they may hold for transitive packages.';

export const readNuGet: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const machine = new Machine(local.root, environment);
  const sources = sourcesOf(files, machine);
  const evaluate = (file: string): MsBuildProject[] => {
    const source = sources.at(join(local.root, file));
    return source ? [evaluateProject(file, source, sources)] : [];
  };
  const evaluated = files.named(/.\.(?:cs|fs|vb)proj$/).flatMap(evaluate);
  const byPath = new Map(evaluated.map((each) => [each.source.path, each]));
  const byFolder = groupBy(evaluated, ({ file }) => folderOf(file));
  const built = new Map(
    evaluated
      .filter(
        ({ file, references }) => references.length > 0 || !files.inFolder(folderOf(file), 'packages.config'),
      )
      .map((each) => [each, nugetProject(files, each, byPath)]),
  );
  const projects = [
    ...built.values(),
    ...files.named('packages.config').flatMap((file) => {
      const wishes = files.read(file, (text) => parsePackagesConfig(file, text));
      return wishes ? configProject(file, wishes, byFolder.get(folderOf(file)) ?? []) : [];
    }),
    ...files
      .named('Directory.Packages.props')
      .flatMap(evaluate)
      .flatMap((central) => unaskedVersions(central, built)),
  ];
  for (const { nodes, manifests } of projects.filter((each) => each.nodes.length > 0)) {
    const folder = folderOf(manifests[0] ?? '');
    addMachineFacts(
      nodes,
      { folder, extraFeeds: (byFolder.get(folder) ?? []).flatMap(feedsNamedBy) },
      machine,
      mirrors,
    );
  }
  return { projects, faults: files.faults };
};

function sourcesOf(files: ProjectFiles, machine: Machine): Sources {
  const { root } = files.local;
  const known = new Map<string, Source | null>();
  const parseOutside = (text: string): MsBuildFile => parseMsBuildFile('', text);
  const at = (path: string): Source | undefined => {
    const inside = relativeTo(root, path);
    const file = inside && files.inFolder(folderOf(inside), basename(inside));
    const isShared = inside === undefined && SHARED_FILE.test(basename(path));
    const read = (): Source | null => {
      const parsed = file
        ? /\.(?:props|targets|\w*proj|projitems)$/i.test(file) &&
          files.read(file, (text) => parseMsBuildFile(file, text))
        : isShared && machine.read(path, parseOutside);
      return parsed ? { ...parsed, file, path: file ? join(root, file) : path } : null;
    };
    return remember(known, file ?? path, read) ?? undefined;
  };
  return { at, above: (folder, name) => machine.upFrom(folder, name).map(at).find(Boolean) };
}

function feedsNamedBy({ file, evaluation }: MsBuildProject): Registry[] {
  return ['RestoreSources', 'RestoreAdditionalProjectSources'].flatMap((name) =>
    listOf(evaluation.property(name))
      .filter((address) => address !== `$(${name})`)
      .map((address) => ({ address, place: evaluation.sourceOf(name)?.file ?? file })),
  );
}

function configProject(
  file: string,
  wishes: readonly Wish[],
  beside: readonly MsBuildProject[],
): PackageProject {
  const isTest = wishes.some(({ name }) => isTestTool(name));
  const list = new PackageList();
  for (const wish of wishes) {
    const node = list.add({
      name: wish.name,
      version: lowestVersion(wish.range) ?? null,
      source: 'registry',
    });
    list.declare(node, isTest ? { ...wish, kind: 'development' } : wish);
  }
  const loose = beside.flatMap(looseLimit);
  return {
    ...flatProject(file, list),
    manager: 'nuget',
    isComplete: loose.length === 0,
    limits: [FLAT_LIMIT, ...loose],
  };
}

/** With pinning, such a version is that of a transitive package, and only a restore tells whether there is one. */
function unaskedVersions(
  { file, source, central }: MsBuildProject,
  built: ReadonlyMap<MsBuildProject, PackageProject>,
): PackageProject[] {
  const users = [...built].filter(([{ evaluation }]) => evaluation.sources.has(source));
  const mayHold = users.some(
    ([{ evaluation }, { hasGraph }]) =>
      !hasGraph && evaluation.isOn('CentralPackageTransitivePinningEnabled'),
  );
  const taken = new Set(
    users.flatMap(([, { nodes }]) => nodes.map(({ name, version }) => `${name} ${version}`.toLowerCase())),
  );
  const list = new PackageList();
  for (const { name, range, places } of mayHold || users.length === 0 ? central : []) {
    const version = lowestVersion(range) ?? null;
    for (const place of places.filter(
      (each) => each.file === file && !taken.has(`${name} ${version}`.toLowerCase()),
    )) {
      const node = list.add({ name, version, source: 'registry' });
      node.indirect = mayHold;
      node.pin = { by: `its entry in ${file}`, range };
      list.declare(node, { ...place, name, range, kind: 'production' });
    }
  }
  return list.nodes.length > 0 ? [{ ...flatProject(file, list), limits: [UNASKED_LIMIT] }] : [];
}

function flatProject(file: string, { nodes, declarations }: PackageList): PackageProject {
  return {
    ecosystem: 'NuGet',
    manager: 'dotnet',
    manifests: [file],
    lockfile: null,
    ownNames: [],
    license: null,
    nodes,
    declarations,
    hasGraph: false,
    isComplete: false,
    limits: [],
  };
}
