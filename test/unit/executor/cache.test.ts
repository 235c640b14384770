// @module-tag slow
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer, INJECTION } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { projectWith } from '../../support/executor';

const FILES = {
  'src/db.js': DB_JS,
  'README.md': 'Read me.\n',
  'GEMINI.md': 'Notes.\n',
  'TODO.md': 'None.\n',
};
const GOOD = { text: answer([INJECTION]) };
const at = (file: string, line: number) => ({
  openFiles: [file],
  active: { file, cursor: { line, column: 1 } },
});

test('an unchanged run makes no request, after a restart and with the cursor elsewhere', async () => {
  const project = await projectWith(FILES, [GOOD]);
  const first = await project.run({ editorContext: at('src/db.js', 1) });
  await project.restart();
  const second = await project.run({ editorContext: at('README.md', 2) });

  // The review, and the judging of what it found.
  expect(project.runtime.calls).toHaveLength(2);
  expect(second).toMatchObject({ cache: { hit: true, hits: 2, misses: 0 }, tokenUsage: { total: 0 } });
  expect(second).toMatchObject({
    findings: first.findings,
    models: first.models,
    modelFiles: first.modelFiles,
  });
});

test.each([
  ['its source', 'src/db.js', `${DB_JS}// edited\n`, false],
  ['the project notes', 'GEMINI.md', 'Other notes.\n', false],
  ['a file that a tool read', 'README.md', 'Changed.\n', false],
  ['a file that a search now finds', 'TODO.md', 'A needle.\n', false],
  ['a folder that was listed', 'src/new.md', 'New.\n', false],
  ['a file that was missing', 'missing.md', 'Here now.\n', false],
  ['a file that the task never saw', 'TODO.md', 'Some.\n', true],
])('after an edit to %s', async (_, path, text, hit) => {
  const calls: [string, unknown][] = [
    ['read_file', { path: 'README.md' }],
    ['read_file', { path: 'missing.md' }],
    ['search_text', { query: 'needle' }],
    ['list_files', { path: 'src' }],
  ];
  const project = await projectWith(FILES, [{ ...GOOD, calls }]);
  await project.run();
  await project.write(path, text);
  expect((await project.run()).cache.hit).toBe(hit);
});

test('an edit to a selection that went along as a hint is a miss', async () => {
  const project = await projectWith(FILES, [GOOD]);
  const { active, openFiles } = at('README.md', 1);
  const selection = { line: 1, column: 1, endLine: 1, endColumn: 5 };
  await project.run({ editorContext: { openFiles, active: { ...active, selection } } });
  await project.write('README.md', 'Edited.\n');
  expect((await project.run()).cache.hit).toBe(false);
});

test.each([
  ['a question', { type: 'ask', question: 'What is this?' }],
  ['one file', { scope: { paths: ['src/db.js'] as string[] } }],
] as const)('for %s, the editor context is part of the key', async (_, request) => {
  const project = await projectWith(FILES, [GOOD]);
  await project.run({ ...request, editorContext: at('src/db.js', 1) });
  expect((await project.run({ ...request, editorContext: at('src/db.js', 1) })).cache.hit).toBe(true);
  expect((await project.run({ ...request, editorContext: at('src/db.js', 4) })).cache.hit).toBe(false);
});

test.each([
  { settings: { model: 'other' } },
  { settings: { temperature: 0.5 } },
  { settings: { cache: { enabled: false } } },
  { focus: 'logins' },
])('%j is a miss', async (overrides) => {
  const project = await projectWith(FILES, [GOOD]);
  await project.run();
  expect((await project.run(overrides)).cache.hit).toBe(false);
});

test('a failure is not cached, a repaired answer is, and the cache can be cleared', async () => {
  const project = await projectWith(FILES, [{ failure: { code: 'blocked' } }, { text: 'Oops' }, GOOD]);
  expect((await project.run()).outcome).toBe('refused');
  expect((await project.run()).activity.requests).toBe(3);
  expect((await project.run()).cache.hit).toBe(true);
  expect(await project.executor().clearCache()).toBe(2);
  expect((await project.run()).cache.hit).toBe(false);
});

test('a damaged entry is a miss, and a store that cannot be written costs no result', async () => {
  const project = await projectWith(FILES, [GOOD]);
  await project.run();
  const folder = join(project.home, 'cache/answers');
  await writeFile(join(folder, (await readdir(folder))[0]!), '{"formatVersion":1,"da');
  expect(await project.run()).toMatchObject({ outcome: 'complete', cache: { hit: false } });

  await rm(project.home, { recursive: true });
  await writeFile(project.home, 'a file is in the way');
  const report = await project.run();
  expect(report).toMatchObject({ outcome: 'complete', findings: [{ title: 'SQL injection' }] });
  expect(report.notices.map(({ code }) => code)).toEqual(['store-unwritable', 'store-unwritable']);
});
