import { type Confidence, type Finding, isAtLeast, isAtLeastAsSure, type Severity } from '../report/finding';
import type { Report } from '../report/report';
import { unmetSeverities } from '../report/verify-wording';

export const EXIT = { ok: 0, findings: 1, usage: 2, incomplete: 3, cancelled: 130 } as const;

export function exitCodeFor(
  report: Report,
  failOn: Severity | undefined,
  minConfidence: Confidence = 'medium',
): number {
  switch (report.outcome) {
    case 'cancelled':
      return EXIT.cancelled;
    case 'partial':
    case 'refused':
    case 'failed':
      return EXIT.incomplete;
    case 'complete':
    case 'planned':
      return failOn && hasFindings(report, failOn, minConfidence) ? EXIT.findings : EXIT.ok;
  }
}

/** An unmet requirement counts as one, though it has no place in the code. */
function hasFindings(report: Report, failOn: Severity, minConfidence: Confidence): boolean {
  const unmet = report.type === 'verify' ? unmetSeverities(report.details) : [];
  return (
    unmet.some((severity) => isAtLeast(severity, failOn)) ||
    report.findings.some((finding) => trips(finding, failOn) && isAtLeastAsSure(finding, minConfidence))
  );
}

/** A disputed finding counts, and a known one does not. In a review of changes, only a new one does. */
function trips({ severity, dismissal, known, change }: Finding, failOn: Severity): boolean {
  return isAtLeast(severity, failOn) && !dismissal && !known && (change === undefined || change === 'new');
}
