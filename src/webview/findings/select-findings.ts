import { endpointName } from '../../report/endpoint-wording';
import { type Finding, isCounted, type Severity } from '../../report/finding';
import { compareWithinSeverity, likenessOf } from '../../report/fix-first';
import type { Filters, Grouping } from '../navigation';

export function isFiltering(filters: Filters): boolean {
  return (
    filters.search.trim() !== '' ||
    filters.severities.length > 0 ||
    filters.origin !== undefined ||
    filters.owasp !== undefined ||
    filters.kind !== undefined
  );
}

export function toggleSeverity(severities: readonly Severity[], severity: Severity): Severity[] {
  return severities.includes(severity)
    ? severities.filter((other) => other !== severity)
    : [...severities, severity];
}

/** Every word of the search must be somewhere in the finding. */
export function filterFindings(findings: readonly Finding[], filters: Filters): Finding[] {
  const words = filters.search.toLowerCase().match(/\S+/g) ?? [];
  return findings.filter(
    (finding) =>
      (filters.severities.length === 0 || filters.severities.includes(finding.severity)) &&
      (filters.origin === undefined || finding.origin === filters.origin) &&
      (filters.owasp === undefined || finding.owasp === filters.owasp) &&
      (filters.kind === undefined || likenessOf(finding) === filters.kind) &&
      words.every((word) => searchTextOf(finding).includes(word)),
  );
}

export function isSetAside(finding: Finding): boolean {
  return !isCounted(finding) || finding.verdict === 'disputed';
}

export interface FindingGroup {
  name: string;
  findings: Finding[];
}

/** The group with the most severe finding comes first. */
export function groupFindings(findings: readonly Finding[], grouping: Grouping): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings.toSorted(compareWithinSeverity)) {
    const name = finding[grouping];
    const group = groups.get(name) ?? { name, findings: [] };
    group.findings.push(finding);
    groups.set(name, group);
  }
  return [...groups.values()];
}

const CHANGE_LABELS = { new: 'New', persisting: 'Persisting', unknown: 'Not known to be new or old' };

export function groupByChange(findings: readonly Finding[]): FindingGroup[] {
  const sorted = findings.toSorted(compareWithinSeverity);
  return Object.entries(CHANGE_LABELS)
    .map(([kind, name]) => ({ name, findings: sorted.filter(({ change = 'unknown' }) => change === kind) }))
    .filter((group) => group.findings.length > 0);
}

const searchTexts = new WeakMap<Finding, string>();

function searchTextOf(finding: Finding): string {
  let text = searchTexts.get(finding);
  if (text === undefined) {
    const fields = [
      finding.title,
      finding.description,
      `${finding.file}:${finding.line}`,
      finding.category,
      finding.snippet,
      finding.cwe && `CWE-${finding.cwe}`,
      finding.owasp,
      finding.ruleId,
      ...(finding.endpoints ?? []).map(endpointName),
    ];
    text = fields.join('\n').toLowerCase();
    searchTexts.set(finding, text);
  }
  return text;
}
