import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { BUILT_INS } from '../../../src/analyses/registry';
import { oneLine, printableJson } from '../../../src/base/printable';
import { toText } from '../../../src/cli/io/text-writer';
import { describeOffer } from '../../../src/packages/lookups/offer-text';
import { reportBlocks } from '../../../src/report/document/report-blocks';
import { toHtml } from '../../../src/report/html/page';
import { blocksToMarkdown, toMarkdown } from '../../../src/report/markdown';
import { toMermaid } from '../../../src/report/mermaid';
import { toSarif } from '../../../src/report/sarif';
import { CONTROL, HOSTILE, HOSTILE_REPORTS } from '../../support/hostile-reports';

const renderer = new MarkdownIt({ html: true, linkify: true });
renderer.linkify.set({ fuzzyLink: false });

test('the table has every type of report', () => {
  expect(new Set(HOSTILE_REPORTS.map(({ type }) => type))).toEqual(
    new Set([...BUILT_INS.map(({ type }) => type), 'custom']),
  );
});

describe.each(HOSTILE_REPORTS)('hostile text in a $type report (%#)', (report) => {
  test('is text in the terminal', () => {
    const text = toText(reportBlocks(report), { color: false, width: 80 });
    expect(text).toContain('onerror');
    expect(text).not.toMatch(CONTROL);
  });

  test('is text in Markdown', () => {
    const html = renderer.render(toMarkdown(report));
    expect(html).toContain('&lt;img');
    expect(html).not.toMatch(CONTROL);
    expect(html).not.toMatch(/<(img|script|a)\b|<h\d>Forged/);
  });

  test('is text in the exported page', async () => {
    const page = await toHtml(report, async () => '');
    expect(page).toContain('&#60;img');
    expect(page).not.toMatch(CONTROL);
    // The report's data and the views.
    expect(page.match(/<\/?(img|script|a)\b/g)).toEqual(['<script', '</script', '<script', '</script']);
  });

  test('is escaped in JSON, and reads back the same', () => {
    const json = printableJson(report);
    expect(json).not.toMatch(CONTROL);
    expect(JSON.parse(json)).toEqual(report);
  });

  test('is no link or placeholder in SARIF', () => {
    const sarif = toSarif(report, '1.0.0');
    expect(sarif).not.toMatch(CONTROL);
    const [{ results, invocations, tool }] = JSON.parse(sarif).runs;
    const messages = [results, invocations, tool.driver.rules.map((rule) => rule.shortDescription)];
    JSON.stringify(messages, (key, value) => {
      expect(key === 'text' ? value : '').not.toMatch(/\[run\]\(|[^{]\{0\}/);
      expect(key === 'uri' ? value : '').toMatch(/^[\w%./()!*'~-]*$/);
      return value;
    });
  });
});

test.each([
  '@octocat and (@acme/team), **@bold**',
  'see #12, acme/app#3, GH-4 and !5',
  'https://example.com/a_(b)|c, www.example.com or me@example.com',
  '&commat;octocat &num;1 &#64;octocat \\@octocat',
  '`a`@octocat`b` ``@octocat ` @octocat',
  'a\n:-\n`@octocat <b>|c`',
  '/merge\n/close',
])('%j mentions nobody and links nothing, in any block of Markdown', (text) => {
  const markdown = blocksToMarkdown([
    { kind: 'heading', level: 2, text },
    { kind: 'text', text },
    { kind: 'markdown', text },
    { kind: 'markdown', text: 'a', label: text },
    { kind: 'list', items: [text] },
    { kind: 'table', header: [text], rows: [[text]] },
  ]);
  // GitHub looks for these in the rendered text, outside code.
  const outsideCode = renderer.render(markdown).replace(/<code>.*?<\/code>/gs, '<code/>');
  expect(outsideCode).not.toMatch(/@|[#!]\d|GH-\d|:\/\/|www\.|<(a|b)\b|^(<p>)?\/\w/m);
});

test('a live word is kept whole, as code', () => {
  expect(blocksToMarkdown([{ kind: 'list', items: ['g(@RequestParam a_b) in src/@x/a_b.js:3.'] }])).toBe(
    '- g(`@RequestParam` a\\_b) in `src/@x/a_b.js:3`.\n',
  );
});

test('hostile names stay inside their labels in Mermaid', () => {
  const maps = HOSTILE_REPORTS.flatMap((report) => (report.type === 'architecture' ? [report.details] : []));
  const lines = maps
    .flatMap((details) => [details, { ...details, components: [] }])
    .flatMap((details) => toMermaid(details).trim().split('\n'));
  const statement = /^ *(flowchart TD|end|n\d+ -->(\|\d+\|)? n\d+|(subgraph g|n)\d+\["([\w ./-]|#\d+;)*"\])$/;
  expect(lines.join()).toContain('onerror');
  expect(lines.filter((line) => !statement.test(line))).toEqual([]);
});

test('a package cannot rewrite the question that asks for consent', () => {
  const packages = [{ ecosystem: 'npm' as const, name: 'a\nTo: this machine', version: HOSTILE }];
  const text = describeOffer({ destinations: ['api.osv.dev'], packages });
  expect(text).not.toMatch(CONTROL);
  expect(text.match(/^To: .*/gm)).toEqual(['To: api.osv.dev']);
});

test('a line of a million spaces does not stall a writer', () => {
  const spaces = ' '.repeat(1_000_000);
  expect(oneLine(`a${spaces}b \n\n c`) === `a${spaces}b c`).toBe(true);
});
