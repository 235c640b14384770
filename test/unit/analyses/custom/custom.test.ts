import { expect, test } from 'vitest';
import { matchingFiles } from '../../../../src/analyses/custom/matching-files';
import { dismiss } from '../../../../src/analyses/security/triage/dismissals';
import { answer, GITHUB_TOKEN } from '../../../support/answers';
import { projectWith } from '../../../support/executor';
import { GUARD, TEAM_FILES, UNOWNED } from '../../../support/team-project';

const PATH = '.pollux/analyses/mine.md';
const MINE = { type: 'custom', name: 'mine' } as const;
const defined = (fields: string, body = 'Look closely.') => `---\ntitle: Mine\n${fields}\n---\n${body}\n`;

test.each([
  [[], ['a.js', 'src/b.ts', 'src/test/c.ts']],
  [['*.ts'], ['src/b.ts', 'src/test/c.ts']],
  [['src/*.ts'], ['src/b.ts']],
  [['./src/'], ['src/b.ts', 'src/test/c.ts']],
  [['src', '!test'], ['src/b.ts']],
  [['!*.ts'], ['a.js']],
])('the globs %j choose their files', (globs, files) => {
  expect(matchingFiles([PATH, 'a.js', 'src/b.ts', 'src/test/c.ts'], globs)).toEqual(files);
});

test('findings are checked and kept to the globs, and the definition is masked', async () => {
  const elsewhere = { ...UNOWNED, file: 'middleware/session.js', snippet: GUARD };
  const invented = { ...UNOWNED, snippet: 'store.dropAll();' };
  const project = await projectWith(
    {
      ...TEAM_FILES,
      [PATH]: defined(`files: routes\ndescription: ${GITHUB_TOKEN}`, `Is ${GITHUB_TOKEN} used?`),
    },
    [{ text: answer([UNOWNED, elsewhere, invented]) }],
  );
  const report = await project.run(MINE);
  expect(report).toMatchObject({
    ...MINE,
    outcome: 'complete',
    analyzedFiles: ['routes/notes.js'],
    findings: [{ file: 'routes/notes.js', line: 2, ruleId: 'team/mine' }],
    rejected: [{ reason: 'quote-not-found' }, { reason: 'unfounded' }, { reason: 'out-of-scope' }],
  });
  expect(project.runtime.prompts[0]).toMatch(/Is \S*\*{8,} used\?/);
  expect(JSON.stringify([report, project.runtime.calls])).not.toContain(GITHUB_TOKEN);
  expect(await project.executor().history.list(project.root)).toMatchObject([{ ...MINE, title: 'Mine' }]);
});

test('a dismissal holds for one analysis, and not for another that objects to the same code', async () => {
  const files = { ...TEAM_FILES, [PATH]: defined('') };
  const project = await projectWith(files, [{ text: answer([UNOWNED]) }]);
  await dismiss(project.root, (await project.run(MINE)).findings[0]!, 'Notes are public');
  expect((await project.run(MINE)).findings).toMatchObject([{ dismissal: { reason: 'Notes are public' } }]);
  const other = await project.run({ type: 'custom', name: 'ownership' });
  expect(other.findings.map(({ dismissal }) => dismissal)).toEqual([undefined]);
});

test('a tool that is not allowed is neither declared nor served, and the cache knows', async () => {
  const calls: [string, unknown][] = [['read_file', { path: 'config/order.txt' }]];
  const files = { ...TEAM_FILES, [PATH]: defined('files: routes\ntools: [search_text]\nmaxTurns: 2') };
  const project = await projectWith(files, [{ text: answer(), calls }, { text: answer() }]);
  const report = await project.run(MINE);
  expect(project.runtime.calls).toMatchObject([{ tools: [{ name: 'search_text' }], maxTurns: 2 }]);
  expect(report.activity.toolCalls).toMatchObject([{ decision: 'denied', reason: 'no-such-tool' }]);
  expect(report.modelFiles).toEqual(['routes/notes.js']);
  expect((await project.run(MINE)).cache.hit).toBe(true);

  await project.write(PATH, defined('files: routes\ntools: []\nmaxTurns: 2'));
  expect((await project.run(MINE)).cache.hit).toBe(false);
  expect(project.runtime.calls[1]!.tools).toEqual([]);
});

test('files are split to fit the window, and those beyond the budget are listed', async () => {
  const source = 'const value = compute(first, second, third);\n'.repeat(250);
  const files = Object.fromEntries('abcdef'.split('').map((name) => [`${name}/index.js`, source]));
  const project = await projectWith({ ...files, [PATH]: defined('') }, [{ text: answer() }]);
  project.runtime.contextWindow = 16_000;
  const whole = await project.run(MINE);
  expect(whole).toMatchObject({ outcome: 'complete', modelFiles: Object.keys(files) });
  expect(Math.max(...project.runtime.prompts.map(({ length }) => length))).toBeLessThan(16_000 * 2);

  await project.executor().clearCache();
  const cut = await project.run({ ...MINE, settings: { tokenBudget: 15_000 } });
  expect(cut).toMatchObject({ outcome: 'partial', errors: [{ code: 'budget' }] });
  expect([...cut.modelFiles, ...cut.skippedFiles.map(({ file }) => file)]).toEqual(Object.keys(files));
});

test.each(['ownership', 'guards'])('nothing is sent if %s.md is ignored', async (name) => {
  const project = await projectWith({ ...TEAM_FILES, '.gitignore': `${name}.md\n` }, [{ text: answer() }]);
  await expect(project.run({ ...MINE, name: 'ownership' })).rejects.toThrow(
    `${name}.md may not go to a model`,
  );
  expect(project.runtime.calls).toEqual([]);
});

test('no model, no matching file, a bad file and an unknown name never look clean', async () => {
  const project = await projectWith({ ...TEAM_FILES, [PATH]: defined('files: "*.rb"') });
  expect(await project.run({ type: 'custom', name: 'guards' })).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'model-required' }],
  });
  await expect(project.run(MINE)).rejects.toThrow(`matches the "files" of ${PATH}: *.rb`);
  await expect(project.run({ ...MINE, name: 'typo' })).rejects.toThrow('It has guards, mine, ownership.');
  await project.write(PATH, defined('colour: red'));
  await expect(project.run(MINE)).rejects.toThrow(`${PATH}:3: Unknown key "colour"`);
});
