import { FileFault } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import { addHits, count, type Entry, hitCount, type LineBranches, lineNumber } from './entry';

const MAX_SOURCES = 1000;

export function readCobertura(text: string): Entry[] {
  const entries: Entry[] = [];
  const bases: string[] = [];
  const open: string[] = [];
  walkXml(text, {
    open(name, attributes) {
      open.push(name);
      const entry = entries.at(-1);
      if (name === 'class') {
        if (!attributes.filename) {
          throw new FileFault('it has a class without a file name');
        }
        entries.push({ path: attributes.filename, bases, lines: new Map() });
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
    for (const entry of entries) {
      entry.branches ??= new Map();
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
    entry.branches.set(line, { covered: Math.min(count(covered), count(total)), total: count(total) });
  }
}
