import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writtenMentions } from '../../../src/analyses/ask/mention-syntax';
import { followLine, hunksBetween, linesOf } from '../../../src/analyses/security/changes/line-diff';
import { readSpecList } from '../../../src/analyses/verify/spec-list';
import { LineMap } from '../../../src/base/line-map';
import { findingAt } from '../../../src/code/findings/make-finding';
import { readFrontMatter } from '../../../src/config/team-analyses/front-matter';
import { summarySoFar } from '../../../src/executor/ask/ask-stage';
import { TrackedFile } from '../../../src/extension/tracking/tracked-file';
import { assumeMasked } from '../../../src/report/masked';
import { hashText } from '../../../src/workspace/text';
import { answer, DB_JS, INJECTION } from '../../support/answers';
import { mutated, runs } from './mutate';

test('mutated front matter is read, or has a fault on one of its lines', () => {
  const sample =
    '---\ntitle: "Style"\nfiles:\n  - "src/**"\n  - &a lib\ntools: [read_file, {a: b}]\ndescription: >\n  Two\n  lines\n---\nLook.\n';
  fc.assert(
    fc.property(mutated(sample), (text) => {
      const result = readFrontMatter(text);
      const line = 'message' in result ? result.line : result.lineOf('files', 1);
      return line >= 1 && line <= text.split(/\r\n?|\n/).length;
    }),
    runs(1000),
  );
});

test('mentions in mutated text lie in order, each on its @', () => {
  const sample =
    'Is @src/db.js:4-9, (@"a b.js":2) or @\'c.js\' like @lib/a\\ b/... and me@example.com? `@x`\n@..';
  fc.assert(
    fc.property(mutated(sample), (text) => {
      const mentions = writtenMentions(text);
      return mentions.every(
        ({ start, end }, index) =>
          text[start] === '@' &&
          end > start &&
          end <= text.length &&
          start >= (mentions[index - 1]?.end ?? 0),
      );
    }),
    runs(1000),
  );
});

test('a mutated Markdown list gives no empty requirement', async () => {
  const sample =
    '---\na: b\n---\n# Spec\nIt must:\n- [ ] log in\n  1. by *mail*\n  2. by `key`\n• log out\n\n> - quoted\n\n| a | b |\n|---|---|\n\n```\n- code\n```\n';
  await fc.assert(
    fc.asyncProperty(mutated(sample), async (text) => {
      const { items } = await readSpecList(assumeMasked(text));
      return items.every((item) => item.text.trim() !== '');
    }),
    runs(500),
  );
});

test('the summary so far of a mutated answer is never longer than the answer', () => {
  const sample = answer([INJECTION], { summary: 'A "quote",\na \\ and \u0001 😀.' });
  fc.assert(
    fc.property(mutated(sample), (text) => summarySoFar(text).length <= text.length),
    runs(1000),
  );
});

test('the hunks of a diff turn the old text into the new one, and kept lines are found again', () => {
  const version = mutated(DB_JS.repeat(3));
  fc.assert(
    fc.property(version, version, (before, after) => {
      const [old, now, hunks] = [linesOf(before), linesOf(after), hunksBetween(before, after)];
      const patched = hunks.reduceRight(
        (lines, { oldLine, oldCount, newLine, newCount }) =>
          lines.toSpliced(oldLine - 1, oldCount, ...now.slice(newLine - 1, newLine - 1 + newCount)),
        old,
      );
      expect(patched).toEqual(now);
      return old.every((text, index) => {
        const { line, isKept } = followLine(hunks, index + 1);
        return !isKept || now[line - 1] === text;
      });
    }),
    runs(500),
  );
});

test('a finding follows any sequence of edits around its code, is stale while that differs, and recovers', () => {
  const SINK = 'RUN(QUERY)';
  const start = DB_JS + SINK + DB_JS;
  const rangeIn = (text: string, offset: number) => new LineMap(text).rangeOf(offset, offset + SINK.length);
  const claim = {
    origin: 'rule',
    category: 'injection',
    severity: 'high',
    title: '',
    description: '',
    remediation: '',
  } as const;
  const finding = findingAt(claim, { file: 'a.js', ...rangeIn(start, DB_JS.length) }, assumeMasked(SINK), 0);
  const edit = fc.record({
    side: fc.constantFrom(0, 1),
    at: fc.noBias(fc.nat()),
    removed: fc.nat(30),
    typed: fc.constantFrom('', 'x', ' ', '\n', '\r\n', '😀', '}\n', DB_JS),
    code: fc.constantFrom(SINK, SINK, SINK, 'RUN(SAFE)', ''),
  });
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12, size: 'max' }), (edits) => {
      const tracked = new TrackedFile('a.js', hashText(start));
      tracked.findings = [finding];
      tracked.update(start);
      const sides = [DB_JS, DB_JS];
      for (const { side, at, removed, typed, code } of edits) {
        const offset = at % (sides[side]!.length + 1);
        sides[side] = sides[side]!.slice(0, offset) + typed + sides[side]!.slice(offset + removed);
        const text = sides.join(code);
        tracked.update(text);
        const expected =
          code === SINK ? { stale: false, range: rangeIn(text, sides[0]!.length) } : { stale: true };
        expect(tracked.placed).toMatchObject([expected]);
      }
    }),
    runs(300),
  );
});
