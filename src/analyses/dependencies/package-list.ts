import { distinctBy, groupBy, remember } from '../../base/collections';
import { compareVersions } from '../../packages/versions/versions';
import { pacedEach, pacedFlatMap } from '../../platform/paced';
import type { DependenciesDetails, Package } from '../../report/details/dependencies';
import { compareText } from '../../report/finding';
import type { Scope } from '../../report/report';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { treeOf, type Use } from './package-tree';
import type { ScopedInventory } from './projects';

/** One version of one package: its row in the report, and each project's use of it. */
export interface Listed {
  position: number;
  row: Package;
  uses: [Use, ...Use[]];
  /** It may be named to a look-up service. */
  isPublic: boolean;
}

export interface PackageList {
  /** Direct dependencies first, then by name. */
  listed: Listed[];
  /** Lacks the packages that the `transitive` switch hides. */
  byUse: ReadonlyMap<Use, Listed>;
  /** With those packages. */
  uses: Use[];
}

/** Such a version or range can be no secret, and there are thousands to search. */
const NUMBERS_ONLY = /^[~^]?\d{1,4}\.\d{1,4}\.\d{1,4}$/;

export async function listPackages(
  { settings, signal }: AnalysisContext,
  { projects, privateNames }: ScopedInventory,
  scope: Scope,
  masker: Masker,
): Promise<PackageList> {
  const uses = await pacedFlatMap(projects, (project) => treeOf(project, scope), signal);
  const shown = uses.filter(({ direct }) => settings.dependencies.checks.transitive || direct !== false);
  const groups = groupBy(shown, ({ project, node }) =>
    [project.ecosystem, node.name, node.version, node.source].join(' '),
  );
  const ordered = [...groups]
    .map(([key, group]) => ({ group, rank: `${group.some(({ direct }) => direct) ? 0 : 1} ${key}` }))
    .sort((a, b) => compareText(a.rank, b.rank));

  const masks = new Map<string, string>();
  const mask = (text: string): string =>
    NUMBERS_ONLY.test(text) ? text : remember(masks, text, () => masker.text(text));
  const listed: Listed[] = [];
  await pacedEach(ordered, ({ group }) => {
    const [{ project, node }] = group;
    const isPublic = node.source === 'registry' && !privateNames.has(`${project.ecosystem} ${node.name}`);
    listed.push({ position: listed.length, row: rowOf(group, mask), uses: group, isPublic });
  });
  const byUse = new Map(listed.flatMap((each) => each.uses.map((use) => [use, each] as const)));
  await pacedEach(listed, (each) => linkRow(each, byUse));
  return { listed, byUse, uses };
}

export function describeProjects(
  { projects }: ScopedInventory,
  { byUse }: PackageList,
  masker: Masker,
): DependenciesDetails['projects'] {
  const byProject = groupBy(byUse, ([use]) => use.project);
  return projects.map((project) => {
    const own = byProject.get(project) ?? [];
    const deepest = own.reduce((most, [{ chain }]) => Math.max(most, chain.length + 1), 0);
    const { ecosystem, manager, manifests, lockfile, license, limits } = project;
    return {
      ecosystem,
      manager,
      manifests,
      lockfile,
      license: license === null ? null : masker.text(license),
      packages: new Set(own.map(([, each]) => each)).size,
      depth: project.hasGraph ? deepest : null,
      limits: limits.map((limit) => masker.text(limit)),
    };
  });
}

/** Packages that one project has in several versions, the most repeated first. */
export function findDuplicates({ byUse }: PackageList): DependenciesDetails['duplicates'] {
  const inProjects = new Map<Use['project'], Map<string, Set<Package>>>();
  for (const [{ project }, { row }] of byUse) {
    const byName = remember(inProjects, project, () => new Map<string, Set<Package>>());
    if (row.version !== null) {
      remember(byName, row.name, () => new Set()).add(row);
    }
  }
  const duplicates = new Map<string, DependenciesDetails['duplicates'][number]>();
  for (const [{ ecosystem }, byName] of inProjects) {
    for (const [name, rows] of [...byName].filter(([, { size }]) => size > 1)) {
      const key = `${ecosystem} ${name}`;
      const versions = [
        ...(duplicates.get(key)?.versions ?? []),
        ...[...rows].map((row) => row.version ?? ''),
      ];
      const inOrder = [...new Set(versions)].sort((a, b) => compareVersions(ecosystem, a, b) ?? 0);
      duplicates.set(key, { ecosystem, name, versions: inOrder });
    }
  }
  return [...duplicates.values()]
    .filter(({ versions }) => versions.length > 1)
    .sort((a, b) => b.versions.length - a.versions.length || compareText(a.name, b.name));
}

function rowOf(uses: Listed['uses'], mask: (text: string) => string): Package {
  const [{ project, node }] = uses;
  const nodes = uses.map((use) => use.node);
  const license = nodes.find((each) => each.license)?.license;
  const deprecated = nodes.find((each) => each.deprecated !== undefined)?.deprecated;
  return {
    ecosystem: project.ecosystem,
    name: mask(node.name),
    version: node.version === null ? null : mask(node.version),
    direct: agreeOn(
      uses.map(({ direct }) => direct),
      true,
    ),
    dev: agreeOn(
      uses.map(({ dev }) => dev),
      false,
    ),
    license: license === undefined ? null : mask(license),
    licenseKind: 'unknown',
    source: node.source,
    // Projects that share a file of versions each have its line.
    declared: distinctBy(
      uses.flatMap(({ declarations }) => declarations),
      ({ file, line, column, range }) => `${file} ${line} ${column} ${range}`,
    ).map(({ file, line, column, endLine, endColumn, range }) => ({
      file,
      line,
      column,
      endLine,
      endColumn,
      range: mask(range),
    })),
    chain: [],
    parents: [],
    deprecated: deprecated === undefined ? undefined : mask(deprecated),
    installedBytes: nodes.find((each) => each.installedBytes !== undefined)?.installedBytes,
    imports: null,
  };
}

/** One `winner` settles it. The opposite holds only if all agree. */
function agreeOn(values: readonly (boolean | null)[], winner: boolean): boolean | null {
  if (values.includes(winner)) {
    return winner;
  }
  return values.includes(null) ? null : !winner;
}

function linkRow({ row, uses }: Listed, byUse: PackageList['byUse']): void {
  const positionsOf = (some: readonly Use[]): number[] =>
    some.flatMap((use) => byUse.get(use)?.position ?? []);
  const chains = uses.map(({ chain }) => chain).filter((chain) => chain.length > 0);
  row.chain = row.direct ? [] : positionsOf(chains.sort((a, b) => a.length - b.length)[0] ?? []);
  row.parents = [...new Set(positionsOf(uses.flatMap(({ parents }) => parents.map(({ parent }) => parent))))];
}
