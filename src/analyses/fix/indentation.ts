const OPENS_BLOCK = /[:([{]\s*$/;

export interface Surroundings {
  /** Of the line on which the quote starts in the file. */
  indent: string;
  /** The quote as the model wrote it, and as it is in the file. */
  written: string;
  actual: string;
}

/** The replacement as it must read from the quote's first character on, however the model indented it. */
export function reindent(replacement: string, where: Surroundings): string {
  const [first = '', ...rest] = linesOf(replacement);
  const margin = indentOf(first) || marginOf(first, rest, where);
  if (margin === where.indent) {
    return [first.trimStart(), ...rest].join('\n');
  }
  const depths = rest.map((line) => indentOf(line).length - margin.length);
  const step = Math.min(...depths.filter((depth) => depth > 0));
  const moved = rest.map((line, index) => {
    const depth = depths[index] ?? 0;
    if (line.trim() === '') {
      return '';
    }
    if (depth < 0) {
      return where.indent.slice(0, depth) + line.trimStart();
    }
    const own = indentOf(line).slice(margin.length);
    const needsTabs = where.indent.includes('\t') && own.includes(' ');
    return where.indent + (needsTabs ? '\t'.repeat(Math.round(depth / step)) : own) + line.trimStart();
  });
  return [first.trimStart(), ...moved].join('\n');
}

export function indentOf(line: string): string {
  return line.match(/^[ \t]*/)?.[0] ?? '';
}

/** With a bare first line, the others are either indented as in the file, or as if from the left edge. */
function marginOf(first: string, rest: readonly string[], { indent, written, actual }: Surroundings): string {
  const [writtenNext] = laterDepths(linesOf(written).slice(1));
  const [actualNext] = laterDepths(linesOf(actual).slice(1));
  if (writtenNext !== undefined && indentOf(linesOf(written)[0] ?? '') === '') {
    return writtenNext === actualNext ? indent : '';
  }
  const depths = laterDepths(rest);
  const opensNothing = OPENS_BLOCK.test(first) && (depths[0] ?? 0) <= indent.length;
  const hasOtherKind = rest.some((line) => line.trim() !== '' && !line.startsWith(indent));
  return opensNothing || hasOtherKind ? '' : indent;
}

function laterDepths(lines: readonly string[]): number[] {
  return lines.filter((line) => line.trim() !== '').map((line) => indentOf(line).length);
}

function linesOf(text: string): string[] {
  return text
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split(/\r\n?|\n/);
}
