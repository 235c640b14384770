import { describeAdvisories } from '../../analyses/dependencies/summary';
import { describeChanges } from '../../analyses/security/changes/changes-summary';
import { countedSummary, securityDetails } from '../../analyses/security/security-details';
import { settingsSchema } from '../../config/settings';
import type { Finding } from '../../report/finding';
import type { Report, ReportOf } from '../../report/report';

/** The report with other dismissals, and with its counts and lists to match. */
export function recount(report: ReportOf<'security' | 'dependencies'>, findings: Finding[]): Report {
  return report.type === 'security'
    ? recountSecurity(report, findings)
    : recountDependencies(report, findings);
}

function recountDependencies(report: ReportOf<'dependencies'>, findings: Finding[]): Report {
  const dismissals = new Map(findings.map(({ id, dismissal }) => [id, dismissal]));
  const advisories = report.details.advisories.map((advisory) => {
    const findingId = advisory.findingIds?.find((id) => !dismissals.get(id)) ?? advisory.findingId;
    return { ...advisory, findingId, dismissal: dismissals.get(findingId) };
  });
  const details = { ...report.details, advisories };
  const summary = report.summary.replace(describeAdvisories(report.details), () =>
    describeAdvisories(details),
  );
  return { ...report, findings, details, summary };
}

function recountSecurity(report: ReportOf<'security'>, findings: Finding[]): ReportOf<'security'> {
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
  let summary = report.summary.replace(counted, () => countedSummary(findings, details));
  const { changes } = details;
  if (changes) {
    summary = summary.replace(describeChanges(changes, report.findings), () =>
      describeChanges(changes, findings),
    );
  }
  return { ...report, findings, details, summary };
}
