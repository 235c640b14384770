import { MAY_IMPORT } from './imports';

/** What could start an import, or else text that is no code. Braces show where a template's `${` ends. */
const NEXT = new RegExp(`${MAY_IMPORT.source}|['"\`/{}]`, 'g');
const STRING = /'(?:[^'\\\n]|\\[\s\S])*'|"(?:[^"\\\n]|\\[\s\S])*"/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+(?![^`\\$])|\\[\s\S]|\$(?!\{))*(?:`|\$\{)/y;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
const PATTERN = /\/(?:[^/[\\\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
/** Only a value can follow these, so a slash starts a regular expression. */
const BEFORE_PATTERN = /(?:[(,=:[&|?]|=>|[\s(]!|\sreturn)\s*$/;
const LOOK_BACK = 40;
/** Beyond this the expressions above could run out of stack. */
const MAX_LENGTH = 200_000;

/**
 * True if all that looks like an import from `start` on is inside a string or a comment, as in a test's sample
 * code. False also when in doubt. For TypeScript without JSX, whose text could hold a lone quote.
 */
export function onlyQuotesImports(text: string, start: number): boolean {
  if (text.length > MAX_LENGTH) {
    return false;
  }
  const open: ('brace' | 'template')[] = [];
  NEXT.lastIndex = start;
  for (let found = NEXT.exec(text); found; found = NEXT.exec(text)) {
    const { 0: mark, index } = found;
    let end: number | undefined = index + 1;
    if (mark === '{') {
      open.push('brace');
    } else if (mark === '`' || (mark === '}' && open.pop() === 'template')) {
      end = endOf(TEMPLATE_TEXT, text, index + 1);
      if (end !== undefined && text[end - 1] === '{') {
        open.push('template');
      }
    } else if (mark === '/') {
      end = endOf(COMMENT, text, index) ?? endOfSlash(text, index);
    } else if (mark !== '}') {
      end = mark.length === 1 ? endOf(STRING, text, index) : undefined;
    }
    if (end === undefined) {
      return false;
    }
    NEXT.lastIndex = end;
  }
  return open.length === 0;
}

/** Undefined if it could be a division as well as a regular expression. */
function endOfSlash(text: string, index: number): number | undefined {
  const end = endOf(PATTERN, text, index);
  if (end === undefined) {
    return index + 1;
  }
  const before = text.slice(Math.max(0, index - LOOK_BACK), index);
  // A comment that ends in such a character says nothing.
  return BEFORE_PATTERN.test(before) && !before.includes('//') ? end : undefined;
}

function endOf(sticky: RegExp, text: string, index: number): number | undefined {
  sticky.lastIndex = index;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}
