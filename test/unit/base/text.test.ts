import { expect, test } from 'vitest';
import { oneLine } from '../../../src/base/printable';
import { firstFew, shorten } from '../../../src/base/text';

test('one line loses only the white space around line breaks, however long a run is', () => {
  const padding = ' '.repeat(2_000_000);
  expect(oneLine('a  b \r\n\n  c')).toBe('a  b c');
  expect(oneLine(`a${padding}b${padding}\nc`) === `a${padding}b c`).toBe(true);
});

test('a shortened text fits its limit, and never ends in half a character', () => {
  expect(['abcd', 'abcde', 'ab😀c'].map((text) => shorten(text, 4))).toEqual(['abcd', 'abc…', 'ab…']);
});

test('a long list names its first few and counts the rest', () => {
  expect([2, 3].map((most) => firstFew(['a', 'b', 'c'], most))).toEqual(['a, b and 1 more', 'a, b, c']);
});
