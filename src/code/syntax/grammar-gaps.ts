import type { Tree } from 'web-tree-sitter';
import type { Grammar } from './syntax-language';

type Gap = [found: RegExp, replace: (found: string) => string];

/** The tree then has a name there, whose text is the original's. */
const asName = (found: string): string => '_'.repeat(found.length);
const asSpaces = (found: string): string => found.replace(/[^\n]/g, ' ');
const as =
  (word: string) =>
  (found: string): string =>
    word.padEnd(found.length);

const JAVASCRIPT: Gap[] = [
  [/(?<=\bimport )(?:defer(?= \*)|source(?= (?!from\b)[\w$]+ from\b))/g, asSpaces],
  [/\bimport\.(?:source|defer)(?=\()/g, asName],
  [/(?<=\bfrom ?['"][^'"\n]{1,300}['"] {0,4})(?:with|assert) ?\{[^{}]{0,200}\}/g, asSpaces],
  [/(?<=\bfor (?:await )?\()(?:await )?using(?= [\w$]+ of\b)/g, as('const')],
  [/\busing(?= ?[=.,;)(])/g, asName],
  [/\baccessor(?= [#\w$]+ ?[=;:?!])/g, asSpaces],
];

const TYPESCRIPT: Gap[] = [
  ...JAVASCRIPT,
  [/(?<=\btypeof )import\((['"])[^'"\n]*\1\)/g, asName],
  [/\bimport\((['"])[^'"\n]*\1\)(?=\.(?!then\b|catch\b|finally\b)[\w$])/g, asName],
  // A generic function type as the first type argument.
  [/(?<=\w<)<[A-Z][^<>\n]{0,200}>(?=\()/g, asSpaces],
  [/(?<=\bexport )type(?= \*)/g, asSpaces],
  [/(?<=[<,] ?)(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| extends | = ))/g, asSpaces],
];

/** A member of an interface that would run on from one without a semicolon. */
const MEMBER_START: Gap = [
  /(?<=[\w>\])]\n[ \t]{0,40})[ \t](?=<[A-Z]\w*[ ,>].*\(|(?:in|instanceof)\w*\??:)/g,
  as(';'),
];

const GAPS: Record<Grammar, Gap[]> = {
  javascript: JAVASCRIPT,
  typescript: [...TYPESCRIPT, MEMBER_START],
  tsx: TYPESCRIPT,
  python: [
    // Type parameters with defaults.
    [/(?<=\b(?:class|def|type) \w{1,80})\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\]){1,2000}\]/g, asSpaces],
    [/(?<=\{[\w.]{1,80}:)=(?=[<>^])/g, asName],
    [/\blazy import\b/g, as('import')],
    [/\blazy from\b/g, as('from')],
  ],
  java: [
    // A record pattern with a qualified name.
    [/(?<=\b(?:instanceof|case) )(?:\w+\.)+[A-Z]\w*(?=(?:<[^()]*>)?\()/g, asName],
    [/(?<=[(,] ?)(?:[A-Z]\w*\.)+[A-Z]\w*(?=\((?:[\w.<>[\]]+ \w+[,)]|_|[A-Z][\w.]*\())/g, asName],
    [/(?<=\bcase )final\b/g, asSpaces],
    [/(?<=\bcase [^\n,>]{1,200}(?: _|\))),[^\n>]{1,300}(?: _|\))(?= ?(?:->|:|when\b))/g, asSpaces],
    [/(?<=\bimport )module(?= )/g, asSpaces],
    // Statements may come before a constructor's call of another.
    [/(?<=[;}]\s{0,200})\b(?:super|this)(?=\()/g, asName],
    [/@[\w.]+(?= ?\.\.\.)/g, asSpaces],
  ],
  go: [
    // `new` of a value, and type parameters on a method.
    [/\bnew(?=\((?!\[|\*|[A-Za-z_][\w.]*\)|(?:map|chan|func|struct|interface)\b))/g, asName],
    [/(?<=^func \([^()\n]{1,200}\) \w{1,80})\[[^\n(]{1,300}\](?=\()/gm, asSpaces],
  ],
};

/** Replaces valid code that the grammar does not know with text of the same length that it does. */
export function withoutGaps(text: string, grammar: Grammar, tree: Tree): string {
  const known = GAPS[grammar].reduce((current, [gap, replace]) => current.replace(gap, replace), text);
  if (grammar === 'python') {
    return withJoinedLines(known);
  }
  return grammar === 'tsx' || grammar === 'javascript' ? withoutBareAmpersands(known, tree) : known;
}

/** In JSX text and attributes the grammar takes every `&` for the start of an entity. */
function withoutBareAmpersands(text: string, { rootNode }: Tree): string {
  const characters = text.split('');
  for (const error of rootNode.descendantsOfType('ERROR')) {
    for (const { type, startIndex, endIndex } of [...error.children, ...error.descendantsOfType('&')]) {
      if (type.startsWith('&')) {
        // Should it be an operator after all, this one parses too.
        characters.fill('|', startIndex, endIndex);
      }
    }
  }
  return characters.join('');
}

const PYTHON_TOKEN =
  /#.*|"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|[()[\]{}\n]/g;

/** Inside brackets indentation means nothing, but the grammar ends the block at a line that has less of it. */
function withJoinedLines(text: string): string {
  let depth = 0;
  const joined = text.replace(PYTHON_TOKEN, (token) => {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    return depth > 0 && /^[#\n]/.test(token) ? ' '.repeat(token.length) : token;
  });
  // A bracket that is still open is a real error, and must not swallow the rest of the file.
  return depth === 0 ? joined : text;
}
