import type { CheckHints } from '../../code/model/check-hints';

/** The lowering takes a pattern's delimiters off, so it is a literal as in JavaScript. */
export const checkHints: CheckHints = {
  textCalls: [
    { names: ['preg_match'], does: 'match', sought: 0, text: 1, extent: 'first' },
    { names: ['preg_match_all', 'preg_split'], does: 'match', sought: 0, text: 1, extent: 'all' },
    { names: ['preg_replace'], does: 'replace', sought: 0, replacement: 1, text: 2, count: 3, extent: 'all' },
    {
      names: ['str_replace', 'str_ireplace'],
      does: 'replace',
      sought: 0,
      strings: 'plain',
      replacement: 1,
      text: 2,
      extent: 'all',
    },
    { names: ['str_contains', 'strpos', 'stripos'], does: 'contains', sought: 1, strings: 'plain', text: 0 },
    { names: ['str_starts_with'], does: 'starts-with', sought: 1, strings: 'plain', text: 0 },
    { names: ['str_ends_with'], does: 'ends-with', sought: 1, strings: 'plain', text: 0 },
  ],
  dialect: { syntax: 'perl' },
  literals: /\bpreg_\w+\(\s*'[/#~]((?:[^'\\\n]|\\.)+)[/#~]([a-zA-Z]*)'/g,
  compiles: /(?!)/,
  ownTexts: /\b(?:PHP_\w+|php_uname|phpversion|version)\b/,
};
