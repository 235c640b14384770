import { type Candidate, type Certainty, capturedBy, endOf, matchAt, QUOTED, type Span } from './literals';

interface Token {
  /** A word or a sign. For a string, `"`. */
  text: string;
  end: number;
  literal?: Span;
}

export interface Argument {
  /** Its name, in `name=value` or `name: value`. */
  keyword?: string;
  /** The string that it is, perhaps converted, as in `"a".getBytes()` or `[]byte("a")`. */
  literal?: Span;
  code: string;
}

/** Reading starts anew at each name and call, so it must be short to keep the whole search linear. */
const MAX_TOKENS = 64;
const BLANK = /(?:[ \t]{1,200}|\\\n|\/\*[\s\S]{0,200}?\*\/|(?<=\s)(?:\/\/|# )[^\n]{0,200}){0,4}/y;
const WORD_OR_SIGN = /[\w$]{1,80}|\|\||\?[?:]|[=-]>|[=!]==?|::|\\.|./sy;
const MAY_QUOTE = /[bruBRULNfq@%]{0,2}["'`#{(]|\\"|<<|\[\[/y;
const OPENS = new Set('([{');
const CLOSES = new Set(')]}');

/** Calls that give back their argument in another type. */
const CONVERSION =
  /^(?:string|str|from|of|bytes?|getbytes|buffer|some|secret\w{0,6}|new|encode|atob|b64decode|usestate|ref|text|password)$/i;
const TAKES_DEFAULT = /^(?:or_?else|unwrap_or\w*|(?:with)?default\w*|getOr\w+|fallback|or)$/i;
const READS_SETTING = /env|^(?:get|getProperty|fetch|config|coalesce|ifnull|nvl)$|OrDefault$/i;
export const DEFAULT_KEYWORD = /^(?:default|fallback)(?:_?val(?:ue)?)?$/i;

function* tokensFrom(text: string, from: number): Generator<Token> {
  let position = from;
  for (let count = 0; count < MAX_TOKENS; count++) {
    position = endOf(BLANK, text, position) ?? position;
    const quoted = endOf(MAY_QUOTE, text, position) === undefined ? null : matchAt(QUOTED, text, position);
    const match = quoted ?? matchAt(WORD_OR_SIGN, text, position);
    if (!match) {
      return;
    }
    position += match[0].length;
    yield quoted
      ? { text: '"', end: position, literal: capturedBy(quoted) }
      : { text: match[0], end: position };
  }
}

/** The tokens of the expression at `from`, without its line breaks. */
function expressionAt(text: string, from: number): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  for (const token of tokensFrom(text, from)) {
    const last = tokens.at(-1)?.text ?? '';
    if (token.text === '\n') {
      const goesOn = /^(?:[+.?:]|\|\||\?\?)$/.test(last) || /^\s*[+.?:|]/.test(text.substr(token.end, 40));
      if (depth === 0 && !goesOn) {
        break;
      }
      continue;
    }
    depth += Number(OPENS.has(token.text)) - Number(CLOSES.has(token.text));
    const startsFunction = /^(?:=>|function|func|lambda|class)$/.test(token.text);
    if (depth < 0 || startsFunction || (depth === 0 && /^[,;=<>]$/.test(token.text))) {
      break;
    }
    tokens.push(token);
  }
  return tokens;
}

/** The strings that an expression may come to: its own, a fallback, a branch, or an argument. */
export function stringsOfExpression(text: string, from: number): Candidate[] {
  const tokens = expressionAt(text, from);
  const found: Candidate[] = [];
  const callees: string[] = [];
  for (const [index, { text: sign, literal }] of tokens.entries()) {
    if (OPENS.has(sign)) {
      callees.push(sign === '[' ? sign : (tokens[index - 1]?.text ?? ''));
    } else if (CLOSES.has(sign)) {
      callees.pop();
    } else if (literal) {
      const certainty = certaintyOf(tokens, index, callees.at(-1), found.at(-1));
      if (certainty) {
        found.push({ ...literal, certainty });
      }
    }
  }
  return found;
}

function certaintyOf(
  tokens: readonly Token[],
  index: number,
  callee: string | undefined,
  earlier: Candidate | undefined,
): Certainty | undefined {
  const at = (offset: number): string => tokens[index + offset]?.text ?? '';
  // A key, or a condition.
  if ((at(1) === ':' && at(-1) !== '?') || /^[=!]==?$/.test(at(-1))) {
    return undefined;
  }
  if (at(-1) === '"' || (/^[+.]$/.test(at(-1)) && at(-2) === '"')) {
    return earlier?.certainty;
  }
  // A prefix, or one of a type's alternatives.
  if ((at(1) === '+' && at(2) !== '"') || (at(1) === '|' && at(2) === '"')) {
    return 'possible';
  }
  if (index === 0 || /^(?:\|\||\?\?|\?:|or|default)$/.test(at(-1))) {
    return 'certain';
  }
  if (callee === undefined) {
    return 'possible';
  }
  if (/^[=:]$/.test(at(-1))) {
    return DEFAULT_KEYWORD.test(at(-2)) ? 'certain' : undefined;
  }
  if (at(-1) === ',') {
    return READS_SETTING.test(callee) ? 'certain' : 'possible';
  }
  const isAlone = ((callee === '' && index === 1) || (callee === ')' && at(-1) === '{')) && at(1) !== ',';
  // `flag.String("name", …)` converts nothing.
  const isOnly = at(-1) === '(' && (at(1) !== ',' || callee === 'from');
  const isConverted = CONVERSION.test(callee) && isOnly && !tokens.slice(0, index).some(isCloser);
  return isAlone || isConverted || TAKES_DEFAULT.test(callee) ? 'certain' : 'possible';
}

/** After a call has ended, as in `random(32).encode("hex")`, a string only says how to go on. */
function isCloser({ text }: Token): boolean {
  return text === ')';
}

/** The arguments from `from` to the closing bracket, or to the end of the line for a call without brackets. */
export function argumentsAt(
  text: string,
  from: number,
  hasBrackets = true,
): { list: Argument[]; end: number } {
  const list: Argument[] = [];
  let tokens: Token[] = [];
  let depth = 0;
  let end = from;
  for (const token of tokensFrom(text, from)) {
    end = token.end;
    depth += Number(OPENS.has(token.text)) - Number(CLOSES.has(token.text));
    if (depth < 0 || token.text === ';' || (token.text === '\n' && !hasBrackets)) {
      break;
    }
    if (depth === 0 && token.text === ',') {
      list.push(argumentOf(tokens));
      tokens = [];
    } else if (token.text !== '\n') {
      tokens.push(token);
    }
  }
  return { list: tokens.length > 0 ? [...list, argumentOf(tokens)] : list, end };
}

function argumentOf(all: readonly Token[]): Argument {
  const hasKeyword = /^[=:]$/.test(all[1]?.text ?? '');
  const tokens = hasKeyword ? all.slice(2) : all;
  const index = tokens.findIndex(({ literal }) => literal);
  const isConverted = tokens[index - 1]?.text === '(' && CONVERSION.test(tokens[index - 2]?.text ?? '');
  const isWhole = (index === 0 || isConverted) && !/^[+%]$/.test(tokens[index + 1]?.text ?? '');
  return {
    keyword: hasKeyword ? all[0]?.text : undefined,
    literal: isWhole ? tokens[index]?.literal : undefined,
    code: tokens.map(({ text }) => text).join(''),
  };
}
