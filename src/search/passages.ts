import type { LineMap } from '../base/line-map';
import type { CodeSymbol, FileFacts } from '../code/index/file-facts';
import type { Range } from '../report/finding';

/** What is ranked: a function or class without the symbols inside it, or a run of other lines. */
export interface Passage {
  symbol: CodeSymbol | undefined;
  /** True for the passage that holds the symbol's declaration. A long symbol has further ones. */
  isHead: boolean;
  /** Line numbers, ascending. In a head, those before the symbol's own line are its comment. */
  lines: number[];
}

const MAX_SYMBOL_LINES = 60;
const MAX_CHUNK_LINES = 20;
const MAX_COMMENT_LINES = 40;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*|#)/;

export function qualifiedName({ name, parent }: CodeSymbol): string {
  return parent ? `${parent}.${name}` : name;
}

/** The innermost symbol that holds the start of the range. */
export function symbolAt(symbols: readonly CodeSymbol[], { line }: Range): CodeSymbol | undefined {
  return symbols.findLast((symbol) => symbol.line <= line && line <= symbol.endLine);
}

/** Import statements are left out: they name a thing without being it. */
export function passagesOf(
  text: string,
  map: LineMap,
  facts: Pick<FileFacts, 'symbols' | 'imports'> | undefined,
): Passage[] {
  const textOf = (line: number): string => text.slice(map.startOf(line), map.endOf(line));
  const owners = ownersOfLines(facts?.symbols ?? [], map.lineCount, textOf);
  const imports = new Set(
    (facts?.imports.statements ?? [])
      .filter(({ kind }) => kind !== 'dynamic' && kind !== 'require')
      .flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, index) => line + index)),
  );

  const passages: Passage[] = [];
  const open = new Map<CodeSymbol | undefined, Passage>();
  for (let line = 1; line <= map.lineCount; line++) {
    const symbol = owners[line];
    if (symbol) {
      open.delete(undefined);
    }
    if ((!symbol && imports.has(line)) || textOf(line).trim() === '') {
      continue;
    }
    let passage = open.get(symbol);
    if (!passage || isFull(passage)) {
      passage = { symbol, isHead: symbol !== undefined && !passage, lines: [] };
      passages.push(passage);
      open.set(symbol, passage);
    }
    passage.lines.push(line);
  }
  return passages;
}

function isFull({ isHead, lines }: Passage): boolean {
  return lines.length >= (isHead ? MAX_SYMBOL_LINES : MAX_CHUNK_LINES);
}

/** Symbols come in source order, so an inner one takes its lines from the one around it. */
function ownersOfLines(
  symbols: readonly CodeSymbol[],
  lineCount: number,
  textOf: (line: number) => string,
): (CodeSymbol | undefined)[] {
  const owners = Array.from<CodeSymbol | undefined>({ length: lineCount + 1 });
  for (const symbol of symbols) {
    if (owners[symbol.line]?.line === symbol.line) {
      continue;
    }
    const highest = Math.max(1, symbol.line - MAX_COMMENT_LINES);
    let first = symbol.line;
    while (first > highest && COMMENT_LINE.test(textOf(first - 1))) {
      first -= 1;
    }
    owners.fill(symbol, first, symbol.endLine + 1);
  }
  return owners;
}
