import type { Settings } from '../../config/settings';
import { pacedFlatMap } from '../../platform/paced';
import type { DependenciesDetails, LookupState } from '../../report/details/dependencies';
import type { Finding } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { advisoryRow, distinctFindings, placeAdvisories } from './advisories';
import { findGaps } from './gaps';
import { groupLicenses } from './licenses/license-groups';
import { readPolicy } from './licenses/policy';
import { addRegistryFacts, lookUpAdvisories } from './look-up';
import { ManifestFindings } from './manifest-findings';
import { outdatedFindings } from './outdated';
import { describeProjects, findDuplicates, listPackages, type PackageList } from './package-list';
import { readProjects } from './projects';
import { findReaches } from './reach/reach';
import { uncheckedNotices } from './unchecked';
import { planUpgrades } from './upgrades/plan-upgrades';
import { measureUsage, type UsageSubject } from './usage/usage';

const NOT_REACHED: LookupState = { state: 'not-checked', answered: 0, leftOut: 0 };

export interface Measured {
  details: DependenciesDetails;
  findings: Finding[];
  unfinished: SkippedFile[];
  notices: Problem[];
  errors: Problem[];
}

/** Sets `dismissal` on the findings that have one. */
export type Triage = (findings: readonly Finding[], masker: Masker) => Finding[];

export function emptyDetails({ dependencies: { checks } }: Settings): DependenciesDetails {
  return {
    projects: [],
    packages: [],
    checks,
    advisoriesChecked: false,
    lookups: { advisories: NOT_REACHED, registry: NOT_REACHED },
    advisories: [],
    upgrades: [],
    licenses: [],
    duplicates: [],
    installedBytes: null,
    heavy: [],
    unused: [],
    undeclared: [],
    advice: { upgrades: [], alternatives: [] },
  };
}

export async function measureDependencies(
  context: AnalysisContext,
  { masker, texts }: Pick<UsageSubject, 'masker' | 'texts'>,
  triage: Triage,
): Promise<Measured> {
  const { settings, scope } = context;
  const { checks } = settings.dependencies;
  const policy = checks.licenses ? readPolicy(settings) : undefined;
  const inventory = await readProjects(context, scope, { installed: true });
  const list = await listPackages(context, inventory, scope, masker);
  const { listed } = list;
  const maker = new ManifestFindings(masker);
  const usage = await measureUsage(context, { projects: inventory.projects, list, texts, masker, maker });

  const osv = await lookUpAdvisories(context, listed, inventory);
  const registry = await addRegistryFacts(context, listed, masker);
  hideSwitchedOff(list, checks);
  const licenses = policy && (await groupLicenses(listed, policy, maker));
  const reaches = await findReaches(context, context.signal.aborted ? [] : osv.affected, usage.sites, masker);
  const placed = await placeAdvisories(osv.affected, maker, reaches);
  const findings = triage(
    distinctFindings([
      ...placed.flatMap((each) => each.findings),
      ...(licenses?.findings ?? []),
      ...(await pacedFlatMap(listed, (each) => outdatedFindings(each, maker))),
      ...usage.findings,
    ]),
    usage.masker,
  );
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const advisories = await pacedFlatMap(placed, (each) => [advisoryRow(each, byId, masker)]);
  const open = new Map([...placed.entries()].filter(([position]) => !advisories[position]?.dismissal));
  const sizes = list.uses.flatMap(({ node }) => node.installedBytes ?? []);

  return {
    details: {
      ...emptyDetails(settings),
      ...usage.details,
      projects: describeProjects(inventory, list, masker),
      packages: listed.map(({ row }) => row),
      gaps: findGaps(inventory, listed, checks.transitive, masker),
      advisoriesChecked: osv.state.state === 'checked',
      lookups: { advisories: osv.state, registry: registry.state },
      advisories,
      upgrades: await planUpgrades(open, list, masker),
      licenses: licenses?.groups ?? [],
      duplicates: findDuplicates(list),
      installedBytes: sizes.length > 0 ? sizes.reduce((sum, bytes) => sum + bytes, 0) : null,
    },
    findings,
    unfinished: [...inventory.unfinished, ...usage.unfinished],
    notices: [...inventory.notices, ...uncheckedNotices(inventory.unread, listed, masker)],
    errors: [...osv.errors, ...registry.errors],
  };
}

/** Lockfiles and replies hold these facts whether or not they were wanted. */
function hideSwitchedOff(
  { listed }: PackageList,
  { outdated, licenses }: DependenciesDetails['checks'],
): void {
  for (const { row } of listed) {
    row.deprecated = outdated ? row.deprecated : undefined;
    row.license = licenses ? row.license : null;
  }
}
