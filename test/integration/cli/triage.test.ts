import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../../support/answers';
import { terminalIn } from '../../support/pollux-cli';

test('the CI recipe fails on a new finding until it is dismissed, and on a conflicted dismissal file', async () => {
  const { root, env, pollux } = await terminalIn({ 'a.js': 'a();\n', '.pollux/dismissed.json': '' });
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: root, env });
  await git('init', '-b', 'main');
  await git('add', '.');
  await git('commit', '-m', 'Start');
  await writeFile(join(root, 'a.js'), `use('${GITHUB_TOKEN}');\n`);

  const recipe = 'security --runtime none --since main --fail-on high --format sarif --output pollux.sarif';
  const check = () => pollux(...recipe.split(' '));
  const results = async () => JSON.parse(await readFile(join(root, 'pollux.sarif'), 'utf8')).runs[0].results;
  expect((await check()).exitCode).toBe(1);
  const [found] = await results();
  expect(found.baselineState).toBe('new');

  const dismissed = [{ id: found.partialFingerprints['polluxId/v1'], reason: 'Revoked' }];
  await writeFile(join(root, '.pollux/dismissed.json'), JSON.stringify({ dismissed }));
  expect((await check()).exitCode).toBe(0);
  expect(await results()).toEqual([]);

  await writeFile(join(root, '.pollux/dismissed.json'), '<<<<<<< HEAD\n');
  expect(await check()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('merge conflict') });
});
