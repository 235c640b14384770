import { sentences, shorten } from '../../base/text';
import type { KnownAdvisory } from '../../packages/lookups/lookup-types';
import { pacedFlatMap } from '../../platform/paced';
import { MALWARE_ADVICE } from '../../report/dependency-wording';
import type { Advisory, Reach } from '../../report/details/dependencies';
import { compareText, type Finding, SEVERITIES } from '../../report/finding';
import { ADVISORY_RULE_PREFIX } from '../../report/package-findings';
import type { Masker } from '../../workspace/snapshot-types';
import type { Affected } from './look-up';
import { code, describeWay, type ManifestFindings, plainText } from './manifest-findings';
import { isGoLibrary, labelOf, type Use } from './package-tree';

/** Dependency on a vulnerable third-party component. The flaw's own kind would count it as this code's. */
const VULNERABLE_COMPONENT = 1395;
const MAX_TITLE_LENGTH = 140;

export interface PlacedAdvisory extends Affected {
  reach: Reach | undefined;
  /** One for each project that has the package. Versions that come in the same way share an id. */
  findings: Finding[];
}

/** Most severe first. */
export function placeAdvisories(
  affected: readonly Affected[],
  maker: ManifestFindings,
  reaches: ReadonlyMap<Affected, Reach>,
): Promise<PlacedAdvisory[]> {
  const rank = ({ known }: Affected): number => SEVERITIES.indexOf(known.severity ?? 'medium');
  const ordered = affected.toSorted(
    (a, b) =>
      rank(a) - rank(b) || a.listed.position - b.listed.position || compareText(a.known.id, b.known.id),
  );
  return pacedFlatMap(ordered, (each) => {
    const reach = reaches.get(each);
    // Of the projects that share a line, and so a finding, one that ships speaks for all.
    const uses = each.listed.uses.toSorted((a, b) => Number(a.dev === true) - Number(b.dev === true));
    return [{ ...each, reach, findings: uses.map((use) => findingOf(each, reach, use, maker)) }];
  });
}

/** The first of each id. */
export function distinctFindings(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** It counts as dismissed only when it is so in every project. `triaged` holds the findings by id. */
export function advisoryRow(
  { listed, known, findings, reach }: PlacedAdvisory,
  triaged: ReadonlyMap<string, Finding>,
  masker: Masker,
): Advisory {
  const current = findings.map((finding) => triaged.get(finding.id) ?? finding);
  const shown = current.find(({ dismissal }) => !dismissal) ?? current[0];
  const { id, aliases, severity, score, fixedIn } = known;
  return {
    id,
    aliases,
    package: listed.position,
    summary: masker.text(known.summary),
    severity,
    score,
    fixedIn,
    lastAffected: known.lastAffected,
    malware: known.isMalware || undefined,
    reach,
    url: urlOf(id),
    findingId: shown?.id ?? '',
    findingIds: [...new Set(current.map((finding) => finding.id))],
    dismissal: shown?.dismissal,
  };
}

function findingOf(
  { listed: { row }, known }: Affected,
  reach: Reach | undefined,
  use: Use,
  maker: ManifestFindings,
): Finding {
  const { id, aliases, summary, severity } = known;
  const title = `${labelOf(row)}: ${summary.replace(/\s+/g, ' ') || id}`;
  const places = reach?.places.slice(0, 3).map(({ file, line }) => code(`${file}:${line}`)) ?? [];
  const finding = maker.about(use, {
    ruleId: `${ADVISORY_RULE_PREFIX}${id}`,
    severity: severity ?? 'medium',
    cwe: VULNERABLE_COMPONENT,
    title: shorten(title, MAX_TITLE_LENGTH),
    description: sentences(
      `${code(labelOf(row))} is affected by ${plainText(aliases.length > 0 ? `${id} (${aliases.join(', ')})` : id)}.`,
      title.length > MAX_TITLE_LENGTH && plainText(summary),
      severity === null && 'The advisory has no rating, so it counts as medium.',
      describeWay(use),
      use.dev && 'Only development needs it.',
      isGoLibrary(use) && 'That is the least version that go.mod asks for. A build may use a newer Go.',
      reach && plainText(reach.explanation),
      places.length > 0 && `See ${places.join(', ')}.`,
    ),
    remediation: remedyOf(row.name, known),
  });
  // A line such as `go 1.22` names the language's version, which tells little of the toolchain.
  const isGuess = isGoLibrary(use) && use.declarations.every(({ range }) => /^\d+\.\d+$/.test(range));
  return {
    ...finding,
    ...(isGuess && { confidence: 'low' }),
    references: [urlOf(id), ...(finding.references ?? [])],
  };
}

function remedyOf(name: string, { isMalware, fixedIn, lastAffected }: KnownAdvisory): string {
  if (isMalware) {
    return sentences(`Remove this version of ${code(name)}.`, MALWARE_ADVICE);
  }
  if (fixedIn !== null) {
    return `Upgrade ${code(name)} to ${code(fixedIn)} or later.`;
  }
  return lastAffected === undefined
    ? 'No version fixes it yet. Replace the package, or check that the flaw cannot be reached.'
    : `Upgrade ${code(name)} past ${code(lastAffected)}, the last version known to be affected. If there is no later one, replace it.`;
}

function urlOf(id: string): string {
  return `https://osv.dev/vulnerability/${encodeURIComponent(id)}`;
}
