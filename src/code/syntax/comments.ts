import { posix } from 'node:path';
import { CodeText } from './code-text';

const QUOTED = /(?<!\\)"(?:[^"\\\n]|\\.)*"|(?<!\\)'(?:[^'\\\n]|\\.)*'/;
const TRIPLE_QUOTED = /"""[\s\S]*?"""|'''[\s\S]*?'''/;

const SLASHES = /(?<!:)\/\/.*/;
const BLOCK = /\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/;
const HASH = /(?<![^\s])#(?!\[).*/;
const DASHES = /--.*/;
const MARKUP = /<!--[\s\S]*?(?:-->|$(?![\s\S]))/;
/** A string that starts a statement. After a bracket, a comma or an operator it is a value. */
const DOCSTRING = new RegExp(
  String.raw`^[ \t]*[ru]?(?=["']{3})(?<![(\[,=+\\]\s{0,200}[ru]?)(?:${TRIPLE_QUOTED.source})`,
);

const JAVASCRIPT = /^[cm]?[jt]sx?$/;
/** By extension. */
const COMMENTS: [names: RegExp, comments: RegExp[]][] = [
  [/^pyi?$/, [/#.*/, DOCSTRING]],
  [/^rb$/, [HASH, /^=begin[\s\S]*?^=end/]],
  [/^(php|tf|hcl)$/, [SLASHES, BLOCK, HASH]],
  [/^(html?|xml|svg|vue|svelte|astro|erb|ejs|hbs|jsp|cshtml|csproj)$/, [MARKUP, SLASHES, BLOCK]],
  [/^sql$/, [DASHES, BLOCK]],
  [/^(lua|hs|elm)$/, [/--\[\[[\s\S]*?\]\]|\{-[\s\S]*?-\}/, DASHES]],
  [/^(ini|cfg|clj[sc]?|lisp|el)$/, [/(?<![^\s]);.*/, HASH]],
  [
    /^(java|go|kts?|scala|groovy|gradle|cs|swift|dart|rs|zig|sol|[ch](pp|xx)?|cc|mm?|s?css|less|proto|json[c5]?)$/,
    [SLASHES, BLOCK],
  ],
];
/** Shell, YAML, TOML, Dockerfiles and most of the rest. */
const OTHER_COMMENTS = [HASH, /^[ \t]*\/\/.*/];

/** The text with spaces in place of its comments, so that every position stays. */
export function withoutComments(path: string, text: string): string {
  const extension = posix.extname(path).slice(1).toLowerCase();
  if (JAVASCRIPT.test(extension)) {
    return new CodeText(text, 'javascript').text;
  }
  const comments = COMMENTS.find(([names]) => names.test(extension))?.[1] ?? OTHER_COMMENTS;
  const anyComment = comments.map(({ source }) => source).join('|');
  // Strings are matched too, so that nothing inside one opens a comment.
  const lexemes = new RegExp(`(${anyComment})|${TRIPLE_QUOTED.source}|${QUOTED.source}`, 'gm');
  return text.replace(lexemes, (lexeme: string, comment: string | undefined) =>
    comment === undefined ? lexeme : lexeme.replace(/[^\r\n]/g, ' '),
  );
}
