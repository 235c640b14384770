import { formatCount, plural } from '../../base/format';
import { formatCoverage, formatStatements, yardstickOf } from '../../report/coverage-wording';
import type { CoverageDetails, Tally } from '../../report/details/coverage';

export function countedSummary(details: CoverageDetails): string {
  return [...coverageSentences(details), suiteSentence(details)].join(' ');
}

function coverageSentences({
  totals,
  threshold,
  countsStatements,
  pathToThreshold,
  unreported,
  tests,
}: CoverageDetails): string[] {
  if (!totals) {
    const count = tests.notImported.length;
    return ['Coverage was not measured.', ...(count > 0 ? [notImportedSentence(count)] : [])];
  }
  const { lines, branches, statements } = totals;
  const { unit } = yardstickOf({ countsStatements });
  const ofBranches = branches && branches.total > 0 ? ` and ${formatCoverage(branches)} of branches` : '';
  return [
    `Tests cover ${formatCoverage(lines)} of lines (${formatCount(lines.covered)} of ${formatCount(lines.total)})${ofBranches}.`,
    ...(statements ? [goSentence(statements)] : []),
    pathToThreshold
      ? `The threshold of ${threshold}% needs ${plural(pathToThreshold.linesNeeded, `more ${unit}`)}.`
      : `The ${unit}s meet the threshold of ${threshold}%.`,
    ...(unreported.length > 0
      ? [`This leaves out ${plural(unreported.length, 'source file')} that no report mentions.`]
      : []),
  ];
}

function notImportedSentence(count: number): string {
  const [are, them] = count === 1 ? ['is', 'it'] : ['are', 'them'];
  return `${plural(count, 'source file')} ${are} not imported by any test, though a test that starts a program, a worker or a browser may still run ${them}.`;
}

function goSentence(statements: Tally): string {
  const { covered, total } = statements;
  return `Counted in statements, as Go does, they cover ${formatStatements(statements)} of the Go code (${formatCount(covered)} of ${formatCount(total)}).`;
}

function suiteSentence({ tests }: CoverageDetails): string {
  if (tests.files === 0) {
    return 'No test cases were recognised.';
  }
  if (tests.cases === 0) {
    return `Found ${plural(tests.files, 'test file')}, in languages whose tests are not read.`;
  }
  const flaws = [
    tests.skipped.length > 0 && `${formatCount(tests.skipped.length)} skipped`,
    tests.withoutAssertion.length > 0 && `${formatCount(tests.withoutAssertion.length)} without an assertion`,
  ].filter(Boolean);
  return `Found ${plural(tests.cases, 'test')} in ${plural(tests.files, 'file')}${flaws.length > 0 ? `: ${flaws.join(', ')}` : ''}.`;
}
