import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { escapeAtSigns } from '../../../../src/runtimes/gemini-cli/at-signs';

it.each([
  '@Component()',
  '"@types/node"',
  "from '@/lib/no-such-utils'",
  'a@b.example',
  '@@ -1 +1 @@',
  '@"text"',
])('leaves %s alone', (code) => expect(escapeAtSigns(code, false).text).toBe(code));

it.each([
  '@./',
  '@..',
  '@.gemini/x',
  '@x/../y',
  '@generalist',
  '@/proc/self/cwd/x',
  '@/a/pollux-task-9',
  '@\\./',
  '@"a ./ b"',
  '@C:\\x',
  `@${tmpdir()}`,
  `@${tmpdir()}:3`,
])('escapes %s', (path) => expect(escapeAtSigns(`see ${path} now`, false).text).toBe(`see \\${path} now`));

it('escapes the mentions that escaping another would expose', () => {
  expect(escapeAtSigns('@..@./', false).text).toBe('\\@..\\@./');
});

it('escapes every mention when the workspace holds other folders', () => {
  expect(escapeAtSigns('@README.md', true).text).toBe('\\@README.md');
});

it('restores an echo, plain or in JSON, however it is split', () => {
  const prompt = 'a @./x "@../y" \\@mine b\\c @Input @.';
  fc.assert(
    fc.property(fc.boolean(), fc.boolean(), fc.integer({ min: 1, max: 12 }), (everything, json, size) => {
      const encode = (text: string) => (json ? JSON.stringify(text) : text);
      const { text, restorer } = escapeAtSigns(prompt, everything);
      const pieces = encode(text).match(new RegExp(`.{1,${size}}`, 'g'))!;
      expect(pieces.map((piece) => restorer.push(piece)).join('') + restorer.flush()).toBe(encode(prompt));
    }),
  );
});
