import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';

import names from '../fixtures/public-names.json';

const root = join(import.meta.dirname, '../..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');

const MANUAL = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.md'))
  .map((path) => join('docs', path));
const markdown = new MarkdownIt();
const TOKENS = new Map(
  ['README.md', 'CHANGELOG.md', ...MANUAL].map((page) => [page, markdown.parse(read(page), {})]),
);
const tokensOf = (page: string) => TOKENS.get(page)!;

function linksOf(page: string) {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
    .filter((link) => link !== '' && !/^[a-z]+:/.test(link))
    .map((link) => {
      const [file, anchor] = link.split('#');
      return { link, anchor, target: file ? join(dirname(page), file) : page };
    });
}

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

test.each(['README.md', ...MANUAL])('the links of %s resolve', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) =>
      !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('the index lists every page', () => {
  const index = join('docs', 'README.md');
  expect(new Set([index, ...linksOf(index).map(({ target }) => target)])).toEqual(new Set(MANUAL));
});

test('the changelog has no relative link, which would break packaging', () => {
  expect(linksOf('CHANGELOG.md')).toEqual([]);
});

test('every rule is listed with its CWE and severity', () => {
  const rows = read('docs/reference/security-rules.md').matchAll(/^\| `([a-z-]+)` +\| (\d+) +\| (\w+) /gm);
  const { weaknesses } = load(read('rules/weaknesses.yml')) as {
    weaknesses: Record<string, { cwe: number; severity: string }>;
  };
  expect(new Set([...rows].map((row) => row.slice(1).join(' ')))).toEqual(
    new Set(Object.entries(weaknesses).map(([id, { cwe, severity }]) => `${id} ${cwe} ${severity}`)),
  );
});

test.each([
  ['docs/guide/agents.md', names.agentTools],
  ['docs/guide/team-analyses.md', names.modelTools],
])('%s names every tool and argument', (page, tools) => {
  const words = tools.flatMap((tool) => tool.split(' '));
  expect(words.filter((word) => !read(page).includes(`\`${word}\``))).toEqual([]);
});
