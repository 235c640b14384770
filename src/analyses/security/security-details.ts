import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { SECURITY_PARTS, type SecurityPart, type Settings } from '../../config/settings';
import { pacedFlatMap } from '../../platform/paced';
import { describeUnchecked } from '../../report/dependency-wording';
import type { Depth } from '../../report/details/depth';
import type { Quiet, SecurityDetails } from '../../report/details/security';
import {
  countBySeverity,
  type Finding,
  isCounted,
  isDoubtful,
  SEVERITIES,
  verdictSchema,
} from '../../report/finding';
import { fixFirst } from '../../report/fix-first';
import { OWASP_TOP_10 } from '../../report/owasp';
import { describeUncheckedParts } from '../../report/security-wording';
import { SECRETS_CATEGORY, secretTypeOf } from '../../security/secret-findings';
import { ALL_PARTS } from './parts';

/** A lone rule on tokens or leaked secrets does not make authentication or error disclosure checked. */
const PARTS_WITH_RULES: readonly SecurityPart[] = [
  'owasp',
  'secrets',
  'validation',
  'encoding',
  'cryptography',
  'configuration',
];

const RANKED_AT_ONCE = 500;

export interface Checks {
  rules: boolean;
  model: boolean;
  depth: Depth;
}

/** A few findings among which those to fix first must be, picked without holding up the editor. */
export function possibleLeads(findings: readonly Finding[]): Promise<Finding[]> {
  const starts = Array.from(
    { length: Math.ceil(findings.length / RANKED_AT_ONCE) },
    (_, at) => at * RANKED_AT_ONCE,
  );
  return pacedFlatMap(starts, (start) =>
    fixFirst(findings.slice(start, start + RANKED_AT_ONCE)).map(({ finding }) => finding),
  );
}

/** `shown` is most severe first. What is dismissed or of low confidence is not counted. */
export function securityDetails(
  shown: readonly Finding[],
  belowThreshold: number,
  settings: Settings,
  checks: Checks,
  leads: readonly Finding[] = shown,
): SecurityDetails {
  const findings = shown.filter(isCounted);
  // Every rule but those for secrets needs a language that is parsed.
  const hasParsed = checks.depth.languages.some(({ depth }) => depth === 'syntax');
  const withRules = PARTS_WITH_RULES.filter((part) => checks.rules && (hasParsed || part === 'secrets'));
  const byOwasp = groupBy(findings, ({ owasp }) => owasp);
  return {
    bySeverity: countBySeverity(findings),
    byOwasp: OWASP_TOP_10.map(({ id, name }) => ({
      id,
      name,
      count: byOwasp.get(id)?.length ?? 0,
    })).filter(({ count }) => count > 0),
    secrets: findings
      .filter((finding) => finding.category === SECRETS_CATEGORY)
      .map((finding) => ({
        type: secretTypeOf(finding),
        file: finding.file,
        line: finding.line,
        findingId: finding.id,
      })),
    fixFirst: fixFirst(leads).map(({ finding }) => finding.id),
    parts: ALL_PARTS.map((id) => {
      const enabled = settings.security.parts[id];
      const byRules = enabled && withRules.includes(id) ? (['rules'] as const) : [];
      const byModel = enabled && checks.model ? (['model'] as const) : [];
      return { id, name: SECURITY_PARTS[id], enabled, checkedBy: [...byRules, ...byModel] };
    }),
    severityThreshold: settings.security.severityThreshold,
    belowThreshold,
    depth: checks.depth,
  };
}

/** States what was found, and never lets an unchecked part pass for a clean one. */
export function countedSummary(shown: readonly Finding[], details: SecurityDetails): string {
  const findings = shown.filter(isCounted);
  const doubtful = shown.filter(isDoubtful).length;
  const counts = SEVERITIES.filter((severity) => details.bySeverity[severity] > 0)
    .map((severity) => `${details.bySeverity[severity]} ${severity}`)
    .join(', ');
  const known = findings.filter((finding) => finding.known).length;
  const files = new Set(findings.map((finding) => finding.file)).size;
  const dismissed = shown.length - findings.length - doubtful;
  return [
    findings.length > 0 && `${plural(findings.length, 'finding')} in ${plural(files, 'file')}: ${counts}.`,
    known > 0 && `Known from the baseline: ${known}. New: ${findings.length - known}.`,
    describeVerdicts(findings),
    doubtful > 0 && `Folded and not counted: ${plural(doubtful, 'finding')} of low confidence.`,
    dismissed > 0 && `Not counted: ${plural(dismissed, 'dismissed finding')}.`,
    details.belowThreshold > 0 &&
      `Not shown: ${plural(details.belowThreshold, 'finding')} below ${details.severityThreshold} severity.`,
    describeUncheckedParts(details),
    details.quiet && describeQuiet(details.quiet),
    details.advisories && describeUnchecked(details.advisories),
  ]
    .filter(Boolean)
    .join(' ');
}

function describeQuiet({ tests, examples, copied, generated }: Quiet): string | false {
  const counts = [
    tests > 0 && plural(tests, 'test file'),
    examples > 0 && plural(examples, 'example'),
    copied > 0 && plural(copied, 'copied file or folder', 'copied files or folders'),
    generated > 0 && plural(generated, 'generated file or folder', 'generated files or folders'),
  ].filter(Boolean);
  return counts.length > 0 && `Kept quiet: ${counts.join(', ')}.`;
}

function describeVerdicts(findings: readonly Finding[]): string | false {
  const counts = verdictSchema.options.flatMap((verdict) => {
    const count = findings.filter((finding) => finding.verdict === verdict).length;
    return count > 0 ? `${count} ${verdict}` : [];
  });
  return counts.length > 0 && `Verdicts: ${counts.join(', ')}.`;
}
