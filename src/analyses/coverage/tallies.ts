import { groupBy } from '../../base/collections';
import type { MeasuredFile } from '../../coverage/coverage-types';
import { foldersAbove } from '../../platform/paths';
import type { CoverageDetails, FileCoverage, Tally } from '../../report/details/coverage';
import { compareText } from '../../report/finding';

type Totals = NonNullable<CoverageDetails['totals']>;

export function fileCoverageOf({ file, lines, branches, statements, stale }: MeasuredFile): FileCoverage {
  const numbers = [...lines.keys()].sort((a, b) => a - b);
  const covered = numbers.filter((line) => lines.get(line) !== 0);
  return {
    file,
    lines: { covered: covered.length, total: numbers.length },
    branches: branches ? sum([...branches.values()]) : null,
    ...(statements && { statements: sum([...statements.values()]) }),
    coveredLines: runsOf(covered),
    uncoveredLines: runsOf(numbers.filter((line) => lines.get(line) === 0)),
    branchLines: [...(branches ?? [])]
      .sort(([a], [b]) => a - b)
      .map(([line, tally]) => [line, tally.covered, tally.total]),
    stale,
  };
}

export function totalsOf(files: readonly Totals[]): Totals {
  const branches = files.flatMap((file) => file.branches ?? []);
  const statements = files.flatMap((file) => file.statements ?? []);
  return {
    lines: sum(files.map(({ lines }) => lines)),
    branches: branches.length > 0 ? sum(branches) : null,
    ...(statements.length > 0 && { statements: sum(statements) }),
  };
}

export function foldersOf(files: readonly FileCoverage[]): CoverageDetails['folders'] {
  const placed = files.flatMap((coverage) =>
    foldersAbove(coverage.file).map((folder) => ({ ...coverage, folder })),
  );
  return [...groupBy(placed, ({ folder }) => folder)]
    .map(([folder, inside]) => ({ folder, ...totalsOf(inside) }))
    .sort((a, b) => compareText(a.folder, b.folder));
}

/** How many more must be covered. It counts in whole numbers, like `isBelow`. */
export function shortfall({ covered, total }: Tally, threshold: number): number {
  return Math.max(0, Math.ceil((Math.round(threshold * 10_000) * total) / 1_000_000) - covered);
}

function sum(tallies: readonly Tally[]): Tally {
  return {
    covered: tallies.reduce((count, { covered }) => count + covered, 0),
    total: tallies.reduce((count, { total }) => count + total, 0),
  };
}

function runsOf(sortedLines: readonly number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const line of sortedLines) {
    const last = runs.at(-1);
    if (last?.[1] === line - 1) {
      last[1] = line;
    } else {
      runs.push([line, line]);
    }
  }
  return runs;
}
