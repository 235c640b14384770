import { FileFault } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import { addHits, count, type Entry, hitCount, type LineBranches, lineNumber } from './entry';

const MAX_SOURCES = 1000;

export function readCobertura(text: string): Entry[] {
  const entries: Entry[] = [];
  const bases: string[] = [];
  const open: string[] = [];
  const latestOfFile = new Map<string, Entry>();
  const classes = new Set<string>();
  let entry: Entry | undefined;
  walkXml(text, {
    open(name, attributes) {
      open.push(name);
      if (name === 'class') {
        if (!attributes.filename) {
          throw new FileFault('it has a class without a file name');
        }
        const { filename: path, name: className } = attributes;
        // A lambda's class has branches of its own on a line of the outer one. The same class again is another run.
        const key = `${className}\n${path}`;
        entry = classes.has(key) ? undefined : latestOfFile.get(path);
        classes.add(key);
        if (!entry) {
          entry = { path, bases, lines: new Map() };
          entries.push(entry);
          latestOfFile.set(path, entry);
        }
      } else if (name === 'line' && entry && open.at(-3) === 'class') {
        // A method's lines only repeat these, or give its heading, which is no statement.
        addLine(entry, attributes);
      }
    },
    close: () => void open.pop(),
    text(piece) {
      if (open.at(-1) === 'source' && piece.trim() !== '' && bases.push(piece.trim()) > MAX_SOURCES) {
        throw new FileFault(`it has more than ${MAX_SOURCES} source folders, which is the limit`);
      }
    },
  });
  // Where branches were measured at all, a file without any has none.
  if (entries.some(({ branches }) => branches)) {
    for (const each of entries) {
      each.branches ??= new Map();
    }
  }
  return entries;
}

function addLine(entry: Entry, attributes: Record<string, string>): void {
  const line = lineNumber(attributes.number);
  addHits(entry.lines, line, hitCount(attributes.hits));
  const [, covered, total] = /\((\d+)\/(\d+)\)/.exec(attributes['condition-coverage'] ?? '') ?? [];
  if (total !== undefined && line > 0 && count(total) > 0) {
    entry.branches ??= new Map<number, LineBranches>();
    const known = entry.branches.get(line) ?? { covered: 0, total: 0 };
    entry.branches.set(line, {
      covered: known.covered + Math.min(count(covered), count(total)),
      total: known.total + count(total),
    });
  }
}
