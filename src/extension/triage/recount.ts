import { countedSummary, securityDetails } from '../../analyses/security/security-details';
import { settingsSchema } from '../../config/settings';
import type { Finding } from '../../report/finding';
import type { ReportOf } from '../../report/report';

/** The report with other dismissals, and with the counts and the list of what to fix first to match. */
export function recount(report: ReportOf<'security'>, findings: Finding[]): ReportOf<'security'> {
  // What is taken from it depends on the findings alone.
  const checks = { rules: true, model: false, depth: report.details.depth };
  const { bySeverity, byOwasp, secrets, fixFirst } = securityDetails(
    findings,
    0,
    settingsSchema.parse({}),
    checks,
  );
  const details = { ...report.details, bySeverity, byOwasp, secrets, fixFirst };
  const counted = countedSummary(report.findings, report.details);
  const summary = report.summary.replace(counted, () => countedSummary(findings, details));
  return { ...report, findings, details, summary };
}
