import type { Tally } from '../../report/details/coverage';
import type { Entry } from './entry';

/**
 * coverage.py's lists differ from its totals in two ways: they have docstrings that ran, and they lack the way
 * not taken at a `# pragma: no branch`, which it counts as taken. The totals are right.
 */
export function withPythonTotals(entry: Entry, lines: Tally, takenBranches: number): Entry {
  const surplus = entry.lines.size - lines.total;
  const ran = [...entry.lines.values()].filter((hits) => hits > 0).length;
  const docstrings = surplus > 0 && surplus === ran - lines.covered ? surplus : 0;

  let lacking = takenBranches;
  for (const { covered } of entry.branches?.values() ?? []) {
    lacking -= covered;
  }
  for (const [line, { covered, total }] of entry.branches ?? []) {
    if (total === 1 && lacking-- > 0) {
      entry.branches?.set(line, { covered: covered + 1, total: 2 });
    }
  }
  return { ...entry, docstrings };
}
