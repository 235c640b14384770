import { groupBy, remember } from '../../base/collections';
import type { EcosystemReader, InventoryOptions, PackageNode } from '../inventory-types';
import { nameMatcher } from '../lookups/public-packages';
import { Machine } from '../machine';
import { folderAt } from '../manifest-folders';
import { withhold } from '../private-registries';
import { folderOf, ProjectFiles } from '../project-files';
import { interpolate } from './coordinates';
import { Poms } from './effective-pom';
import { type MavenProject, mavenProject } from './maven-project';
import { markPrivateArtifacts, type NamedRegistry, readMavenSettings } from './maven-settings';
import { type Coordinates, coordinatesIn, idOf, OutsidePoms } from './outside-poms';
import { type Fields, type Pom, parsePom } from './pom';
import { isOfPublicGroup } from './public-repositories';

export const readMaven: EcosystemReader = (local, options) => {
  const { environment, mirrors, publishedPoms = {} } = options;
  const files = new ProjectFiles(local);
  const all = files
    .named('pom.xml')
    // The build puts a copy there, and an archetype's is a template.
    .filter((path) => !/(?:^|\/)(?:META-INF\/maven|archetype-resources)\//.test(path))
    .flatMap((path) => files.read(path, (text) => parsePom(path, text)) ?? [])
    .sort((a, b) => folderOf(a.file).length - folderOf(b.file).length);
  const inside = new Poms(all);
  const aggregators = new Map(
    all.flatMap((pom) =>
      pom.modules.map((way) => [folderAt(folderOf(pom.file), way.replace(/[^/\\]*\.xml$/i, '')), pom]),
    ),
  );
  const rootOf = (pom: Pom): string => {
    const seen = new Set([pom]);
    for (const each of seen) {
      seen.add(aggregators.get(folderOf(each.file)) ?? inside.lineageOf(each)[1] ?? each);
    }
    return all.find((each) => seen.has(each))?.file ?? pom.file;
  };
  const machine = new Machine(local.root, environment);
  const readers = new Map<string, { outside: OutsidePoms; poms: Poms }>();
  const projects = [...groupBy(all, rootOf)].map(([root, members]) => {
    const settings = readMavenSettings(machine, folderOf(root));
    const { outside, poms } = remember(readers, settings.localRepository, () => {
      const found = new OutsidePoms(machine, settings.localRepository, publishedPoms);
      return { outside: found, poms: new Poms(all, found) };
    });
    const built = mavenProject(members, poms);
    const lineages = members.map((pom) => poms.lineageOf(pom));
    const hasOutsideParent = members.some((pom) => inside.lineageOf(pom).at(-1)?.parent);
    const parents = hasOutsideParent ? pomsAboveRoot(machine) : [];
    const repositories = [
      ...lineages.flatMap((lineage) => repositoriesOf([...lineage, ...parents].filter(mayNamePrivate))),
      ...settings.repositories,
    ];
    const { nodes } = built.project;
    for (const node of nodes.filter(({ name }) => outside.namedInPublic.has(name))) {
      node.isPublic = true;
    }
    markPrivateArtifacts(nodes, { ...settings, repositories }, machine, mirrors);
    withholdBelowPrivate(nodes);
    return { ...built.project, wantedPoms: pomsToAskFor(built, outside, options) };
  });
  return { projects, faults: files.faults };
};

/** An open-source parent's repositories serve its own packages. */
function mayNamePrivate({ isOutside, file }: Pom): boolean {
  return !isOutside || !isOfPublicGroup(file);
}

/** A private artifact's POM may name repositories of its own. */
function withholdBelowPrivate(nodes: readonly PackageNode[]): void {
  const closed = new Set(nodes.filter(({ source }) => source === 'private'));
  for (const { name, dependencies } of closed) {
    const children = dependencies.flatMap(({ node }) => nodes[node] ?? []).filter(({ indirect }) => indirect);
    withhold(children, [{ address: '', place: `the POM of ${name}` }]);
    for (const child of children.filter(({ source }) => source === 'private')) {
      closed.add(child);
    }
  }
}

/** The missing POMs that may be named to a service. The modules' own come first, since they decide the versions. */
function pomsToAskFor(
  { missing }: MavenProject,
  outside: OutsidePoms,
  { publicPackages, publishedPoms = {} }: InventoryOptions,
): Coordinates[] {
  const isVouchedFor = nameMatcher(publicPackages);
  const isNew = (each: Coordinates): boolean =>
    !Object.hasOwn(publishedPoms, idOf(each)) && !each.version.endsWith('-SNAPSHOT');
  // A parent or a BOM is often a company's own, so that nothing speaks against it is not enough.
  const publicAmong = (references: readonly Fields[]): Coordinates[] =>
    references
      .flatMap((fields) => coordinatesIn(fields) ?? [])
      .filter(({ name }) => isOfPublicGroup(name) || isVouchedFor(name) || outside.namedInPublic.has(name))
      .filter(isNew);
  const own = publicAmong(missing.own);
  const packages = missing.packages.flatMap(({ name, version, source, mayComeFrom }) =>
    version !== null && (source === 'registry' || (mayComeFrom !== undefined && isVouchedFor(name)))
      ? { name, version }
      : [],
  );
  return own.length > 0 ? own : [...publicAmong(missing.inherited), ...packages.filter(isNew)];
}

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
