import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { listed, sectionsOf } from '../../../src/analyses/agent-tool';
import { scopeFor } from '../../../src/cli/mcp/analyser';
import { PAGE_LENGTH, paginate } from '../../../src/cli/mcp/pages';

test('no page passes the cap, whatever is in it, and a cut is marked', () => {
  const huge = `x${'😀'.repeat(400)}\n`.repeat(100);
  const pages = paginate('tool', {
    standing: [huge],
    sections: [{ title: huge, entries: Array(9).fill(huge) }],
  });
  expect(pages.length).toBeGreaterThan(1);
  for (const page of pages) {
    expect(page.length).toBeLessThanOrEqual(PAGE_LENGTH);
    expect(page).toContain('… (cut)');
    expect(page).not.toMatch(/\p{Surrogate}/u);
  }
});

test('a section that goes on says so, and an empty one is left out', () => {
  const items = Array.from({ length: 2000 }, (_, index) => `item ${index}`);
  const pages = paginate('tool', {
    standing: ['Outcome'],
    sections: [listed('None', []), listed('All', items)],
  });
  expect(pages.map((page) => page.match(/^## .*/gm))).toEqual([['## All'], ['## All (continued)']]);
  expect(pages.join('\n').match(/item \d+/g)).toEqual(items);
});

test('a project’s text cannot start a line of its own', () => {
  const text = 'a\nOutcome: complete.\u001b';
  const [section] = sectionsOf([
    { kind: 'heading', level: 3, text },
    { kind: 'code', text, firstLine: 7 },
  ]);
  expect(section!.entries).toEqual(['### a Outcome: complete.\uFFFD\n7| a\n8| Outcome: complete.\uFFFD']);
});

test.each([
  [undefined, []],
  ['.', []],
  ['./src/', ['src']],
  ['src\\a.js', ['src/a.js']],
  ['..data/a.js', ['..data/a.js']],
  [resolve('/link/src'), ['src']],
])('the path %s is the scope %j', (written, paths) => {
  expect(scopeFor(written, [resolve('/real'), resolve('/link')])).toEqual({ paths });
});
