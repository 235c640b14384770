import { isWithin } from '../../analyses/scope';
import { plural } from '../../base/format';
import type { Finding } from '../../report/finding';
import type { Problem, Report, ReportOf } from '../../report/report';
import type { SkipReason } from '../../report/skip';

/** An agent is not told of such files, not even that they exist. */
export function isHidden(reason: SkipReason): boolean {
  return reason === 'ignored' || reason === 'excluded';
}

/** Takes out what a report may tell its user and not an agent. */
export function withhold(report: Report): Report {
  switch (report.type) {
    case 'security':
      return withoutHiddenFindings(report);
    case 'coverage':
      return withoutReportPaths(report);
    default:
      return report;
  }
}

/** The base of a review and its commits can hold findings in files that are excluded or ignored now. */
function withoutHiddenFindings(report: ReportOf<'security'>): Report {
  const { details, skippedFiles } = report;
  if (!details.changes) {
    return report;
  }
  const hidden = skippedFiles
    .filter(({ reason }) => isHidden(reason))
    .map(({ file }) => file.replace(/\/$/, ''));
  const isShown = ({ file }: Finding): boolean => !hidden.some((path) => isWithin(file, path));
  const { resolved, unknown } = details.changes;
  const changes = {
    ...details.changes,
    resolved: resolved.filter(isShown),
    unknown: unknown.filter(isShown),
  };
  return { ...report, findings: report.findings.filter(isShown), details: { ...details, changes } };
}

/** The paths in a coverage report that match nothing tend to be ignored files. */
function withoutReportPaths(report: ReportOf<'coverage'>): Report {
  const { details, notices } = report;
  const counted: Problem = {
    code: 'unmapped-coverage',
    message: `${plural(details.unmapped.length, 'path')} in the reports matched no analysed file.`,
  };
  return {
    ...report,
    notices: notices.map((notice) => (notice.code === counted.code ? counted : notice)),
    details: { ...details, unmapped: [] },
  };
}
