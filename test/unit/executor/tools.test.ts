import { expect, test } from 'vitest';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = {
  'a.js': `const token = '${GITHUB_TOKEN}';\nsend(token);\n`,
  'docs/long.md': 'a line of a long document\n'.repeat(3000),
  'docs/café.md': 'Crème\n',
  '.gitignore': 'private.txt\n',
  'private.txt': 'PRIVATE',
};

async function callTools(...calls: [string, unknown][]) {
  const project = await projectWith(FILES, [{ text: answer(), calls }]);
  // The judge would make the same calls again, for the secret.
  const report = await project.run({ settings: { security: { judge: false } } });
  return { report, results: project.runtime.toolResults, logged: project.logged };
}

test('files are read masked and in pages, and count as seen', async () => {
  const { results, report, logged } = await callTools(
    ['read_file', { path: 'a.js' }],
    ['read_file', { path: 'docs/long.md' }],
    ['read_file', { path: 'docs/long.md', startLine: 2999 }],
    ['read_file', { path: 'docs/café.md'.normalize('NFD') }],
  );
  expect(results[0]).toContain(`1|const token = '${'*'.repeat(40)}';\n2|send(token);`);
  expect(results[1]).toMatch(/\n997\|.*\n<\/file>\nMore from startLine 998\.$/);
  expect(results[2]).toContain('lines="2999-3000 of 3000"');
  expect(report.modelFiles).toEqual(['a.js', 'docs/café.md', 'docs/long.md']);
  expect(logged).toContain('Tool read_file {"path":"a.js"}: allowed');
});

test('search sees masked text only, and pages', async () => {
  const { results } = await callTools(
    ['search_text', { query: GITHUB_TOKEN.slice(0, 10) }],
    ['search_text', { query: 'SEND(' }],
    ['search_text', { query: '^s.nd\\(\\w+', regex: true }],
    ['search_text', { query: 'long', path: 'docs', page: 2 }],
    ['search_text', { query: 'PRIVATE$', regex: true }],
  );
  expect(results.slice(0, 3)).toEqual([
    'No results.',
    ...Array(2).fill('a.js:2|send(token);\nEnd of results.'),
  ]);
  expect(results[3]).toMatch(/^docs\/long.md:61\|[\s\S]*More on page 3\.$/);
  expect(results[4]).toBe('No results.');
});

test('calls outside the snapshot, and bad ones, are denied and recorded', async () => {
  const { report, results } = await callTools(
    ['read_file', { path: 'private.txt' }],
    ['read_file', { path: '../outside.txt' }],
    ['list_files', { path: '..' }],
    ['read_file', { file: 'a.js' }],
    ['search_text', { query: '(', regex: true }],
    ['write_file', { path: 'a.js' }],
    ['list_files', {}],
  );
  expect(report.activity.toolCalls.map(({ reason, decision }) => reason ?? decision)).toEqual([
    'no-such-path',
    'no-such-path',
    'no-such-path',
    'bad-arguments',
    'bad-arguments',
    'no-such-tool',
    'allowed',
  ]);
  expect(results.join()).not.toMatch(/private/i);
});

test('a model that repeats a call is told once, and then stopped', async () => {
  const { report, results } = await callTools(
    ...Array<[string, unknown]>(9).fill(['read_file', { path: 'a.js' }]),
  );
  expect(results).toHaveLength(5);
  expect(results[3]).toContain('several times');
  expect(report).toMatchObject({ outcome: 'failed', errors: [{ code: 'tool-loop' }] });
});
