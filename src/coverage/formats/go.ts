import { FileFault } from '../../base/file-fault';
import { formatCount } from '../../base/format';
import { eachLine } from './each-line';
import { addHits, type Block, count, type Entry, hitCount, lineNumber } from './entry';

const BLOCK = /^(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/;
/** A few bytes can name a range of any length, so all ranges together have a limit. */
const MAX_SPANNED_LINES = 5_000_000;

export function readGoProfile(text: string): Entry[] {
  const entries = new Map<string, Entry & { blocks: Map<string, Block> }>();
  let spanned = 0;
  eachLine(text, (row) => {
    // Joined profiles repeat the heading.
    if (/^mode:/i.test(row)) {
      return;
    }
    const colon = row.lastIndexOf(':');
    const fields = BLOCK.exec(row.slice(colon + 1));
    if (colon < 1 || !fields) {
      throw new FileFault('it has text that is not a block of a Go profile');
    }
    const path = row.slice(0, colon);
    const entry = entries.get(path) ?? { path, lines: new Map(), blocks: new Map<string, Block>() };
    entries.set(path, entry);

    const block = blockOf(fields);
    // With -coverpkg, each package's tests list every block again.
    const position = row.slice(colon + 1, row.indexOf(' ', colon));
    const known = entry.blocks.get(position);
    if (block.statements === 0 || (known && (known.hits > 0 || block.hits === 0))) {
      return;
    }
    spanned += block.lastLine - block.line + 1;
    if (spanned > MAX_SPANNED_LINES) {
      throw new FileFault(`it spans more than ${formatCount(MAX_SPANNED_LINES)} lines in all`);
    }
    entry.blocks.set(position, block);
  });
  for (const { blocks, lines } of entries.values()) {
    for (const block of blocks.values()) {
      for (let line = block.line; line <= block.lastLine; line++) {
        addHits(lines, line, block.hits);
      }
    }
  }
  return [...entries.values()];
}

function blockOf([, first, last, statements, hits]: RegExpExecArray): Block {
  const [line, lastLine] = [lineNumber(first), lineNumber(last)];
  if (line < 1 || lastLine < line) {
    throw new FileFault('it has a block with an impossible range');
  }
  return { line, lastLine, statements: count(statements), hits: hitCount(hits) };
}
