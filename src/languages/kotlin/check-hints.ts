import type { CheckHints } from '../../code/model/check-hints';
import { checkHints as java } from '../java/check-hints';

/** Where Java's text takes a string for a pattern, Kotlin's takes it for plain text. */
const isOfJavasText = ({ text, strings }: CheckHints['textCalls'][number]): boolean =>
  text === 'this' && strings === 'patterns';

export const checkHints: CheckHints = {
  ...java,
  textCalls: [
    { names: ['Regex'], does: 'compile', sought: 0, strings: 'patterns', flags: 1 },
    { names: ['.toRegex', '.toPattern'], does: 'compile', sought: 'this', strings: 'patterns', flags: 0 },
    { names: ['.matches', '.matchEntire'], does: 'match', sought: 'this', text: 0, extent: 'whole' },
    { names: ['.matches'], does: 'match', sought: 0, text: 'this', extent: 'whole' },
    { names: ['.containsMatchIn', '.find'], does: 'match', sought: 'this', text: 0, extent: 'first' },
    { names: ['.findAll'], does: 'match', sought: 'this', text: 0, extent: 'all' },
    { names: ['.split'], does: 'match', sought: 0, text: 'this', extent: 'all' },
    { names: ['.replace'], does: 'replace', sought: 'this', text: 0, replacement: 1, extent: 'all' },
    {
      names: ['.replaceFirst'],
      does: 'replace',
      sought: 0,
      strings: 'plain',
      text: 'this',
      replacement: 1,
      extent: 'first',
    },
    ...java.textCalls.filter((call) => !isOfJavasText(call)),
  ],
  flagNames: { ...java.flagNames, IGNORE_CASE: 'i', DOT_MATCHES_ALL: 's' },
  compiles: /\bPattern\.compile\(|\bRegex\(|\.to(?:Regex|Pattern)\(/,
};
