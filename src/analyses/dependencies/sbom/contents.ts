import { createHash } from 'node:crypto';
import type { Ecosystem, Package } from '../../../report/details/dependencies';
import type { ReportOf } from '../../../report/report';
import { choicesOf } from '../licenses/expression';

export type DependenciesReport = ReportOf<'dependencies'>;

const PURL_TYPES: Record<Ecosystem, string> = {
  npm: 'npm',
  PyPI: 'pypi',
  Go: 'golang',
  'crates.io': 'cargo',
  Maven: 'maven',
  NuGet: 'nuget',
  Packagist: 'composer',
  RubyGems: 'gem',
};

/** Why the bill of materials may lack a package or a version. */
export function gapsOf({ details }: DependenciesReport): string[] {
  return details.gaps ?? ['The report does not say whether its list is complete. Run the analysis again.'];
}

/** None for a package from git, an address or a folder, which is not the registry's package of that name. */
export function purlOf({ ecosystem, name, version, source }: Package): string | undefined {
  if (source !== 'registry' && source !== 'private') {
    return undefined;
  }
  const path = name.split(ecosystem === 'Maven' ? ':' : '/').map(encodeURIComponent);
  return `pkg:${PURL_TYPES[ecosystem]}/${path.join('/')}${version === null ? '' : `@${encodeURIComponent(version)}`}`;
}

/** Undefined unless it is made of the SPDX list's own names. */
export function expressionOf({ license }: Package): string | undefined {
  return license !== null && !/^UNLICENSED$|LicenseRef-/.test(license) && choicesOf(license)
    ? license.replace(/ (?:and|or|with) /gi, (operator) => operator.toUpperCase())
    : undefined;
}

/** By position, what each package depends on. Undefined where the files do not say. */
export function childrenOf({
  details: { packages, projects, checks },
}: DependenciesReport): (number[] | undefined)[] {
  const withoutGraph = new Set(
    projects.filter(({ depth }) => depth === null).map(({ ecosystem }) => ecosystem),
  );
  const children = packages.map(({ ecosystem, version }): number[] | undefined =>
    withoutGraph.has(ecosystem) || version === null || !checks.transitive ? undefined : [],
  );
  for (const [position, { parents }] of packages.entries()) {
    for (const parent of parents) {
      children[parent] ??= [];
      children[parent].push(position);
    }
  }
  return children;
}

/** Also those whose way in is not known, so that none is cut off from the project. */
export function isBelowRoot({ direct, parents }: Package): boolean {
  return direct === true || parents.length === 0;
}

/** The same for each export of one report. */
export function uuidOf({ id, startedAt }: DependenciesReport): string {
  const hex = createHash('sha256').update(`${id} ${startedAt}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
