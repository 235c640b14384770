import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readChurn } from '../../../src/project/churn';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';

const git = (root: string, ...args: string[]) =>
  execa(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false', ...args],
    {
      cwd: root,
    },
  );
const branching = (version: number) => `export function f(a) { if (a) { return ${version}; } }\n`;

async function projectWithHistory() {
  const project = await projectWith({ 'app/calm.js': branching(0) });
  await git(project.root, 'init', '-q');
  for (let version = 0; version < 5; version++) {
    await project.write('app/busy é.js', branching(version));
    await project.write('other/simple.js', `export function g() { return ${version}; }\n`);
    await git(project.root, 'add', '.');
    await git(project.root, 'commit', '-qm', 'Change');
  }
  return project;
}

test('hotspots are complexity times commits, also when the root is a subfolder', async () => {
  const project = await projectWithHistory();
  expect((await project.run({ type: 'overview' })).details).toMatchObject({
    commitsRead: 5,
    hotspots: [
      { file: 'app/busy é.js', complexity: 2, commits: 5 },
      { file: 'other/simple.js', complexity: 1, commits: 5 },
    ],
  });
  const inner = await project.run({ type: 'overview', root: join(project.root, 'app') });
  expect(inner.details.hotspots).toEqual([{ file: 'busy é.js', complexity: 2, commits: 5 }]);
});

test('Restricted Mode and a shallow clone give no hotspots, and a complete report', async () => {
  const project = await projectWithHistory();
  expect(await project.run({ type: 'overview', trusted: false })).toMatchObject({
    outcome: 'complete',
    details: { commitsRead: 0, hotspots: [] },
  });
  const root = await tempFolder();
  await git(root, 'clone', '-q', '--depth=1', '--no-local', project.root, '.');
  expect(await project.run({ type: 'overview', root })).toMatchObject({
    outcome: 'complete',
    details: { commitsRead: 1, hotspots: [] },
  });
});

test('a failure of git is told, not thrown', async () => {
  const { root } = await projectWithHistory();
  expect(await readChurn(root, '1'.repeat(40), { mayStartProcesses: true })).toMatchObject({
    commitsRead: 0,
    failure: expect.stringContaining('bad object'),
  });
});
