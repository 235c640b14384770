import { sentences, shorten } from '../../base/text';
import { pacedFlatMap } from '../../platform/paced';
import type { Advisory } from '../../report/details/dependencies';
import { compareText, type Finding, SEVERITIES } from '../../report/finding';
import { ADVISORY_RULE_PREFIX } from '../../report/package-findings';
import type { Masker } from '../../workspace/snapshot-types';
import type { Affected } from './look-up';
import { code, describeWay, type ManifestFindings, plainText } from './manifest-findings';
import { labelOf, type Use } from './package-tree';

/** Dependency on a vulnerable third-party component. The flaw's own kind would count it as this code's. */
const VULNERABLE_COMPONENT = 1395;
const MAX_TITLE_LENGTH = 140;

export interface PlacedAdvisory extends Affected {
  /** One for each project that has the package. Versions that come in the same way share an id. */
  findings: Finding[];
}

/** Most severe first. */
export function placeAdvisories(
  affected: readonly Affected[],
  maker: ManifestFindings,
): Promise<PlacedAdvisory[]> {
  const rank = ({ known }: Affected): number => SEVERITIES.indexOf(known.severity ?? 'medium');
  const ordered = affected.toSorted(
    (a, b) =>
      rank(a) - rank(b) || a.listed.position - b.listed.position || compareText(a.known.id, b.known.id),
  );
  return pacedFlatMap(ordered, (each) => [
    { ...each, findings: each.listed.uses.map((use) => findingOf(each, use, maker)) },
  ]);
}

/** The first of each id. */
export function distinctFindings(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** It counts as dismissed only when it is so in every project. `triaged` holds the findings by id. */
export function advisoryRow(
  { listed, known, findings }: PlacedAdvisory,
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
    url: urlOf(id),
    findingId: shown?.id ?? '',
    findingIds: [...new Set(current.map((finding) => finding.id))],
    dismissal: shown?.dismissal,
  };
}

function findingOf({ listed: { row }, known }: Affected, use: Use, maker: ManifestFindings): Finding {
  const { id, aliases, summary, severity, fixedIn } = known;
  const title = `${labelOf(row)}: ${summary.replace(/\s+/g, ' ') || id}`;
  const places = row.imports?.slice(0, 3).map(({ file, line }) => code(`${file}:${line}`));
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
      places &&
        (places.length > 0
          ? `This code imports it at ${places.join(', ')}.`
          : 'This code does not import it itself.'),
    ),
    remediation:
      fixedIn === null
        ? 'No version fixes it yet. Replace the package, or check that the flaw cannot be reached.'
        : `Upgrade ${code(row.name)} to ${code(fixedIn)} or later.`,
  });
  return { ...finding, references: [urlOf(id), ...(finding.references ?? [])] };
}

function urlOf(id: string): string {
  return `https://osv.dev/vulnerability/${encodeURIComponent(id)}`;
}
