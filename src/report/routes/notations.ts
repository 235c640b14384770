// The ways in which frameworks write a path, as one regular expression.

const STEP = '[^/]+';
const NUMBER = '-?\\d+';
const CONVERTERS = new Map([
  ['path', '.+'],
  ['int', NUMBER],
  ['long', NUMBER],
  ['float', `${NUMBER}(\\.\\d+)?`],
  ['uuid', '[0-9a-fA-F-]{32,36}'],
]);
const IN_BRACES = '(?:[^{}]|\\{[^{}]*\\})*';
const IN_PARENTHESES = '(?:[^()]|\\([^()]*\\))*';

/** Gives the expression for a variable, from the groups of its notation. */
type Reader = (...groups: (string | undefined)[]) => string;

/** At each position the first that fits is taken. What none fits is a character, or the syntax of a regular expression. */
const VARIABLES: [notation: RegExp, read: Reader][] = [
  // A part that Pollux could not work out.
  [/\$\{[^}]*\}/y, () => '.*'],
  [/\/(?:\[\[\.\.\.[\w-]+\]\]|\{\*\w*\}|\{\w+\.\.\.\}|\*\*|:\w+\*|\*\w*$)/y, () => '(/.*)?'],
  [/\[\.\.\.[\w-]+\]|\{\*\*?\w*\}/y, () => '.+'],
  [/\/:\w+\+/y, () => '/.+'],
  [/\/(?:\[\[[\w=-]+\]\]|\{\w+\?\})/y, () => `(/${STEP})?`],
  [/(?<=^|\/|\]-)\[(?![a-z]-[a-z]\]|\d)[\w=-]+\](?![+*?{])|(?<=\/)\$[a-z]\w*/iy, () => STEP],
  [/\{\w+=([^}]*)\}/y, (inner = '') => patternOf(inner.replace(/(?<!\*)\*(?!\*)/g, '{_}'))],
  [new RegExp(`\\{[a-z_][\\w.-]*\\s*(?::\\s*(${IN_BRACES}))?\\}`, 'iy'), constrained],
  [/<(?:(\w+)(?:\([^>]*\))?:)?\w+>/y, (converter = '') => CONVERTERS.get(converter) ?? STEP],
  [
    new RegExp(
      `(/|(?<=^|[.({-])):\\w+(?:\\((${IN_PARENTHESES})\\)|\\{(?![/.])(${IN_BRACES})\\}|<(\\w*)[^>]*>)?(\\?)?`,
      'y',
    ),
    (slash, inParentheses, inBraces, type, optional = '') =>
      `(${slash}${constrained(inParentheses ?? inBraces ?? type)})${optional}`,
  ],
  [/\*+\w*/y, () => '.*'],
];

const SYNTAX: [notation: RegExp, read: Reader][] = [
  [/\{\$\}/y, () => ''],
  // An optional part, as in `/files{/:name}`.
  [/\{([/.][^{}]*)\}/y, (inner = '') => `(${patternOf(inner)})?`],
  [/\(\?(?:P?<\w+>|:)/y, () => '('],
  [/((?:\\.|\[(?:\\.|[^\]\\])+\]|\)|\.(?=[*+]))(?:[*+?]|\{\d+(?:,\d*)?\})?)/y, (same = '') => same],
  [/([.+])/y, (character) => `\\${character}`],
];

/** A converter's name, or else an expression. */
function constrained(constraint = ''): string {
  const isExpression = /\W/.test(constraint) && constraint !== '*';
  return CONVERTERS.get(constraint) ?? (isExpression ? `(${constraint})` : constraint === '*' ? '.*' : STEP);
}

function translated(path: string, variable: (expression: string) => string): string {
  let result = '';
  for (let at = 0; at < path.length; ) {
    const [syntax, own] = [readAt(SYNTAX, path, at), readAt(VARIABLES, path, at)];
    const { length, text } = own ?? syntax ?? { length: 1, text: path.charAt(at) };
    result += own ? variable(text) : text;
    at += length;
  }
  return result;
}

function readAt(
  notations: typeof VARIABLES,
  path: string,
  at: number,
): { length: number; text: string } | undefined {
  for (const [notation, read] of notations) {
    notation.lastIndex = at;
    const match = notation.exec(path);
    if (match) {
      return { length: match[0].length, text: read(...match.slice(1)) };
    }
  }
  return undefined;
}

/** The source of an expression for the paths that a route serves. */
export function patternOf(path: string): string {
  return translated(path, (expression) => expression);
}

/** The same for two paths that differ only in the names or the notation of their variables. */
export function shapeOf(path: string): string {
  return patternOf(path).replace(/[()]/g, '');
}

/** How many letters and digits a request must have just as the path does. */
export function fixedLength(path: string): number {
  return translated(path, () => '').replace(/\\.|\[[^\]]*\]|\{[^}]*\}|[^\p{L}\p{N}]/gu, '').length;
}
