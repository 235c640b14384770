import { expect, test } from 'vitest';
import { wordsIn } from '../../../src/code/model/words';

test.each(['// a word', '  * a word {@link b}', '/** a word */', '# a word', '>>> word()'])(
  'the words of %j do not count',
  (line) => expect([...wordsIn(`before\n${line}\nafter`)]).toEqual(['before', 'after']),
);

test.each([
  '/* a */ word()',
  '* word() {',
  '#word = 1',
  '*word = 1',
  '# {word}',
  '* <%= word %>',
  'a // word',
])('the words of %j count, since it may hold code', (line) =>
  expect(wordsIn(`before\n${line}\nafter`)).toContain('word'),
);
