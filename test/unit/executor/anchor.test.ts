import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineMap } from '../../../src/base/line-map';
import { QuoteFinder } from '../../../src/executor/check/anchor';

function locate(text: string, quote: string, line?: number) {
  const lines = new LineMap(text);
  const anchor = new QuoteFinder('a.js', text, lines).find(quote, line);
  return anchor && lines.rangeOf(anchor.start, anchor.end);
}

const TEXT = 'function f() {\r\n\tif (a) {\r\n\t\trun(a);\r\n\t}\r\n}\r\n';

test.each([
  ['other indentation and line endings', 'if (a) {\n  run(a);'],
  ['our line numbers', '2|\tif (a) {\n3|\t\trun(a);'],
  ['other line numbers', '  2: if (a) {\n  3: run(a);'],
  ['a code fence', '```js\nif (a) {\nrun(a);\n```'],
])('ignores %s', (_, quote) => {
  expect(locate(TEXT, quote, 99)).toEqual({ line: 2, column: 2, endLine: 3, endColumn: 10 });
});

test('the match nearest to the claimed line wins', () => {
  const text = 'go(x)\n\n\n\ngo(x)\n\n\n\ngo(x)\n';
  expect([1, 4, 6, 500].map((line) => locate(text, 'go(x)', line)?.line)).toEqual([1, 5, 5, 9]);
});

test('columns are UTF-16 units', () => {
  expect(locate('"😀é"; go(x)', 'go(x)')).toEqual({ line: 1, column: 8, endLine: 1, endColumn: 13 });
});

test('a mask matches whatever its length', () => {
  expect(locate(`key = "${'*'.repeat(40)}";`, 'key = "*****"')).toMatchObject({ column: 1, endColumn: 49 });
});

test.each(['eval(x)', 'retrieval(y)', 'retrie', '}', '', 'done() ... retrieval(x)'])(
  'rejects %j',
  (quote) => {
    expect(locate('{ retrieval(x); more(); done() }', quote)).toBeUndefined();
  },
);

test('accepts only text that is there, and points at it', () => {
  const code = fc.string({
    unit: fc.constantFrom('a', 'b', '(', ' ', '\n', '\r\n', '\t', '😀'),
    maxLength: 60,
  });
  const squeeze = (text: string) => text.replace(/\s+/g, '');
  let found = 0;
  fc.assert(
    fc.property(code, code, fc.boolean(), (around, quote, planted) => {
      const text = planted ? `${around} ${quote} ${around}` : around;
      const anchor = new QuoteFinder('a.js', text, new LineMap(text)).find(quote);
      found += anchor ? 1 : 0;
      return !anchor || squeeze(text.slice(anchor.start, anchor.end)) === squeeze(quote);
    }),
    { seed: 2, numRuns: 2000 },
  );
  expect(found).toBeGreaterThan(300);
});
