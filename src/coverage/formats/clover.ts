import { FileFault } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import { addHits, count, type Entry, hitCount, type LineBranches, lineNumber } from './entry';

interface OpenFile {
  entry: Entry;
  /** The hits of methods whose heading no statement follows. */
  bareMethods: Map<number, number>;
  lastMethod?: number;
  /** The tool's own count. */
  statements: number;
}

export function readClover(text: string): Entry[] {
  const files: OpenFile[] = [];
  const open: string[] = [];
  walkXml(text, {
    open(name, attributes) {
      // OpenClover measures the tests too, in a project of their own.
      const isMeasured = !open.includes('testproject');
      const file = isMeasured && open.at(-1) === 'file' ? files.at(-1) : undefined;
      open.push(name);
      if (name === 'file' && isMeasured) {
        const path = attributes.path ?? attributes.name;
        if (!path) {
          throw new FileFault('it has a file without a name');
        }
        files.push({ entry: { path, lines: new Map() }, bareMethods: new Map(), statements: 0 });
      } else if (name === 'metrics' && file) {
        file.statements = count(attributes.statements ?? '0');
      } else if (name === 'line' && file) {
        addLine(file, attributes);
      }
    },
    close: () => void open.pop(),
  });
  const hasBranches = files.some(({ entry }) => entry.branches);
  return files.map(({ entry, bareMethods, statements }) => {
    // PHPUnit writes one element a line, so a method's heading hides a statement on its line.
    for (const [line, hits] of [...bareMethods].slice(0, Math.max(0, statements - entry.lines.size))) {
      addHits(entry.lines, line, hits);
    }
    return hasBranches ? { branches: new Map(), ...entry } : entry;
  });
}

function addLine(
  file: OpenFile,
  { num, type, count: hits, truecount, falsecount }: Record<string, string>,
): void {
  const { entry, bareMethods } = file;
  const line = lineNumber(num);
  if (type === 'method') {
    bareMethods.set(line, hitCount(hits));
    file.lastMethod = line;
    return;
  }
  bareMethods.delete(file.lastMethod ?? 0);
  if (type !== 'cond' || hits !== undefined) {
    addHits(entry.lines, line, hitCount(hits));
  }
  if (type === 'cond' && line > 0) {
    // Istanbul counts the branches that were and were not taken. OpenClover counts the runs of each side.
    const added =
      hits === undefined
        ? { covered: [truecount, falsecount].filter((runs) => hitCount(runs) > 0).length, total: 2 }
        : { covered: count(truecount), total: count(truecount) + count(falsecount) };
    entry.branches ??= new Map<number, LineBranches>();
    const { covered = 0, total = 0 } = entry.branches.get(line) ?? {};
    entry.branches.set(line, { covered: covered + added.covered, total: total + added.total });
  }
}
