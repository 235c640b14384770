// What to mend first. The views, the documents, the findings tree and `details.fixFirst` all go by this.
import { compareFindings, type Finding, isAtLeast, isCounted, type Severity } from './finding';
import { isAdvisory } from './package-findings';

const MOST_KINDS = 5;

/** A step from medium to high counts double, so that reach alone lifts no slight flaw over a grave one. */
const SEVERITY_POINTS: Record<Severity, number> = { critical: 8, high: 6, medium: 2, low: 0, info: -2 };
const REACH_POINTS = { public: 4, endpoint: 2, traced: 1, none: 0 };
const CONFIDENCE_POINTS = { high: 0, medium: -1, low: -4 };
/** Wider than any two findings' points lie apart, so that a later key only breaks ties. */
const KEY_RANGE = 32;

/** A request runs such code, but cannot exploit it. */
const PASSIVE_CATEGORIES = new Set(['cryptography', 'configuration']);

/** The most urgent finding of a kind. */
export interface Lead {
  finding: Finding;
  kind: string;
  /** How many more of its kind are open. */
  others: number;
}

/** Findings of one kind are mended in one way. */
export function likenessOf(finding: Finding): string {
  if (isAdvisory(finding)) {
    return 'advisories';
  }
  const { category, cwe, ruleId, title } = finding;
  if (category === 'secrets') {
    return category;
  }
  return cwe === undefined ? (ruleId ?? title) : `CWE-${cwe}`;
}

export function compareUrgency(a: Finding, b: Finding): number {
  return urgencyOf(b) - urgencyOf(a) || compareFindings(a, b);
}

/** What the team has not seen yet comes first, and then what has most points for severity, reach and confidence. */
function urgencyOf(finding: Finding): number {
  const { change, known, severity, confidence = 'high' } = finding;
  const reach = reachOf(finding);
  const weight = SEVERITY_POINTS[severity];
  const points = weight + reach + CONFIDENCE_POINTS[confidence];
  const keys = [change === 'new', !known, points, reach === REACH_POINTS.public, weight, reach];
  return keys.reduce<number>((urgency, key) => urgency * KEY_RANGE + Number(key), 0);
}

/** For a list with a heading for each severity. */
export function compareWithinSeverity(a: Finding, b: Finding): number {
  return SEVERITY_POINTS[b.severity] - SEVERITY_POINTS[a.severity] || compareUrgency(a, b);
}

/** One of each kind, so that many copies of a flaw do not hide the next. */
export function fixFirst(findings: readonly Finding[]): Lead[] {
  const leads = new Map<string, { finding: Finding; urgency: number }>();
  const counts = new Map<string, number>();
  for (const finding of findings.filter((one) => isCounted(one) && one.verdict !== 'disputed')) {
    const kind = likenessOf(finding);
    const lead = leads.get(kind);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const urgency = urgencyOf(finding);
    if (
      mayLead(finding) &&
      (!lead || (lead.urgency - urgency || compareFindings(finding, lead.finding)) < 0)
    ) {
      leads.set(kind, { finding, urgency });
    }
  }
  return [...leads]
    .sort(([, a], [, b]) => compareUrgency(a.finding, b.finding))
    .slice(0, MOST_KINDS)
    .map(([kind, { finding }]) => ({ finding, kind, others: (counts.get(kind) ?? 1) - 1 }));
}

/** A review of changes is about what they brought in, however slight, and then about what they may have. */
function mayLead({ change, severity, duplicateOf }: Finding): boolean {
  return !duplicateOf && (change === 'new' || (change !== 'persisting' && isAtLeast(severity, 'medium')));
}

function reachOf({ endpoints, trace, category }: Finding): number {
  const endpoint = PASSIVE_CATEGORIES.has(category) ? undefined : endpoints?.[0];
  if (endpoint) {
    return endpoint.access === 'public' ? REACH_POINTS.public : REACH_POINTS.endpoint;
  }
  return endpoints?.length || trace?.length ? REACH_POINTS.traced : REACH_POINTS.none;
}
