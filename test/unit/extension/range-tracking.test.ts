import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LineMap } from '../../../src/base/line-map';
import { findQuote, TextChange } from '../../../src/extension/tracking/range-tracking';
import { sharedRuns } from '../../../src/extension/tracking/text-diff';

const SEEDED = { seed: 20_261, numRuns: 2000 };

/** `«` and `»` mark the range in `before`. The result has them too, and `stale:` in front if it is stale. */
function follow(before: string, after: string) {
  const text = before.replace(/[«»]/g, '');
  const range = new LineMap(text).rangeOf(before.indexOf('«'), before.indexOf('»') - 1);
  const { range: moved, stale } = new TextChange(text, after).follow(range);
  const lines = new LineMap(after);
  const start = lines.offsetOf(moved.line, moved.column);
  const end = lines.offsetOf(moved.endLine, moved.endColumn);
  return `${stale ? 'stale:' : ''}${after.slice(0, start)}«${after.slice(start, end)}»${after.slice(end)}`;
}

describe('following a range', () => {
  test.each([
    ['lines added above', 'a\n«run(x)»\nb', 'new\na\n«run(x)»\nb'],
    ['text typed right before', 'a = «run(x)»;', 'a = await «run(x)»;'],
    ['text typed right after', 'a = «run(x)»;', 'a = «run(x)».rows;'],
    ['edits on both sides', 'a\n«run(x)»\nb', 'c\nd\n  «run(x)»\ne'],
    ['its line moved', '«run(x)»\na\nb\nc', 'a\nb\nc\n«run(x)»'],
    ['its lines indented', '«run(\n x)»\nb', 'if (y) {\n  «run(\n   x)»\n}\nb'],
    ['an astral character before it', "f('a', «x»)", "f('😀', «x»)"],
    ['its own code changed', 'a\n«run(x)»\nb', 'stale:a\n«run(safe(x))»\nb'],
    ['its own code changed, among other edits', 'a\nk\n«run(x)»\nm\nb', 'stale:z\nz\nk\n«run(y)»\nm\nc'],
    ['its code deleted', 'a\n«run(x)»\nb', 'stale:a\n«»\nb'],
    ['the file emptied', 'a\n«run(x)»\nb', 'stale:«»'],
    ['it is fixed and its twin is not', 'a\n«run(x)»\nb\nrun(x)\nc', 'stale:a\n«run(1)»\nb\nrun(x)\nc'],
    ['its twin is fixed', 'a\nrun(x)\nb\n«run(x)»\nc', 'a\nrun(1)\nb\n«run(x)»\nc'],
  ])('%s', (_name, before, after) => {
    expect(follow(before, after.replace(/^stale:|[«»]/g, ''))).toBe(after);
  });

  const filler = fc
    .array(fc.constantFrom('a', 'b', 'c()', ' ', '\n', '\n', '}', '😀'), { maxLength: 30 })
    .map((parts) => parts.join(''));
  const code = fc.constantFrom('SINK(a)', 'SINK(\n  b,\n  c())', 'a SINK');

  test('whatever happens around the code, the range stays on it', () => {
    fc.assert(
      fc.property(code, filler, filler, filler, filler, (sink, a, b, c, d) => {
        expect(follow(`${a}«${sink}»${b}`, c + sink + d)).toBe(`${c}«${sink}»${d}`);
      }),
      SEEDED,
    );
  });

  test('a change to the code makes it stale, whatever else changes', () => {
    fc.assert(
      fc.property(code, filler, filler, filler, filler, (sink, a, b, c, d) => {
        expect(follow(`${a}«${sink}»${b}`, c + sink.replace('SINK', 'SAFE') + d)).toMatch(/^stale:/);
      }),
      SEEDED,
    );
  });

  test('in an unchanged text every range stays, even among equal code', () => {
    fc.assert(
      fc.property(filler, filler, filler, (a, b, c) => {
        expect(follow(`${a}«${b}»${c}`, a + b + c)).toBe(`${a}«${b}»${c}`);
      }),
      SEEDED,
    );
  });

  test('shared runs are equal in both texts, and in order', () => {
    fc.assert(
      fc.property(filler, filler, (before, after) => {
        let last = { before: 0, after: 0 };
        for (const run of sharedRuns(before, after)) {
          expect(run.before >= last.before && run.after >= last.after).toBe(true);
          last = { before: run.before + run.length, after: run.after + run.length };
          expect(after.slice(run.after, last.after)).toBe(before.slice(run.before, last.before));
        }
      }),
      SEEDED,
    );
  });
});

describe('finding a quote without the analysed text', () => {
  const quote = {
    line: 2,
    column: 3,
    endLine: 2,
    endColumn: 9,
    snippet: 'run(x);',
    excerpt: { line: 1, column: 1, text: 'function first() {\n  run(x);\n}' },
  };

  test('finds it by its code and its neighbours', () => {
    expect(findQuote(quote, 'other();\n  run(x);\n\nfunction first() {\n    run(x);\n}')).toEqual({
      range: { line: 5, column: 5, endLine: 5, endColumn: 11 },
      stale: false,
    });
  });

  test('does not take a twin for it', () => {
    const text = 'function first() {\n  run(1);\n}\nfunction second() {\n  run(x);\n}';
    expect(findQuote(quote, text)).toMatchObject({ range: { line: 2 }, stale: true });
  });
});
