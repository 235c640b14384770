import picocolors from 'picocolors';
import { oneLine, printable } from '../../base/printable';
import type { Block } from '../../report/document/blocks';
import type { Severity } from '../../report/finding';

const MAX_WIDTH = 110;

export interface TextStyle {
  color: boolean;
  width: number;
}

type Colors = ReturnType<typeof picocolors.createColors>;

export function styleFor(stream: NodeJS.WriteStream | undefined): TextStyle {
  const isTerminal = stream?.isTTY === true;
  return {
    color: isTerminal && stream.hasColors(),
    width: isTerminal && stream.columns > 40 ? Math.min(stream.columns, MAX_WIDTH) : MAX_WIDTH,
  };
}

export function toText(blocks: readonly Block[], { color, width }: TextStyle): string {
  const colors = picocolors.createColors(color);
  let indent = '';
  const rendered = blocks.map((block, index) => {
    const isLast = index === blocks.length - 1;
    if (block.kind === 'heading') {
      indent = block.level === 3 ? '  ' : '';
      const followsHeading = index === 0 || blocks[index - 1]?.kind === 'heading';
      return `${followsHeading ? '' : '\n'}${heading(block, colors)}`;
    }
    const isFooter = isLast && block.kind === 'text' && block.tone === 'quiet';
    indent = isFooter ? '' : indent;
    const gap =
      isFooter || (indent === '' && block.kind === 'markdown' && blocks[index - 1]?.kind !== 'heading');
    const lines = body(block, colors, width - indent.length).map((line) => `${indent}${line}`.trimEnd());
    return `${gap ? '\n' : ''}${lines.join('\n')}`;
  });
  return `${rendered.join('\n')}\n`;
}

function heading({ text, level, severity }: Extract<Block, { kind: 'heading' }>, colors: Colors): string {
  const paints: Record<Severity, (text: string) => string> = {
    critical: colors.magenta,
    high: colors.red,
    medium: colors.yellow,
    low: colors.blue,
    info: colors.dim,
  };
  const label = severity ? `${paints[severity](severity.toUpperCase())} ` : '';
  return colors.bold(level === 2 ? colors.underline(oneLine(text)) : `${label}${oneLine(text)}`);
}

function body(block: Exclude<Block, { kind: 'heading' }>, colors: Colors, width: number): string[] {
  switch (block.kind) {
    case 'text': {
      const paints = { quiet: colors.dim, good: colors.green, bad: colors.red, warning: colors.yellow };
      return wrap(oneLine(block.text), width).map((line) => (block.tone ? paints[block.tone](line) : line));
    }
    case 'markdown':
      return printable(block.label ? `${block.label}: ${block.text}` : block.text)
        .split('\n')
        .flatMap((line) => wrap(line, width));
    case 'list':
      return block.items.flatMap((item) =>
        wrap(oneLine(item), width - 2).map((line, index) => `${index === 0 ? '-' : ' '} ${line}`),
      );
    case 'table': {
      const [header = '', ...rows] = aligned([block.header, ...block.rows]);
      return [colors.dim(header), ...rows];
    }
    case 'code':
      return printable(block.text)
        .split('\n')
        .map((line, index) => {
          const number = block.firstLine === undefined ? '' : String(block.firstLine + index).padStart(4);
          return `${colors.dim(`${number} │`)} ${line}`;
        });
  }
}

function aligned(table: readonly string[][]): string[] {
  const rows = table.map((row) => row.map(oneLine));
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** Breaks at spaces only, so paths and links stay whole. */
function wrap(text: string, width: number): string[] {
  const [first = '', ...words] = text.split(' ');
  const lines = [first];
  for (const word of words) {
    const line = lines.pop() ?? '';
    lines.push(
      ...(line.length + word.length >= width && line.trim() !== '' ? [line, word] : [`${line} ${word}`]),
    );
  }
  return lines;
}
