// What the formats of code hosts have in common.
import { sentences } from '../base/text';
import { describeEndpointChanges, describeReach } from './endpoint-wording';
import { type Finding, isDoubtful, type Severity } from './finding';
import type { Problem, Report } from './report';
import { SKIP_REASONS } from './skip';
import { describeConfidence } from './wording';

export interface Remark {
  level: 'error' | 'warning' | 'note';
  code: string;
  text: string;
}

export function kindOf({ ruleId, origin, cwe, category }: Finding): string {
  return ruleId ?? `${origin}/${cwe === undefined ? category : `cwe-${cwe}`}`;
}

/** A host has no fold, so a finding of low confidence is one that fails no check. */
export function weightOf(finding: Finding): Severity {
  return isDoubtful(finding) && finding.severity !== 'info' ? 'low' : finding.severity;
}

export function describeForHost(finding: Finding, withFix: boolean): string {
  const { title, severity, description, remediation, verdict, verdictReason, commit } = finding;
  const confidence = describeConfidence(finding);
  return [
    confidence ? `${title} (${severity} severity, ${confidence})` : title,
    description,
    describeReach(finding),
    commit && `The position refers to commit ${commit}.`,
    withFix && remediation && `Fix: ${remediation}`,
    verdictReason && `Verdict: ${verdict}. ${verdictReason}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** What is to be said of the run as a whole. */
export function remarksOf(report: Report): Remark[] {
  const changes = report.type === 'security' ? report.details.changes : undefined;
  const { weakened = [], notRead = [], endpoints } = changes ?? {};
  const ofEndpoints = endpoints && describeEndpointChanges(endpoints);
  const remark = (level: Remark['level'], { code, message, remedy }: Problem): Remark => ({
    level,
    code,
    text: sentences(message, remedy),
  });
  return [
    ...report.errors.map((error) => remark('error', error)),
    ...weakened.map(({ file, message }) =>
      remark('warning', { code: 'policy-weakened', message: `${file} ${message}.` }),
    ),
    ...notRead.map(({ file, reason }) =>
      remark('warning', {
        code: 'change-not-read',
        message: `${file} changed, and was not read. ${SKIP_REASONS[reason]}.`,
      }),
    ),
    ...report.notices.map((notice) => remark(notice.code === 'not-covered' ? 'warning' : 'note', notice)),
    ...(ofEndpoints ? [remark('note', { code: 'endpoints-changed', message: ofEndpoints })] : []),
  ];
}
