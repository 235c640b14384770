import { FileFault } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import { addHits, type Entry, hitCount, lineNumber } from './entry';

/** The line that compilers give to code of their own. */
const HIDDEN_LINE = '16707566';

/** A statement counts on the line where it starts. */
export function readOpenCover(text: string): Entry[] {
  const entries: Entry[] = [];
  const byId = new Map<string | undefined, Entry>();
  let methodFile: string | undefined;
  walkXml(text, {
    open(name, { uid, fullPath, fileid, sl, vc }) {
      if (name === 'File') {
        if (!fullPath) {
          throw new FileFault('it has a file without a path');
        }
        const entry: Entry = { path: fullPath, lines: new Map(), branches: new Map() };
        entries.push(entry);
        byId.set(uid, entry);
      } else if (name === 'Method' || name === 'FileRef') {
        methodFile = uid;
      } else if (name === 'SequencePoint' || name === 'BranchPoint') {
        const entry = byId.get(fileid ?? methodFile);
        // Without symbols, a point has no place in the source.
        if (entry && sl !== undefined && sl !== HIDDEN_LINE) {
          (name === 'BranchPoint' ? addBranch : addLine)(entry, lineNumber(sl), hitCount(vc));
        }
      }
    },
  });
  return entries.filter(({ lines }) => lines.size > 0);
}

function addLine({ lines }: Entry, line: number, hits: number): void {
  addHits(lines, line, hits);
}

function addBranch({ branches }: Entry, line: number, hits: number): void {
  const taken = [...(branches?.get(line)?.taken ?? []), hits > 0];
  if (line > 0) {
    branches?.set(line, { covered: taken.filter(Boolean).length, total: taken.length, taken });
  }
}
