import { FileFault } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import { addHits, count, type Entry, lineNumber } from './entry';

/** JaCoCo does not count runs, so a line has one hit if any of its instructions ran. */
export function readJacoco(text: string): Entry[] {
  const entries: Entry[] = [];
  const groups: (string | undefined)[] = [];
  let folder = '';
  walkXml(text, {
    open(name, attributes) {
      const entry = entries.at(-1);
      if (name === 'group') {
        groups.push(attributes.name);
      } else if (name === 'package') {
        folder = attributes.name ? `${attributes.name}/` : '';
      } else if (name === 'sourcefile') {
        if (!attributes.name) {
          throw new FileFault('it has a source file without a name');
        }
        const path = folder + attributes.name;
        entries.push({ path, module: groups.at(-1), lines: new Map(), branches: new Map() });
      } else if (name === 'line' && entry) {
        addLine(entry, attributes);
      }
    },
    close(name) {
      if (name === 'group') {
        groups.pop();
      }
    },
  });
  return entries;
}

function addLine(entry: Entry, { nr, ci = '0', mb = '0', cb = '0' }: Record<string, string>): void {
  const line = lineNumber(nr);
  addHits(entry.lines, line, Math.min(count(ci), 1));
  const total = count(mb) + count(cb);
  if (total > 0 && line > 0) {
    entry.branches?.set(line, { covered: count(cb), total });
  }
}
