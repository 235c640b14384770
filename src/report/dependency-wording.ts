import { plural } from '../base/format';
import { sentences } from '../base/text';
import type {
  Advisory,
  DependenciesDetails,
  LicenseKind,
  LookupState,
  Package,
  Upgrade,
} from './details/dependencies';
import type { Report } from './report';

const HOUR_MS = 60 * 60 * 1000;

const LOOKUP_LABELS: Record<LookupState['state'], string> = {
  checked: 'checked',
  partly: 'partly checked',
  'not-checked': 'not checked',
};

export const CHECK_NAMES: Record<keyof DependenciesDetails['checks'], string> = {
  advisories: 'Advisories',
  outdated: 'Outdated packages',
  licenses: 'Licences',
  transitive: 'Transitive packages',
};

export const LICENSE_KINDS: Record<LicenseKind, string> = {
  permissive: 'permissive',
  'weak-copyleft': 'weak copyleft',
  copyleft: 'copyleft',
  'network-copyleft': 'network copyleft',
  proprietary: 'proprietary',
  unknown: 'unknown',
};

export const LICENSE_PROBLEMS = {
  denied: 'Denied by the policy',
  'not-allowed': 'Not on the allow list',
  conflict: 'Conflicts with the project’s licence',
};

export const MALWARE_ADVICE =
  'It is malicious, and may have run when it was installed. Check each machine that installed it, and replace the secrets that were there.';

/** The terms of both services ask for this. */
const DATA_CREDITS = {
  advisories: 'Advisories: OSV (osv.dev) and its source databases, under CC-BY 4.0 or their own licences.',
  registry: 'Versions and licences: deps.dev, under CC-BY 4.0.',
};

export interface LookupLine {
  state: LookupState['state'];
  /** Such as "Advisories: not checked". */
  title: string;
  text: string;
}

/** `now` is when the data's age is told: the present in a view, and the run's start in an export. */
export function advisoriesLine(lookup: LookupState, now: number): LookupLine {
  const warning = lookup.state === 'checked' ? '' : 'Packages may have vulnerabilities that are not listed.';
  return lookupLine('Advisories', lookup, [...lookupFacts('OSV', lookup, now), warning]);
}

/** One line for each service that a check which is on relies on. */
export function lookupLines({ checks, lookups }: DependenciesDetails, now: number): LookupLine[] {
  const subjects = [checks.outdated && 'latest versions', checks.licenses && 'licences'].filter(Boolean);
  const hasSameReason =
    lookups.registry.reason !== undefined && lookups.registry.reason === lookups.advisories.reason;
  const lookup = hasSameReason
    ? { ...lookups.registry, reason: 'The reason is the same.' }
    : lookups.registry;
  const registry = lookupLine(
    `Registry data (${subjects.join(', ')})`,
    lookup,
    lookupFacts('deps.dev', lookup, now),
  );
  return [advisoriesLine(lookups.advisories, now), ...(subjects.length > 0 ? [registry] : [])];
}

/** Empty if no service's data is shown. */
export function describeCredits({ lookups }: DependenciesDetails): string {
  const used = (['advisories', 'registry'] as const).filter((service) => lookups[service].answered > 0);
  return used.map((service) => DATA_CREDITS[service]).join(' ');
}

/** For a summary, which is also read without the lines above. */
export function describeUnchecked({ state, reason, answered, leftOut }: LookupState): string {
  const parts =
    state === 'not-checked'
      ? ['Advisories were not checked.', reason]
      : [
          state === 'partly' && `Advisories were checked for only ${plural(answered, 'package')}.`,
          state === 'partly' && reason,
          leftOut > 0 &&
            `Not checked for advisories: ${plural(leftOut, 'package')}, private, local or of unknown version.`,
        ];
  return sentences(...parts);
}

export function describeUncheckedVersions({ state }: LookupState): string {
  return {
    checked: '',
    partly: 'Newer versions were checked only in part.',
    'not-checked': 'Newer versions were not checked.',
  }[state];
}

/** For where the look-ups' own lines stand beside the summary. */
export function summaryWithoutLookups(report: Report): string {
  return lookupSentences(report)
    .filter(Boolean)
    .reduce((rest, said) => rest.replace(rest.includes(` ${said}`) ? ` ${said}` : said, ''), report.summary)
    .trim();
}

function lookupSentences({ type, details }: Report): string[] {
  if (type === 'dependencies' && details.projects.length > 0) {
    const { advisories, registry } = details.lookups;
    return [describeUnchecked(advisories), describeUncheckedVersions(registry)];
  }
  return type === 'security' && details.advisories ? [describeUnchecked(details.advisories)] : [];
}

function lookupLine(subject: string, { state }: LookupState, parts: readonly string[]): LookupLine {
  return { state, title: `${subject}: ${LOOKUP_LABELS[state]}`, text: sentences(...parts) };
}

function lookupFacts(service: string, lookup: LookupState, now: number): string[] {
  const { state, answered, leftOut, asOf, reason = '' } = lookup;
  if (state === 'not-checked') {
    return [reason];
  }
  return [
    `${service} answered for ${plural(answered, 'package')}.`,
    asOf ? `The data is from ${asOf.slice(0, 10)}, ${describeAge(now - Date.parse(asOf))} old.` : '',
    leftOut > 0 ? `Left out as private, local or of unknown version: ${plural(leftOut, 'package')}.` : '',
    reason,
  ];
}

function describeAge(ms: number): string {
  const hours = Math.floor(ms / HOUR_MS);
  if (hours < 1) {
    return 'under an hour';
  }
  return hours < 48 ? plural(hours, 'hour') : plural(Math.floor(hours / 24), 'day');
}

export function switchedOffChecks({ checks }: DependenciesDetails): string[] {
  const names = Object.keys(CHECK_NAMES) as (keyof typeof CHECK_NAMES)[];
  return names.filter((name) => !checks[name]).map((name) => CHECK_NAMES[name]);
}

export function packageLabel(entry: Package | undefined): string {
  return [entry?.name ?? 'unknown package', entry?.version].filter(Boolean).join(' ');
}

/** From the direct dependency down to the package itself: from that of `upgrade`, or else the shortest way. */
export function describeChain(packages: readonly Package[], position: number, upgrade?: Upgrade): string {
  const own = upgrade?.chains?.find((chain) => chain.at(-1) === position);
  const steps = own ?? [...(packages[position]?.chain ?? []), position];
  return steps.map((step) => packageLabel(packages[step])).join(' → ');
}

export function describeFix({ fixedIn, lastAffected, malware }: Advisory): string {
  if (malware) {
    return 'malware: remove it';
  }
  if (fixedIn !== null) {
    return `fixed in ${fixedIn}`;
  }
  return lastAffected === undefined ? 'no fix yet' : `affects versions up to ${lastAffected}`;
}

/** With its places. */
export function describeReach({ reach }: Advisory): string {
  const places = reach?.places.map(({ file, line }) => `${file}:${line}`) ?? [];
  return sentences(reach?.explanation, places.length > 0 && `See ${places.join(', ')}.`);
}

/** The packages that can be moved to their latest version, which deps.dev did not name. */
export function withoutLatest({ packages }: DependenciesDetails): Package[] {
  return packages.filter(
    ({ direct, source, version, latest, ecosystem, name }) =>
      direct !== false &&
      source === 'registry' &&
      version !== null &&
      latest === undefined &&
      `${ecosystem} ${name}` !== 'Go stdlib',
  );
}

export function describeRangeFit({ fitsRange }: Upgrade): string | undefined {
  if (fitsRange === null) {
    return undefined;
  }
  return fitsRange ? 'fits the declared range' : 'outside the declared range';
}

export function isOutdated({ gap }: Package): boolean {
  return gap !== undefined && gap !== 'none';
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) {
    return `${bytes} B`;
  }
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
