import type { CheckHints } from '../../code/model/check-hints';

export const checkHints: CheckHints = {
  textCalls: [
    { names: ['Regexp'], does: 'compile', sought: 0, strings: 'patterns' },
    { names: ['.match', '.match?'], does: 'match', sought: 'this', text: 0, extent: 'first' },
    { names: ['.match', '.match?'], does: 'match', sought: 0, text: 'this', extent: 'first' },
    { names: ['.scan', '.split'], does: 'match', sought: 0, text: 'this', extent: 'all' },
    {
      names: ['.sub'],
      does: 'replace',
      sought: 0,
      strings: 'plain',
      text: 'this',
      replacement: 1,
      extent: 'first',
    },
    {
      names: ['.gsub'],
      does: 'replace',
      sought: 0,
      strings: 'plain',
      text: 'this',
      replacement: 1,
      extent: 'all',
    },
    { names: ['.include?'], does: 'contains', sought: 0, strings: 'plain', text: 'this' },
    { names: ['.start_with?'], does: 'starts-with', sought: 0, strings: 'plain', text: 'this' },
    { names: ['.end_with?'], does: 'ends-with', sought: 0, strings: 'plain', text: 'this' },
  ],
  dialect: { syntax: 'perl', nestsClasses: true },
  sourceMember: 'source',
  literals: /\/(?<=[=(,~][ \t]{0,80}\/)((?:[^\\/\n]|\\.){1,2000})\/([a-z]*)/g,
  compiles: /\bRegexp\.new\b|%r[{(]/,
  ownTexts: /\b(?:RUBY_\w+|RbConfig|__FILE__|ENV|stdout|stderr|version)\b/,
};
