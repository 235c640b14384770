import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { headCommit, runGit } from '../../../src/workspace/git';
import { tempFolder } from '../../support/temp-folder';
import { commitAll, git } from './run-git';

const trusted = { mayStartProcesses: true };
const onUnix = test.skipIf(process.platform === 'win32');
afterEach(() => vi.unstubAllEnvs());

function markerScript(root: string, name: string) {
  const script = join(root, name);
  writeFileSync(script, `#!/bin/sh\ntouch "${root}/ran"\n`);
  chmodSync(script, 0o755);
  return script;
}

test('gives the commit only where there is one and git may start', async () => {
  const root = await tempFolder({ 'a.txt': 'a' });
  expect(await headCommit(root, trusted)).toBeNull();
  const commit = commitAll(root);
  vi.stubEnv('GIT_DIR', join(root, 'elsewhere'));
  expect(await headCommit(root, trusted)).toBe(commit);
  expect(await headCommit(root, { mayStartProcesses: false })).toBeNull();
  await expect(headCommit(root, { ...trusted, signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  vi.stubEnv('PATH', '');
  expect(await headCommit(root, trusted)).toBeNull();
});

onUnix.each(['core.fsmonitor', 'diff.external', 'diff.own.textconv', 'filter.own.clean'])(
  'does not run the program in %s',
  async (setting) => {
    const root = await tempFolder({ 'a.txt': 'old\n', '.gitattributes': '*.txt diff=own filter=own\n' });
    commitAll(root);
    git(root, 'config', setting, markerScript(root, 'program'));
    writeFileSync(join(root, 'a.txt'), 'new\n');

    expect((await runGit(root, ['diff', 'HEAD'], trusted))?.stdout).toContain('+new');
    expect((await runGit(root, ['status', '--short'], trusted))?.stdout).toContain('M a.txt');
    expect(existsSync(join(root, 'ran'))).toBe(false);
    git(root, 'diff', 'HEAD');
    expect(existsSync(join(root, 'ran'))).toBe(true);
  },
);

onUnix('never runs a git from the analysed folder', async () => {
  const root = await tempFolder({ 'a.txt': 'a' });
  const commit = commitAll(root);
  markerScript(root, 'git');
  vi.stubEnv('PATH', ['.', root, process.env.PATH].join(delimiter));
  expect(await headCommit(root, trusted)).toBe(commit);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});
