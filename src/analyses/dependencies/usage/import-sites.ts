import { remember } from '../../../base/collections';
import type { ImportGraph } from '../../../code/imports/import-graph-types';
import type { ImportStatement } from '../../../code/index/file-facts';
import type { PackageProject } from '../../../packages/inventory-types';
import { pacedEach } from '../../../platform/paced';
import type { Ecosystem } from '../../../report/details/dependencies';
import type { FileRoles } from '../../../workspace/roles/file-roles';
import type { PackageList } from '../package-list';
import { isGoLibrary, type Use } from '../package-tree';
import { folderOf } from '../projects';
import { gemPathOf, importNamesOf } from './import-names';

const MAX_PLACES = 8;
/** Where an import names something inside a package, so that the longest known start decides. */
const SEPARATORS: Partial<Record<Ecosystem, string>> = {
  Go: '/',
  Maven: '.',
  NuGet: '.',
  Packagist: '\\',
  RubyGems: '/',
};

/** An import of something from outside the repository. */
export interface Site {
  file: string;
  /** The npm package or top-level Python module; in other languages, the whole path. */
  name: string;
  statement: ImportStatement;
  /** False in tests and examples. */
  ships: boolean;
  ecosystem: Ecosystem;
  /** The manifests above the file, nearest first. */
  manifests: { file: string; project: PackageProject }[];
  /** Empty if no package is known to provide it. */
  uses: Use[];
}

export interface ImportSites {
  all: Site[];
  byUse: ReadonlyMap<Use, Site[]>;
}

export async function findImportSites(
  graph: ImportGraph,
  roles: FileRoles,
  projects: readonly PackageProject[],
  { uses }: PackageList,
  signal: AbortSignal,
): Promise<ImportSites> {
  const providers = new Map<PackageProject, Map<string, Use[]>>();
  await pacedEach(
    uses,
    (use) => {
      const byName = remember(providers, use.project, () => new Map<string, Use[]>());
      for (const name of importNamesOf(use)) {
        remember(byName, name, () => []).push(use);
      }
    },
    signal,
  );
  const manifestsAbove = manifestFinder(projects);

  const known = new Map<string, Use[]>();
  const all: Site[] = [];
  const byUse = new Map<Use, Site[]>();
  await pacedEach(
    graph.external,
    ({ file, line, name: shortName }) => {
      const ecosystem = graph.indexed.files.get(file)?.language.ecosystem;
      const onLine = graph.indexed.files.get(file)?.imports.statements.filter((each) => each.line === line);
      const statement = onLine?.find(({ specifier }) => specifier.includes(shortName)) ?? onLine?.[0];
      if (!ecosystem || !statement) {
        return;
      }
      const name = ecosystem in SEPARATORS ? statement.specifier.replace(/^\\/, '') : shortName;
      const manifests = manifestsAbove(ecosystem, folderOf(file));
      const site: Site = { file, name, statement, ships: roles.isOwn(file), ecosystem, manifests, uses: [] };
      site.uses = remember(known, `${ecosystem} ${folderOf(file)} ${name}`, () =>
        providersOf(site, providers),
      );
      all.push(site);
      for (const use of site.uses) {
        remember(byUse, use, () => []).push(site);
      }
    },
    signal,
  );
  return { all, byUse };
}

/** Fills in each row's `imports`, with the code that ships first. */
export function addImports({ listed }: PackageList, { all, byUse }: ImportSites): Promise<void> {
  const unmatched = projectsWithUnmatched(all);
  return pacedEach(listed, ({ row, uses }) => {
    const sites = uses.flatMap((use) => byUse.get(use) ?? []);
    const places = new Map(
      sites
        .toSorted((a, b) => Number(b.ships) - Number(a.ships))
        .map(({ file, statement: { line } }) => [`${file}:${line}`, { file, line }]),
    );
    row.imports =
      sites.length > 0 || uses.every((use) => isSurelyUnimported(use, unmatched))
        ? [...places.values()].slice(0, MAX_PLACES)
        : null;
  });
}

/** Projects with an import that no package is known to provide. */
export function projectsWithUnmatched(sites: readonly Site[]): Set<PackageProject> {
  const unmatched = sites.filter(({ uses }) => uses.length === 0);
  return new Set(unmatched.flatMap(({ manifests }) => manifests.map(({ project }) => project)));
}

/** For a package without a matching import: could one of the others still be its own? */
export function isSurelyUnimported(use: Use, unmatched: ReadonlySet<PackageProject>): boolean {
  const { project, node } = use;
  if (project.ecosystem === 'PyPI') {
    return node.importNames !== undefined || !unmatched.has(project);
  }
  if (project.ecosystem === 'Packagist') {
    return node.needsNoImport === false;
  }
  return project.ecosystem === 'npm' || (project.ecosystem === 'Go' && !isGoLibrary(use));
}

function manifestFinder(
  projects: readonly PackageProject[],
): (ecosystem: Ecosystem, folder: string) => Site['manifests'] {
  const inFolder = new Map<string, Site['manifests']>();
  for (const project of projects) {
    for (const file of project.manifests) {
      // These hold the manifests of the folder above.
      const folder = folderOf(file).replace(/(^|\/)(requirements|gradle)$/, '');
      remember(inFolder, `${project.ecosystem} ${folder}`, () => []).push({ file, project });
    }
  }
  const known = new Map<string, Site['manifests']>();
  function above(ecosystem: Ecosystem, folder: string): Site['manifests'] {
    const key = `${ecosystem} ${folder}`;
    return remember(known, key, () => [
      ...(inFolder.get(key) ?? []),
      ...(folder === '' ? [] : above(ecosystem, folderOf(folder))),
    ]);
  }
  return above;
}

/** What the nearest manifest declares wins over other versions in its lockfile. */
function providersOf(site: Site, providers: ReadonlyMap<PackageProject, Map<string, Use[]>>): Use[] {
  const names = lookupNamesOf(site);
  const candidates = site.manifests.map(({ file, project }) => {
    const found = names.map((name) => providers.get(project)?.get(name)).find(Boolean) ?? [];
    return { file, found: site.ecosystem === 'Maven' ? likeliestArtifact(found, site.name) : found };
  });
  const declared = candidates
    .map(({ file, found }) => found.filter((use) => use.declarations.some((each) => each.file === file)))
    .find(({ length }) => length > 0);
  return declared ?? candidates.find(({ found }) => found.length > 0)?.found ?? [];
}

/** Longest first. */
function lookupNamesOf({ ecosystem, name }: Site): string[] {
  if (ecosystem === 'npm' || ecosystem === 'PyPI') {
    return [ecosystem === 'PyPI' ? name.toLowerCase() : name];
  }
  const separator = SEPARATORS[ecosystem] ?? '.';
  const written = ecosystem === 'NuGet' || ecosystem === 'Packagist' ? name.toLowerCase() : name;
  const parts = (ecosystem === 'RubyGems' ? gemPathOf(name) : written).split(separator);
  return parts.map((_, index) => parts.slice(0, parts.length - index).join(separator));
}

/** A group's artifacts share their Java packages, so the last word of the artifact's name has to decide. */
function likeliestArtifact(ofGroup: Use[], imported: string): Use[] {
  const words = imported.split('.');
  const isOnlyOne = new Set(ofGroup.map(({ node }) => node.name)).size === 1;
  return isOnlyOne
    ? ofGroup
    : ofGroup.filter(({ node }) => words.includes(node.name.split(/[:-]/).at(-1) ?? ''));
}
