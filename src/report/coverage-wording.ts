import { groupBy } from '../base/collections';
import { formatCount, plural } from '../base/format';
import type { CoverageDetails, Gap, Tally } from './details/coverage';
import type { ReportOf } from './report';

const AGE_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const GAP_LABELS: Record<Gap['kind'], string> = {
  function: 'untested function',
  branch: 'untaken branch',
  module: 'possibly untested file',
};

/** Rounded down, so that it never shows a threshold, or 100%, that was not reached. */
export function formatCoverage({ covered, total }: Tally): string {
  return total === 0 ? '–' : `${(Math.floor((covered * 1000) / total) / 10).toFixed(1)}%`;
}

/** Rounded to the nearest, as `go tool cover` does. */
export function formatStatements({ covered, total }: Tally): string {
  return total === 0 ? '–' : `${((100 * covered) / total).toFixed(1)}%`;
}

/** What the threshold is held against. */
export interface Yardstick {
  unit: 'line' | 'statement';
  title: 'Lines' | 'Statements';
  of: (entry: { lines: Tally; statements?: Tally | undefined }) => Tally;
  format: (tally: Tally) => string;
}

export function yardstickOf({ countsStatements }: Pick<CoverageDetails, 'countsStatements'>): Yardstick {
  return countsStatements
    ? {
        unit: 'statement',
        title: 'Statements',
        of: ({ statements, lines }) => statements ?? lines,
        format: formatStatements,
      }
    : { unit: 'line', title: 'Lines', of: ({ lines }) => lines, format: formatCoverage };
}

export function formatTally({ covered, total }: Tally): string {
  return `${formatCount(covered)} of ${formatCount(total)}`;
}

export function isBelow({ covered, total }: Tally, threshold: number): boolean {
  // In millionths, because 64.4 * 250 is a little more than 16,100.
  return covered * 1_000_000 < Math.round(threshold * 10_000) * total;
}

export function describeStanding(tally: Tally, threshold: number): string {
  if (tally.total === 0) {
    return 'Nothing to cover';
  }
  return `${isBelow(tally, threshold) ? 'Below' : 'Meets'} the ${threshold}% threshold`;
}

/** Counted to the start of the analysis, so that it stays true in a past report. */
export function describeAge(writtenAt: string, analysedAt: string): string {
  const age = Date.parse(analysedAt) - Date.parse(writtenAt);
  if (Number.isNaN(age)) {
    return 'at an unknown time';
  }
  const unit = AGE_UNITS.find(([, length]) => age >= length);
  return `${unit ? plural(Math.floor(age / unit[1]), unit[0]) : 'just'} before this analysis`;
}

export function describePath(
  { linesNeeded, steps }: NonNullable<CoverageDetails['pathToThreshold']>,
  threshold: number,
  unit: Yardstick['unit'] = 'line',
): string {
  const needed = `Cover ${plural(linesNeeded, `more ${unit}`)} to reach ${threshold}%.`;
  const listed = steps.reduce((sum, { lines }) => sum + lines, 0);
  return listed < linesNeeded && steps.length > 0
    ? `${needed} These places hold ${formatCount(listed)} of them.`
    : needed;
}

/** A branch's reasons already give its size. */
export function describeGap({ kind, uncoveredLines }: Gap): string {
  const size = kind === 'function' && uncoveredLines ? `, ${plural(uncoveredLines, 'uncovered line')}` : '';
  return GAP_LABELS[kind] + size;
}

/** A run that stopped before it read a file cannot say that there is no report, or no test. */
export function hasNoFacts({ analyzedFiles, details }: ReportOf<'coverage'>): boolean {
  return analyzedFiles.length === 0 && details.reports.length === 0;
}

/** The model's cases, by the position of their gap. */
export function casesByGap({ advice }: CoverageDetails): Map<number, CoverageDetails['advice']['cases']> {
  return groupBy(advice.cases, ({ gap }) => gap);
}
