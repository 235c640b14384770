import type { CoverageFormat, Tally } from '../report/details/coverage';
import type { MeasuredFile } from './coverage-types';
import { addHits, type Block, type Entry, type LineBranches } from './formats/entry';

/** Joins what reports say about one file. Nothing is added up, so a run that is read twice counts once. */
export class MergedFile {
  stale = false;
  private readonly lines = new Map<number, number>();
  /** Formats order a line's branches differently, so they are compared one by one only within a format. */
  private readonly branches = new Map<CoverageFormat, Map<number, LineBranches>>();
  private readonly blocks = new Map<string, Block>();

  constructor(private readonly file: string) {}

  add(entry: Entry, format: CoverageFormat): void {
    for (const [line, hits] of entry.lines) {
      addHits(this.lines, line, hits);
    }
    if (entry.branches) {
      this.branches.set(format, joinInto(this.branches.get(format) ?? new Map(), entry.branches, union));
    }
    joinInto(this.blocks, entry.blocks ?? [], (known, block) => (block.hits > known.hits ? block : known));
  }

  /** Whether the entry counts a line that is not counted yet, or covers what is not covered yet. */
  wouldChange({ lines, branches = new Map<number, LineBranches>() }: Entry): boolean {
    const known = acrossFormats(this.branches);
    return (
      [...lines].some(([line, hits]) => !this.lines.has(line) || (hits > 0 && this.lines.get(line) === 0)) ||
      [...branches].some(([line, { covered, total }]) => {
        const tally = known?.get(line);
        return tally?.total === total && covered > tally.covered;
      })
    );
  }

  result(): MeasuredFile {
    const branches = acrossFormats(this.branches);
    return {
      file: this.file,
      lines: sorted(this.lines),
      branches: branches && sorted(branches),
      ...(this.blocks.size > 0 && { statements: sorted(this.statements()) }),
      stale: this.stale,
    };
  }

  private statements(): Map<number, Tally> {
    const tallies = [...this.blocks.values()].map(({ line, statements, hits }): [number, Tally] => [
      line,
      { covered: hits > 0 ? statements : 0, total: statements },
    ]);
    return joinInto(new Map(), tallies, sum);
  }
}

/**
 * Formats can put one branch on different lines, so the fullest account is kept. Another adds to it only if it
 * agrees on where branches are. In a tie lcov yields, since older versions of coverage.py misplace them there.
 */
function acrossFormats(
  byFormat: ReadonlyMap<CoverageFormat, Map<number, LineBranches>>,
): Map<number, Tally> | undefined {
  const accounts = [...byFormat].map(([format, byLine]) => ({
    byLine,
    isLcov: Number(format === 'lcov'),
    ...[...byLine.values()].reduce(sum, { covered: 0, total: 0 }),
  }));
  accounts.sort((a, b) => b.total - a.total || b.covered - a.covered || a.isLcov - b.isLcov);
  const fullest = accounts[0]?.byLine;
  if (!fullest) {
    return undefined;
  }
  const branches = new Map([...fullest].map(([line, { covered, total }]) => [line, { covered, total }]));
  for (const { byLine } of accounts.slice(1)) {
    if ([...byLine].every(([line, { total }]) => branches.get(line)?.total === total)) {
      joinInto(branches, byLine, larger);
    }
  }
  return branches;
}

function joinInto<Key, Value>(
  target: Map<Key, Value>,
  more: Iterable<[Key, Value]>,
  join: (known: Value, added: Value) => Value,
): Map<Key, Value> {
  for (const [key, added] of more) {
    const known = target.get(key);
    target.set(key, known === undefined ? added : join(known, added));
  }
  return target;
}

function union(known: LineBranches, added: LineBranches): LineBranches {
  if (!known.taken || known.taken.length !== added.taken?.length) {
    return larger(known, added);
  }
  const taken = known.taken.map((wasTaken, index) => wasTaken || added.taken?.[index] === true);
  return { covered: taken.filter(Boolean).length, total: taken.length, taken };
}

function sum(a: Tally, b: Tally): Tally {
  return { covered: a.covered + b.covered, total: a.total + b.total };
}

function larger(a: Tally, b: Tally): Tally {
  return { covered: Math.max(a.covered, b.covered), total: Math.max(a.total, b.total) };
}

function sorted<Value>(byLine: Map<number, Value>): Map<number, Value> {
  return new Map([...byLine].sort(([a], [b]) => a - b));
}
