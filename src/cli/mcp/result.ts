import { listed, type Result } from '../../analyses/agent-tool';
import { isPackageFile } from '../../analyses/dependencies/projects';
import { plural } from '../../base/format';
import { oneLine } from '../../base/printable';
import type { Problem, Report } from '../../report/report';
import { isPrivate, SKIP_REASONS } from '../../report/skip';
import { describeOutcome, describeScope } from '../../report/wording';

const FILES_NAMED = 5;

/** Puts what every report has to say about itself around a tool's own part. */
export function framed(report: Report, own: Result): Result {
  return {
    standing: [
      `Outcome: ${report.outcome}. Scope: ${oneLine(describeScope(report.scope))}. ${describeOutcome(report)}`,
      ...own.standing.map(oneLine),
    ],
    sections: [
      listed('Errors', report.errors.map(describeProblem)),
      listed('Notices', report.notices.map(describeProblem)),
      ...own.sections,
      listed('Not analysed', describeSkips(report)),
    ],
  };
}

/** A remedy that names a flag of another command is of no use to an agent. */
function describeProblem({ message, remedy = '' }: Problem): string {
  return /\s--\w/.test(remedy) ? message : `${message} ${remedy}`.trimEnd();
}

function describeSkips({ skippedFiles }: Report): string[] {
  // An agent is not told that a private file exists.
  // Nobody expects an image to be analysed, and lockfiles are read although they count as generated.
  const worthTelling = skippedFiles.filter(
    (skip) =>
      !isPrivate(skip) &&
      skip.reason !== 'binary' &&
      !(skip.reason === 'generated' && isPackageFile(skip.file)),
  );
  return [...new Set(worthTelling.map(({ reason }) => reason))].map((reason) => {
    const files = worthTelling.filter((skip) => skip.reason === reason).map(({ file }) => file);
    const more = files.length > FILES_NAMED ? ` and ${plural(files.length - FILES_NAMED, 'other')}` : '';
    return `${SKIP_REASONS[reason]}: ${files.slice(0, FILES_NAMED).join(', ')}${more}`;
  });
}
