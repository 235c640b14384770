import { formatCount, plural } from '../../base/format';
import { sentences } from '../../base/text';
import type { Settings } from '../../config/settings';
import { describeUnchecked, describeUncheckedVersions, withoutLatest } from '../../report/dependency-wording';
import type { DependenciesDetails } from '../../report/details/dependencies';
import { SEVERITIES } from '../../report/finding';

/** States what was found, and never lets an unchecked part pass for a clean one. */
export function measuredSummary(details: DependenciesDetails, settings: Settings): string {
  const { projects, packages, checks, unused, undeclared } = details;
  if (projects.length === 0) {
    return 'No manifest or lockfile could be read here, so advisories were not checked.';
  }
  const direct = packages.filter((each) => each.direct).length;
  return sentences(
    `${plural(packages.length, 'package')} in ${plural(projects.length, 'project')}, ${formatCount(direct)} direct.`,
    !checks.transitive && 'Transitive packages were not checked.',
    describeAdvisories(details),
    describeUnchecked(details.lookups.advisories),
    checks.outdated && describeOutdated(details),
    checks.licenses && describeLicenses(details, settings),
    unused.length > 0 && `Seemingly unused: ${plural(unused.length, 'package')}.`,
    undeclared.length > 0 && `Imported but not declared: ${plural(undeclared.length, 'package')}.`,
  );
}

export function describeAdvisories({ advisories, lookups }: DependenciesDetails): string {
  const { state, answered, asOf } = lookups.advisories;
  const open = advisories.filter(({ dismissal }) => !dismissal);
  const dismissed = advisories.length - open.length;
  const counts = [...SEVERITIES, null].flatMap((severity) => {
    const count = open.filter((each) => each.severity === severity).length;
    return count > 0 ? `${count} ${severity ?? 'unrated'}` : [];
  });
  const affected = new Set(open.map((each) => each.package)).size;
  const date = asOf ? ` as of ${asOf.slice(0, 10)}` : '';
  return sentences(
    open.length > 0 &&
      `${plural(open.length, 'advisory', 'advisories')} in ${plural(affected, 'package')}${date}: ${counts.join(', ')}.`,
    advisories.length === 0 &&
      state === 'checked' &&
      `OSV lists no advisory for ${plural(answered, 'package')}${date}.`,
    dismissed > 0 && `Not counted: ${plural(dismissed, 'dismissed advisory', 'dismissed advisories')}.`,
  );
}

function describeOutdated(details: DependenciesDetails): string {
  const { packages, lookups } = details;
  const unknown = lookups.registry.state === 'checked' ? withoutLatest(details).length : 0;
  const behind = packages.filter(({ gap }) => gap === 'major').length;
  const deprecated = packages.filter((each) => each.deprecated !== undefined).length;
  return sentences(
    describeUncheckedVersions(lookups.registry),
    unknown > 0 && `Latest version unknown: ${plural(unknown, 'package')}.`,
    behind > 0 && `Behind by a major version: ${plural(behind, 'package')}.`,
    deprecated > 0 && `Deprecated: ${plural(deprecated, 'package')}.`,
  );
}

function describeLicenses({ licenses }: DependenciesDetails, { dependencies }: Settings): string {
  const count = (groups: typeof licenses): number =>
    groups.reduce((sum, group) => sum + group.packages.length, 0);
  const problems = count(licenses.filter(({ problem }) => problem));
  const unknown = count(licenses.filter(({ license }) => license === null));
  const hasPolicy = dependencies.licenses.allow.length + dependencies.licenses.deny.length > 0;
  return sentences(
    problems > 0 && `Licence problems: ${plural(problems, 'package')}.`,
    unknown > 0 &&
      `Licence unknown${hasPolicy ? ', so not checked against the policy' : ''}: ${plural(unknown, 'package')}.`,
  );
}
