import { formatCount } from '../../base/format';
import { firstFew, sentences } from '../../base/text';
import {
  describeChain,
  describeCredits,
  describeFix,
  describeRangeFit,
  describeReach,
  formatBytes,
  isOutdated,
  LICENSE_KINDS,
  LICENSE_PROBLEMS,
  type LookupLine,
  lookupLines,
  packageLabel,
  switchedOffChecks,
} from '../dependency-wording';
import type { DependenciesDetails, Upgrade } from '../details/dependencies';
import { type AdvisoryCase, groupAdvisories } from '../package-findings';
import type { ReportOf } from '../report';
import { describeExpiry } from '../wording';
import { type Block, list, section, table } from './blocks';

const LIST_LIMIT = 20;
const NAMES_LIMIT = 4;

export function dependenciesBlocks(report: ReportOf<'dependencies'>): Block[] {
  const { details, startedAt } = report;
  if (details.projects.length === 0) {
    return [];
  }
  const { upgrades, unplanned } = groupAdvisories(report);
  const off = switchedOffChecks(details);
  return [
    ...lookupLines(details, Date.parse(startedAt)).map(lookupBlock),
    { kind: 'text', tone: 'warning', text: off.length > 0 ? `Switched off: ${off.join(', ')}.` : '' },
    { kind: 'text', tone: 'quiet', text: describeCredits(details) },
    ...projectBlocks(details),
    ...section('Upgrades', ...upgrades.flatMap(({ upgrade, open }) => upgradeBlocks(details, upgrade, open))),
    ...section('Other advisories', list(unplanned.map((advisory) => describeAdvisory(details, advisory)))),
    ...adviceBlocks(details),
    ...ageBlocks(details),
    ...licenseBlocks(details),
    ...upkeepBlocks(details),
  ];
}

export function lookupBlock({ state, title, text }: LookupLine): Block {
  return { kind: 'text', tone: state === 'checked' ? 'quiet' : 'warning', text: `${title}. ${text}` };
}

function projectBlocks({ projects, installedBytes }: DependenciesDetails): Block[] {
  const rows = projects.map(({ lockfile, manifests, manager, packages, depth }) => [
    lockfile ?? someOf(manifests),
    manager,
    formatCount(packages),
    depth === null ? 'unknown' : String(depth),
  ]);
  return [
    ...section('Projects', table(['File', 'Manager', 'Packages', 'Depth'], rows), {
      kind: 'text',
      text: installedBytes === null ? '' : `Installed size: ${formatBytes(installedBytes)}`,
    }),
    ...section('What these files cannot tell', list([...new Set(projects.flatMap(({ limits }) => limits))])),
  ];
}

function upgradeBlocks(
  details: DependenciesDetails,
  upgrade: Upgrade,
  open: readonly AdvisoryCase[],
): Block[] {
  const entry = details.packages[upgrade.package];
  const imports = (entry?.imports ?? []).map(({ file, line }) => `${file}:${line}`);
  const facts = [
    upgrade.manifest,
    describeRangeFit(upgrade),
    imports.length > 0 && `imported at ${someOf(imports)}`,
  ];
  return [
    { kind: 'heading', level: 3, text: [packageLabel(entry), upgrade.target].filter(Boolean).join(' → ') },
    { kind: 'text', tone: 'quiet', text: facts.filter(Boolean).join(' · ') },
    list(open.map((advisory) => describeAdvisory(details, advisory, upgrade))),
    { kind: 'text', text: upgrade.explanation },
    { kind: 'code', text: upgrade.command ?? '' },
  ];
}

function describeAdvisory(
  { packages }: DependenciesDetails,
  advisory: AdvisoryCase,
  upgrade?: Upgrade,
): string {
  const severity = (advisory.severity ?? 'unrated').toUpperCase();
  const place = describeChain(packages, advisory.package, upgrade);
  const expired = advisory.dismissalExpired ? `, ${describeExpiry(advisory.dismissalExpired)}` : '';
  return sentences(
    `${severity}: ${advisory.id} in ${place}, ${describeFix(advisory)}${expired}.`,
    describeReach(advisory),
    advisory.summary,
  );
}

function adviceBlocks({ advice, packages }: DependenciesDetails): Block[] {
  const order = advice.upgrades.flatMap((step, index): Block[] => [
    {
      kind: 'heading',
      level: 3,
      text: `${index + 1}. ${packageLabel(packages[step.package])} (${step.breakingRisk} risk of breaking)`,
    },
    { kind: 'text', tone: 'quiet', text: step.advisories.join(', ') },
    { kind: 'markdown', text: step.reason },
  ]);
  const alternatives = advice.alternatives.flatMap((swap): Block[] => [
    { kind: 'heading', level: 3, text: `${swap.alternative} in place of ${packages[swap.package]?.name}` },
    { kind: 'markdown', text: swap.reason },
  ]);
  return [
    ...section('Upgrade order (the model’s opinion)', ...order),
    ...section('Alternatives (the model’s opinion)', ...alternatives),
  ];
}

function ageBlocks({ packages }: DependenciesDetails): Block[] {
  const outdated = packages
    .filter((entry) => isOutdated(entry) && entry.direct !== false)
    .toSorted((a, b) => Number(b.gap === 'major') - Number(a.gap === 'major'))
    .map((entry) => `${packageLabel(entry)} → ${entry.latest} (${entry.gap})`);
  const deprecated = packages
    .filter((entry) => entry.deprecated !== undefined)
    .map((entry) => [packageLabel(entry), entry.deprecated].filter(Boolean).join(': '));
  return [...countedList('Outdated', outdated), ...countedList('Deprecated', deprecated)];
}

function licenseBlocks({ licenses, packages }: DependenciesDetails): Block[] {
  const problems = licenses.flatMap(({ license, problem, packages: members }) => {
    const names = someOf(members.map((position) => packageLabel(packages[position])));
    return problem ? `${LICENSE_PROBLEMS[problem]}: ${license ?? 'unknown'} (${names})` : [];
  });
  const rows = licenses.map(({ license, kind, packages: members }) => [
    license ?? 'Not known',
    LICENSE_KINDS[kind],
    formatCount(members.length),
  ]);
  return section('Licences', list(problems), table(['Licence', 'Kind', 'Packages'], rows));
}

function upkeepBlocks({ duplicates, heavy, unused, undeclared, packages }: DependenciesDetails): Block[] {
  const files = (places: readonly { file: string }[]): string => someOf(places.map(({ file }) => file));
  return [
    ...countedList(
      'Heavy in browser code',
      heavy.map(
        (entry) =>
          `${packageLabel(packages[entry.package])}: ${formatBytes(entry.bytes)} installed, imported by ${files(entry.importedBy)}`,
      ),
    ),
    ...countedList(
      'Unused',
      unused.map(({ name, manifest }) => `${name} (${manifest})`),
    ),
    ...countedList(
      'Undeclared',
      undeclared.map(
        ({ name, manifest, importedBy }) => `${name} (${manifest}), imported by ${files(importedBy)}`,
      ),
    ),
    ...countedList(
      'In several versions',
      duplicates.map(({ name, versions }) => `${name}: ${versions.join(', ')}`),
    ),
  ];
}

function countedList(title: string, items: readonly string[]): Block[] {
  return section(`${title} (${formatCount(items.length)})`, list(items, LIST_LIMIT));
}

function someOf(names: readonly string[]): string {
  return firstFew(names, NAMES_LIMIT);
}
