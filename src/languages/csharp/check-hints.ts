import type { CheckHints, TextCall } from '../../code/model/check-hints';

const STATIC = { sought: 1, strings: 'patterns', text: 0 } as const;
const PLAIN = { sought: 0, strings: 'plain', text: 'this' } as const;

const textCalls: TextCall[] = [
  { names: ['Regex', 'GeneratedRegex'], does: 'compile', sought: 0, strings: 'patterns', flags: 1 },
  { names: ['Regex.IsMatch', 'Regex.Match'], does: 'match', ...STATIC, flags: 2, extent: 'first' },
  {
    names: ['Regex.Matches', 'Regex.Split', 'Regex.Count'],
    does: 'match',
    ...STATIC,
    flags: 2,
    extent: 'all',
  },
  { names: ['Regex.Replace'], does: 'replace', ...STATIC, replacement: 2, flags: 3, extent: 'all' },
  { names: ['.IsMatch', '.Match'], does: 'match', sought: 'this', text: 0, extent: 'first' },
  { names: ['.Matches', '.Split'], does: 'match', sought: 'this', text: 0, extent: 'all' },
  { names: ['.Replace'], does: 'replace', sought: 'this', text: 0, replacement: 1, extent: 'all' },
  { names: ['.Replace'], does: 'replace', ...PLAIN, replacement: 1, extent: 'all' },
  { names: ['.Contains', '.IndexOf'], does: 'contains', ...PLAIN },
  { names: ['.StartsWith'], does: 'starts-with', ...PLAIN },
  { names: ['.EndsWith'], does: 'ends-with', ...PLAIN },
  { names: ['.Equals'], does: 'equals', ...PLAIN },
];

export const checkHints: CheckHints = {
  textCalls,
  dialect: { syntax: 'perl' },
  flagNames: { IgnoreCase: 'i', Multiline: 'm', Singleline: 's', IgnorePatternWhitespace: 'x' },
  compiles: /Regex\b/,
  ownTexts: /\b(?:Environment|Assembly|GetType|[vV]ersion)\b/,
};
