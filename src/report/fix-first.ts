// What to mend first. The views, the documents, the findings tree and `details.fixFirst` all go by this.
import { compareFindings, type Finding, isAtLeast, isCounted, type Severity } from './finding';
import { isAdvisory } from './package-findings';

const MOST_KINDS = 5;

/** A step from medium to high counts double, so that reach alone lifts no slight flaw over a grave one. */
const SEVERITY_POINTS: Record<Severity, number> = { critical: 8, high: 6, medium: 2, low: 0, info: -2 };
const REACH_POINTS = { public: 4, endpoint: 2, traced: 1, none: 0 };
const CONFIDENCE_POINTS = { high: 0, medium: -1, low: -4 };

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

/** What the team has not seen yet comes first, and then what has most points for severity, reach and confidence. */
export function compareUrgency(a: Finding, b: Finding): number {
  return (
    Number(b.change === 'new') - Number(a.change === 'new') ||
    Number(a.known ?? false) - Number(b.known ?? false) ||
    pointsOf(b) - pointsOf(a) ||
    Number(reachOf(b) === REACH_POINTS.public) - Number(reachOf(a) === REACH_POINTS.public) ||
    SEVERITY_POINTS[b.severity] - SEVERITY_POINTS[a.severity] ||
    reachOf(b) - reachOf(a) ||
    compareFindings(a, b)
  );
}

/** For a list with a heading for each severity. */
export function compareWithinSeverity(a: Finding, b: Finding): number {
  return SEVERITY_POINTS[b.severity] - SEVERITY_POINTS[a.severity] || compareUrgency(a, b);
}

/** One of each kind, so that many copies of a flaw do not hide the next. */
export function fixFirst(findings: readonly Finding[]): Lead[] {
  const leads = new Map<string, Finding>();
  const counts = new Map<string, number>();
  for (const finding of findings.filter((one) => isCounted(one) && one.verdict !== 'disputed')) {
    const kind = likenessOf(finding);
    const lead = leads.get(kind);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    if (mayLead(finding) && (!lead || compareUrgency(finding, lead) < 0)) {
      leads.set(kind, finding);
    }
  }
  return [...leads]
    .sort(([, a], [, b]) => compareUrgency(a, b))
    .slice(0, MOST_KINDS)
    .map(([kind, finding]) => ({ finding, kind, others: (counts.get(kind) ?? 1) - 1 }));
}

/** A review of changes is about what they brought in, however slight, and then about what they may have. */
function mayLead({ change, severity, duplicateOf }: Finding): boolean {
  return !duplicateOf && (change === 'new' || (change !== 'persisting' && isAtLeast(severity, 'medium')));
}

function pointsOf(finding: Finding): number {
  const { severity, confidence = 'high' } = finding;
  return SEVERITY_POINTS[severity] + reachOf(finding) + CONFIDENCE_POINTS[confidence];
}

function reachOf({ endpoints, trace, category }: Finding): number {
  const endpoint = PASSIVE_CATEGORIES.has(category) ? undefined : endpoints?.[0];
  if (endpoint) {
    return endpoint.access === 'public' ? REACH_POINTS.public : REACH_POINTS.endpoint;
  }
  return endpoints?.length || trace?.length ? REACH_POINTS.traced : REACH_POINTS.none;
}
