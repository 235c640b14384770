import { FileFault } from '../../base/file-fault';
import { eachLine } from './each-line';
import { addHits, branchesOf, type Entry, hitCount, lineNumber } from './entry';
import { withPythonTotals } from './python-totals';

interface OpenRecord {
  path: string;
  lines: Map<number, number>;
  /** By line, then by the branch's name. */
  taken: Map<number, Map<string, boolean>>;
  /** The tool's own totals, such as `LF`. */
  totals: Map<string, number>;
}

/** A `U` before the block's number marks a branch that cannot be taken, which lcov does not count. */
const UNREACHABLE = /^\d+,[ef]*U/;

export function readLcov(text: string): Entry[] {
  const entries: Entry[] = [];
  let record: OpenRecord | undefined;
  eachLine(text, (line) => {
    const colon = line.indexOf(':');
    const tag = (colon < 0 ? line : line.slice(0, colon)).toUpperCase();
    const value = line.slice(colon + 1).trim();
    // Joining files with `cat` can leave the next file's first line on this one.
    if (tag.startsWith('END_OF_RECORD')) {
      entries.push(...(record ? [entryOf(record)] : []));
      record = tag.endsWith('SF') ? newRecord(value) : undefined;
    } else if (colon < 0) {
      throw new FileFault('it has text that is not lcov');
    } else if (tag === 'SF') {
      if (record) {
        throw new FileFault('it has a record that is cut off');
      }
      record = newRecord(value);
    } else if (record) {
      addField(record, tag, value);
    } else if (tag === 'DA' || tag === 'BRDA') {
      throw new FileFault('it has counts that belong to no file');
    }
  });
  if (record) {
    throw new FileFault('it is cut off');
  }
  return entries;
}

function newRecord(path: string): OpenRecord {
  return { path, lines: new Map(), taken: new Map(), totals: new Map() };
}

function addField(record: OpenRecord, tag: string, value: string): void {
  if (tag === 'DA') {
    const [line, hits] = value.split(',', 2);
    addHits(record.lines, lineNumber(line), hitCount(hits));
  } else if (tag === 'BRDA' && !UNREACHABLE.test(value)) {
    // Older versions of coverage.py give line 0 for leaving a function, which still counts.
    const line = Math.max(lineNumber(value.split(',', 1)[0]), 1);
    // The name in the middle is free text, which may hold commas.
    const lastComma = value.lastIndexOf(',');
    const name = value.slice(0, lastComma);
    const hits = value.slice(lastComma + 1).trim();
    const taken = record.taken.get(line) ?? new Map<string, boolean>();
    taken.set(name, (hits !== '-' && hitCount(hits) > 0) || taken.get(name) === true);
    record.taken.set(line, taken);
  } else if (/^(?:L|BR)[FH]$/.test(tag)) {
    record.totals.set(tag, Number(value));
  }
}

function entryOf({ path, lines, taken, totals }: OpenRecord): Entry {
  const branches = branchesOf([...taken].map(([line, byName]) => [line, [...byName.values()]]));
  const entry = { path, lines, branches: branches.size > 0 || totals.has('BRF') ? branches : undefined };
  const [covered, total] = [totals.get('LH'), totals.get('LF')];
  return /\.py$/i.test(path) && covered !== undefined && total !== undefined
    ? withPythonTotals(entry, { covered, total }, totals.get('BRH') ?? 0)
    : entry;
}
