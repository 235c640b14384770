import { SECURITY_PARTS, type SecurityPart, type Settings } from '../../config/settings';
import { SECRETS_CATEGORY, secretTypeOf } from '../../facts/secret-findings';
import { NO_DEPTH } from '../../report/details/depth';
import type { SecurityDetails } from '../../report/details/security';
import { countBySeverity, type Finding, isAtLeast, SEVERITIES } from '../../report/finding';
import { OWASP_TOP_10 } from '../../report/owasp';
import { plural } from '../../report/wording';
import { ALL_PARTS } from './parts';

const FIX_FIRST_COUNT = 5;
const PARTS_WITH_RULES: readonly SecurityPart[] = ['secrets'];

export interface Checks {
  rules: boolean;
  model: boolean;
}

/** `findings` are the ones shown, most severe first. */
export function securityDetails(
  findings: readonly Finding[],
  belowThreshold: number,
  settings: Settings,
  checks: Checks,
): SecurityDetails {
  return {
    bySeverity: countBySeverity(findings),
    byOwasp: OWASP_TOP_10.map(({ id, name }) => ({
      id,
      name,
      count: findings.filter((finding) => finding.owasp === id).length,
    })).filter(({ count }) => count > 0),
    secrets: findings
      .filter((finding) => finding.category === SECRETS_CATEGORY)
      .map((finding) => ({
        type: secretTypeOf(finding),
        file: finding.file,
        line: finding.line,
        findingId: finding.id,
      })),
    fixFirst: fixFirst(findings),
    parts: ALL_PARTS.map((id) => {
      const enabled = settings.security.parts[id];
      const byRules = enabled && checks.rules && PARTS_WITH_RULES.includes(id) ? (['rules'] as const) : [];
      const byModel = enabled && checks.model ? (['model'] as const) : [];
      return { id, name: SECURITY_PARTS[id], enabled, checkedBy: [...byRules, ...byModel] };
    }),
    severityThreshold: settings.security.severityThreshold,
    belowThreshold,
    depth: NO_DEPTH,
  };
}

/** The most severe, but one of a kind in each file, so that five copies of a flaw do not hide the next. */
function fixFirst(findings: readonly Finding[]): string[] {
  const firstOfKind = new Map<string, string>();
  for (const finding of findings.filter(({ severity }) => isAtLeast(severity, 'medium'))) {
    const kind = `${finding.ruleId ?? finding.cwe ?? finding.title} ${finding.file}`;
    firstOfKind.set(kind, firstOfKind.get(kind) ?? finding.id);
  }
  return [...firstOfKind.values()].slice(0, FIX_FIRST_COUNT);
}

/** States what was found, and never lets an unchecked part pass for a clean one. */
export function countedSummary(findings: readonly Finding[], details: SecurityDetails): string {
  const counts = SEVERITIES.filter((severity) => details.bySeverity[severity] > 0)
    .map((severity) => `${details.bySeverity[severity]} ${severity}`)
    .join(', ');
  const files = new Set(findings.map((finding) => finding.file)).size;
  const unchecked = details.parts.filter((part) => part.enabled && part.checkedBy.length === 0);
  return [
    findings.length > 0 && `${plural(findings.length, 'finding')} in ${plural(files, 'file')}: ${counts}.`,
    details.belowThreshold > 0 &&
      `Not shown: ${plural(details.belowThreshold, 'finding')} below ${details.severityThreshold} severity.`,
    unchecked.length > 0 &&
      `Not checked, since no model reviewed the code: ${unchecked.map((part) => part.name).join(', ')}.`,
  ]
    .filter((sentence) => sentence !== false)
    .join(' ');
}
