import type { Tree } from 'web-tree-sitter';
import { extensionOf, interpreterOf } from '../../code/language';
import { as, asName, asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Reading, Syntax } from '../../code/syntax/parse';
import { ejsCode, isEjs } from './ejs';
import { embeddedScripts, isPage } from './embedded-scripts';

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
  [/\bexport(?= import [\w$]+ = require\()/g, asSpaces],
  // A variable that is named like a type, as in `at < string.length`.
  [/(?<=< ?)(?:any|boolean|never|number|object|string|symbol|unknown)(?=\??\.[\w$])/g, asName],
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

/** What a server fills in or leaves out before the browser gets a page. A value becomes a name, and the rest goes. */
const SERVER_TEMPLATES: Gap[] = [
  // Jinja, Django, Twig and Liquid; EJS, ERB and JSP; FreeMarker and JSP's tags.
  [/\{%[^%]{0,1000}(?:%(?!\})[^%]{0,1000}){0,20}%\}|\{#\s[^#]{0,1000}#\}/g, asSpaces],
  [
    /<%(?![=-][^-])[\s\S]{0,2000}?%>|<\/?(?:#|[a-z]+:)\w+(?:"[^"\n]*"|\([^()\n]*\)|[^"(>\n]){0,300}>/g,
    asSpaces,
  ],
  // The blocks of Handlebars and of Go's templates.
  [/\{\{[-~]?\s*(?:[#/^!]|(?:if|else|end|range|with|define|block)\b)[^{}]{0,500}\}\}/g, asSpaces],
  [
    /\{\{\{[^{}]{1,500}\}\}\}|\{\{(?!\{)[^{}]{1,500}\}\}|<%[\s\S]{0,2000}?%>|<\?(?:php|=)[\s\S]{0,2000}?\?>/g,
    asValue,
  ],
  // Thymeleaf, and expressions of Java's templates. Within backticks `${…}` is JavaScript's own.
  [/\[\[\s*[$@#*]\{.{0,500}?\}\s*\]\]|\[\(\s*[$@#*]\{.{0,500}?\}\s*\)\]/g, asValue],
  [/`[^`]*`|[$#]\{[^{}\n]{1,300}\}/g, (found) => (found.startsWith('`') ? found : asValue(found))],
];

function asValue(found: string): string {
  return found.replace(/^.*/, asName).replace(/\n[\s\S]*/, asSpaces);
}

const FLOW_TYPES = /@flow\b|^import type\b/m;

export const syntax: Syntax = {
  read(path, text) {
    const grammar = grammarOf(path, text);
    const reading: Reading = grammar ? { text, grammar } : (isEjs(path) ? ejsCode : embeddedScripts)(text);
    // Type annotations in a .js file are Flow's, and mostly read as TypeScript.
    const hasTypes = reading.grammar === 'javascript' && FLOW_TYPES.test(reading.text);
    return {
      ...reading,
      otherGrammar: hasTypes ? 'tsx' : undefined,
      gaps: isPage(path) ? SERVER_TEMPLATES : [],
    };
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
