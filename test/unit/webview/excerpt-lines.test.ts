import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Finding } from '../../../src/report/finding';
import { excerptLines } from '../../../src/webview/code/excerpt-lines';
import { type CodeToken, highlight, languageOf } from '../../../src/webview/code/highlight';

const join = (tokens: CodeToken[]) => tokens.map(({ text }) => text).join('');

function draw(finding: Partial<Finding>) {
  return excerptLines({ file: 'a.js', ...finding } as Finding).map(
    ({ number, before, marked, after }) => `${number} ${join(before)}[${join(marked)}]${join(after)}`,
  );
}

it.each(['\n', '\r\n'])('marks a range across lines that end in %j', (lineBreak) => {
  const text = ['a();', 'b("😀", x,', '  y);', 'c();'].join(lineBreak);
  expect(
    draw({ line: 6, column: 9, endLine: 7, endColumn: 4, excerpt: { line: 5, column: 1, text } }),
  ).toEqual(['5 a();[]', '6 b("😀", [x,]', '7 [  y]);', '8 []c();']);
});

it('marks the right columns of a line that was cut', () => {
  const excerpt = { line: 1, column: 501, text: 'x = eval(y);' };
  expect(draw({ line: 1, column: 505, endLine: 1, endColumn: 512, excerpt })).toEqual(['1 x = [eval(y)];']);
});

it('shows the snippet when there is no excerpt', () => {
  expect(draw({ line: 3, column: 7, endLine: 3, endColumn: 14, snippet: 'eval(y)' })).toEqual([
    '3 [eval(y)]',
  ]);
});

it.each(['src/a.tsx', 'a.py', 'ci/Dockerfile', '.env.local', 'a.toml'])('highlights %s', (file) => {
  expect(highlight('ENV a\nx = "text"', languageOf(file)).some(({ classes }) => classes !== '')).toBe(true);
});

it('never changes the code that it highlights', () => {
  const piece = fc.constantFrom(
    '<span class="x">',
    '</span>',
    '&amp;',
    '&',
    '"',
    "'",
    '`',
    '/*',
    '\n',
    'if ',
    '<',
    'é',
  );
  fc.assert(
    fc.property(
      fc.array(piece),
      fc.constantFrom('js', 'html', 'py', 'yml', 'unknown', 'constructor'),
      (pieces, language) => {
        expect(join(highlight(pieces.join(''), language))).toBe(pieces.join(''));
      },
    ),
  );
});
