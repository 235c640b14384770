import type { Tree } from 'web-tree-sitter';
import { extensionOf, interpreterOf } from '../../code/language';
import { as, asName, asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Reading, Syntax } from '../../code/syntax/parse';
import { componentScripts } from './embedded-scripts';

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

const GAPS: Record<string, Gap[]> = {
  javascript: JAVASCRIPT,
  typescript: [...TYPESCRIPT, MEMBER_START],
  tsx: TYPESCRIPT,
};

const FLOW_TYPES = /@flow\b|^import type\b/m;

export const syntax: Syntax = {
  read(path, text) {
    const grammar = grammarOf(path, text);
    const reading: Reading = grammar ? { text, grammar } : componentScripts(text);
    // Type annotations in a .js file are Flow's, and mostly read as TypeScript.
    const hasTypes = reading.grammar === 'javascript' && FLOW_TYPES.test(reading.text);
    return hasTypes ? { ...reading, otherGrammar: 'tsx' } : reading;
  },
  withoutGaps(text, grammar, tree) {
    const known = closeGaps(text, GAPS[grammar] ?? []);
    return grammar === 'typescript' ? known : withoutBareAmpersands(known, tree);
  },
};

/** Undefined for a file whose script tags choose the grammar. */
export function grammarOf(path: string, text: string): string | undefined {
  const extension = extensionOf(path);
  if (extension === '') {
    return interpreterOf(text)?.startsWith('node') ? 'javascript' : 'typescript';
  }
  if (/^\.[cm]?jsx?$/.test(extension)) {
    return 'javascript';
  }
  if (/^\.[cm]?ts$/.test(extension)) {
    return 'typescript';
  }
  return extension === '.tsx' ? 'tsx' : undefined;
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
