import * as z from 'zod';
import { plural } from '../../base/format';
import { describeAge, describeGap } from '../../report/coverage-wording';
import { coverageBlocks } from '../../report/document/coverage-blocks';
import type { Problem, ReportOf } from '../../report/report';
import { type AgentTool, listed, optionalPath, type Result, sectionsOf, summaryOf } from '../agent-tool';
import type { CoverageOptions } from './descriptor';

const args = z.object({ path: optionalPath });

export const findCoverageGaps: AgentTool<'coverage', CoverageOptions, z.infer<typeof args>> = {
  name: 'find_coverage_gaps',
  title: 'Coverage gaps',
  description:
    'List the riskiest untested functions and branches, from the coverage reports in the project. It runs no ' +
    'tests. Without a report it lists files that no test imports, and the command that writes a report.',
  args,
  options: () => ({}),
  withhold: withoutReportPaths,
  present,
};

function present(report: ReportOf<'coverage'>): Result {
  const { details, startedAt } = report;
  const gaps = details.gaps.map((gap) => {
    const place = [`${gap.file}:${gap.line}`, gap.symbol].filter(Boolean).join(' ');
    return [`${place}: ${describeGap(gap)}`, ...gap.reasons].join('. ');
  });
  const [oldest] = details.reports.map(({ writtenAt }) => writtenAt).sort();
  const stale = details.files.filter((file) => file.stale).length;
  const measured = [
    `Coverage: measured, by a report written ${describeAge(oldest ?? '', startedAt)}.`,
    stale > 0 && `${plural(stale, 'file')} changed since, so run the tests again.`,
  ];
  // The document would cut the gaps short, and name the reports, which tend to be ignored files.
  const rest = coverageBlocks({ ...report, details: { ...details, gaps: [], reports: [] } });
  return {
    standing: [
      details.measured
        ? measured.filter(Boolean).join(' ')
        : 'Coverage: not measured. There is no usable report, so gaps are inferred from imports.',
    ],
    sections: [...sectionsOf([summaryOf(report)]), listed('Gaps, riskiest first', gaps), ...sectionsOf(rest)],
  };
}

/** Reports tend to be ignored files, as do their paths that match nothing. A fault may quote a report's text. */
function withoutReportPaths(report: ReportOf<'coverage'>): ReportOf<'coverage'> {
  const { details, notices, errors, skippedFiles } = report;
  const messages = new Map([
    [
      'unmapped-coverage',
      `${plural(details.unmapped.length, 'path')} in the reports matched no analysed file.`,
    ],
    ['outdated-coverage', 'Reports of an earlier run were left out.'],
    ['coverage-not-mapped', 'Nothing in the coverage reports matches a file in this folder.'],
    ['malformed', 'A coverage report could not be used. "pollux coverage" says which, and why.'],
  ]);
  const unnamed = ({ code, message, remedy }: Problem): Problem => ({
    code,
    message: messages.get(code) ?? message,
    remedy,
  });
  return {
    ...report,
    notices: notices.map(unnamed),
    errors: errors.map(unnamed),
    skippedFiles: skippedFiles.filter(({ reason }) => reason !== 'malformed'),
    details: { ...details, unmapped: [] },
  };
}
