import type { FileCoverage } from '../../report/details/coverage';

interface LineMark {
  line: number;
  isCovered: boolean;
  /** Whether each branch was taken. Reports say how many were, but not which. */
  branches: boolean[];
}

export function lineMarks({ coveredLines, uncoveredLines, branchLines }: FileCoverage): LineMark[] {
  const branchesAt = new Map(
    branchLines.map(([line, taken, total]) => [
      line,
      Array.from({ length: total }, (_, index) => index < taken),
    ]),
  );
  const marksOf = (runs: FileCoverage['coveredLines'], isCovered: boolean): LineMark[] =>
    runs.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, offset) => {
        const line = first + offset;
        return { line, isCovered, branches: branchesAt.get(line) ?? [] };
      }),
    );
  return [...marksOf(coveredLines, true), ...marksOf(uncoveredLines, false)].filter(({ line }) => line >= 1);
}
