// Kotlin's words and marks, for the work that comes before a parse or does without one.

export interface Token {
  /** `content` is what a string holds between its expressions. */
  kind: 'name' | 'mark' | 'quote' | 'content' | 'literal';
  text: string;
  start: number;
  end: number;
  /** Only spaces and comments are before it on its line. */
  startsLine: boolean;
  /** The number of brackets around it. A bracket is outside its own pair. */
  depth: number;
}

interface OpenString {
  quote: string;
  /** How many it takes to start an expression. */
  dollars: number;
}

const CODE =
  /(\s+|\/\/.*|#!.*)|([\p{L}_][\p{L}\p{N}_]*|`[^`\n]+`)|(\d\w*|'(?:\\u\w{4}|\\?.)')|(\$*"(?:"")?)|\/\*|->|::|\?[.:]|[=!]==?|&&|\|\||[\s\S]/uy;
const IN_STRING = /\\.|\$+\{|["\n]/g;
const IN_RAW_STRING = /\$+\{|"{3,}/g;
const COMMENT_MARK = /\/\*|\*\//g;

/** Comments are left out. Any text gives tokens, however broken it is. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  /** For each open bracket, the string that goes on after it. */
  const open: (OpenString | undefined)[] = [];
  let startsLine = true;
  const add = (kind: Token['kind'], start: number, end: number): number => {
    tokens.push({ kind, text: text.slice(start, end), start, end, startsLine, depth: open.length });
    startsLine = false;
    return end;
  };
  const readString = (start: number, string: OpenString): number => {
    const { end, next } = endOfContent(text, start, string);
    add('content', start, end);
    const after = add(next === '${' ? 'mark' : 'quote', end, end + next.length);
    if (next === '${') {
      open.push(string);
    }
    return after;
  };
  for (let at = 0; at < text.length; ) {
    CODE.lastIndex = at;
    const [found = ' ', space, name, literal, quote] = CODE.exec(text) ?? [];
    const end = at + found.length;
    if (space !== undefined) {
      startsLine ||= space.includes('\n');
      at = end;
    } else if (found === '/*') {
      at = endOfComment(text, end);
    } else if (quote !== undefined) {
      const marks = quote.replaceAll('$', '');
      const dollars = Math.max(1, quote.length - marks.length);
      at = readString(add('quote', at, end), { quote: marks, dollars });
    } else {
      const string = /^[)\]}]$/.test(found) ? open.pop() : undefined;
      add(name ? 'name' : literal ? 'literal' : 'mark', at, end);
      if (/^[([{]$/.test(found)) {
        open.push(undefined);
      }
      at = string ? readString(end, string) : end;
    }
  }
  return tokens;
}

/** `next` is empty where a string is not closed. */
function endOfContent(
  text: string,
  start: number,
  { quote, dollars }: OpenString,
): { end: number; next: string } {
  const pattern = quote.length === 1 ? IN_STRING : IN_RAW_STRING;
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [found] = match;
    if (found === '\n') {
      return { end: match.index, next: '' };
    }
    const next = found.startsWith('"') ? quote : found.startsWith('$') && found.length > dollars ? '${' : '';
    if (next !== '') {
      return { end: pattern.lastIndex - next.length, next };
    }
  }
  return { end: text.length, next: '' };
}

/** Comments nest. */
function endOfComment(text: string, start: number): number {
  COMMENT_MARK.lastIndex = start;
  for (let depth = 1; depth > 0; ) {
    const mark = COMMENT_MARK.exec(text);
    if (!mark) {
      return text.length;
    }
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return COMMENT_MARK.lastIndex;
}

/** The position of the bracket that closes the one at `position`, or the number of tokens. */
export function closingOf(tokens: readonly Token[], position: number): number {
  const depth = tokens[position]?.depth ?? 0;
  let at = position + 1;
  while ((tokens[at]?.depth ?? depth) > depth) {
    at++;
  }
  return at;
}

/** A name without the backticks that it may be written in. */
export function plain(name: string): string {
  return name.startsWith('`') ? name.slice(1, -1) : name;
}
