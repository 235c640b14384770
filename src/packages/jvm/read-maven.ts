import { groupBy } from '../../base/collections';
import type { Declaration, EcosystemReader, PackageProject } from '../inventory-types';
import { Machine } from '../machine';
import { folderAt } from '../manifest-folders';
import { limitAbout, PackageList } from '../package-list';
import { folderOf, ProjectFiles } from '../project-files';
import { exactVersion, interpolate, PRIVATE_LIMIT, sourceOfArtifact } from './coordinates';
import { nameOf, Poms } from './effective-pom';
import { markPrivateArtifacts, type NamedRegistry, readMavenSettings } from './maven-settings';
import { type Fields, type Pom, parsePom } from './pom';

const DIRECT_LIMIT =
  'pom.xml names only direct dependencies, so transitive ones and build plugins are not listed.';

export const readMaven: EcosystemReader = (local, { environment, mirrors }) => {
  const files = new ProjectFiles(local);
  const all = files
    .named('pom.xml')
    // The build puts a copy there, and an archetype's is a template.
    .filter((path) => !/(?:^|\/)(?:META-INF\/maven|archetype-resources)\//.test(path))
    .flatMap((path) => files.read(path, (text) => parsePom(path, text)) ?? [])
    .sort((a, b) => folderOf(a.file).length - folderOf(b.file).length);
  const poms = new Poms(all);
  const aggregators = new Map(
    all.flatMap((pom) =>
      pom.modules.map((way) => [folderAt(folderOf(pom.file), way.replace(/[^/\\]*\.xml$/i, '')), pom]),
    ),
  );
  const rootOf = (pom: Pom): string => {
    const seen = new Set([pom]);
    for (const each of seen) {
      seen.add(aggregators.get(folderOf(each.file)) ?? poms.lineageOf(each)[1] ?? each);
    }
    return all.find((each) => seen.has(each))?.file ?? pom.file;
  };
  const machine = new Machine(local.root, environment);
  const projects = [...groupBy(all, rootOf)].map(([root, members]) => {
    const project = projectOf(members, poms);
    const settings = readMavenSettings(machine, folderOf(root));
    const lineages = members.map((pom) => poms.lineageOf(pom));
    const parents = lineages.some((lineage) => lineage.at(-1)?.parent) ? pomsAboveRoot(machine) : [];
    const repositories = [
      ...lineages.flatMap((lineage) => repositoriesOf([...lineage, ...parents])),
      ...settings.repositories,
    ];
    markPrivateArtifacts(project.nodes, { ...settings, repositories }, machine, mirrors);
    return project;
  });
  return { projects, faults: files.faults };
};

/** For a module that is analysed without the build that it is part of. */
function pomsAboveRoot(machine: Machine): Pom[] {
  return machine
    .upFrom('..', 'pom.xml')
    .flatMap((path) => machine.read(path, (text) => parsePom(machine.placeOf(path), text)) ?? []);
}

function repositoriesOf(lineage: readonly Pom[]): NamedRegistry[] {
  const property = (name: string): string | undefined =>
    lineage.find(({ properties }) => properties.has(name))?.properties.get(name);
  return lineage.flatMap(({ file, repositories }) =>
    repositories.map(({ id, address }) => ({ id, address: interpolate(address, property), place: file })),
  );
}

function projectOf(members: Pom[], poms: Poms): PackageProject {
  const models = members.map((pom) => poms.effectiveOf(pom));
  const ownNames = new Set(models.map(({ name }) => name));
  const ownGroups = [...new Set([...ownNames].map((name) => name.replace(/:.*/, '')))];
  const list = new PackageList();
  for (const { fields, location } of models.flatMap(({ dependencies }) => dependencies)) {
    const name = nameOf(fields);
    if (ownNames.has(name)) {
      continue;
    }
    const range = fields.get('version') ?? '';
    const version = exactVersion(range);
    const scope = fields.get('scope')?.toLowerCase() || 'compile';
    const source = scope === 'system' ? 'path' : sourceOfArtifact(name, version, ownGroups);
    const node = list.add({ name, version, source });
    list.declare(node, { ...location, name, range, kind: kindOf(scope, fields), group: scope });
  }
  return {
    ecosystem: 'Maven',
    manager: 'maven',
    manifests: members.map(({ file }) => file),
    lockfile: null,
    ownNames: [...ownNames],
    license: models[0]?.license ?? null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: false,
    isComplete: list.nodes.length === 0,
    limits: [
      DIRECT_LIMIT,
      PRIVATE_LIMIT,
      ...limitAbout(
        models.flatMap(({ outside }) => outside),
        (names) =>
          `Versions and dependencies set by a parent or BOM outside the repository are not known: ${names}.`,
      ),
      ...limitAbout(
        members.flatMap(({ idleProfiles }) => idleProfiles),
        (names) => `Profiles that are not active by default are left out: ${names}.`,
      ),
    ],
  };
}

function kindOf(scope: string, fields: Fields): Declaration['kind'] {
  if (scope === 'test') {
    return 'development';
  }
  return fields.get('optional') === 'true' ? 'optional' : 'production';
}
