import { chmodSync, chownSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { findGit, preferGit } from '../../../src/workspace/find-git';
import { gitOutput, headCommit, runGit } from '../../../src/workspace/git';
import { tempFolder } from '../../support/temp-folder';
import { commitAll, git } from './run-git';

const trusted = { mayStartProcesses: true };
const onUnix = test.skipIf(process.platform === 'win32');
afterEach(() => {
  vi.unstubAllEnvs();
  preferGit(() => []);
});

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

onUnix('takes the first usable git that the user names, though none from the analysed folder', async () => {
  const [root, tools] = [await tempFolder(), await tempFolder()];
  const [own, named] = [markerScript(root, 'git'), markerScript(tools, 'my-git')];
  const onPath = await findGit(root);
  preferGit(() => ['git', join(tools, 'missing'), own, named]);
  expect(await findGit(root)).toBe(named);
  preferGit(() => [own]);
  expect(await findGit(root)).toBe(onPath);
  vi.stubEnv('POLLUX_GIT', named);
  expect(await findGit(root)).toBe(named);
});

onUnix('on a Mac, passes over the git that would offer to install the developer tools', async () => {
  const [root, system, other] = [await tempFolder(), await tempFolder(), await tempFolder()];
  const tools = await tempFolder({ 'usr/bin/git': '' });
  const [stub, real] = [markerScript(system, 'git'), markerScript(other, 'git')];
  vi.stubEnv('PATH', [system, other].join(delimiter));
  const foundIf = (answer: string) => {
    writeFileSync(join(system, 'xcode-select'), `#!/bin/sh\n${answer}\n`, { mode: 0o755 });
    return findGit(root, 'darwin');
  };
  expect(await foundIf('exit 2')).toBe(real);
  expect(await foundIf(`echo "${tools}"`)).toBe(real);
  chmodSync(join(tools, 'usr/bin/git'), 0o755);
  expect(await foundIf(`echo "${tools}"`)).toBe(stub);
  expect(existsSync(join(system, 'ran'))).toBe(false);
});

function configureByVariables(settings: Record<string, string>) {
  vi.stubEnv('GIT_CONFIG_COUNT', String(Object.keys(settings).length));
  for (const [index, [key, value]] of Object.entries(settings).entries()) {
    vi.stubEnv(`GIT_CONFIG_KEY_${index}`, key);
    vi.stubEnv(`GIT_CONFIG_VALUE_${index}`, value);
  }
}

onUnix('keeps configuration that is given in variables, but runs no program of it', async () => {
  const root = await tempFolder({ 'a.txt': 'old\n', '.gitattributes': '*.txt filter=own\n' });
  commitAll(root);
  writeFileSync(join(root, 'a.txt'), 'new\n');
  const program = markerScript(root, 'program');
  configureByVariables({ 'diff.noprefix': 'true', 'core.fsmonitor': program, 'filter.own.clean': program });
  expect(await gitOutput(root, ['diff', 'HEAD'], trusted)).toContain('+++ a.txt');
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)(
  'opens another user’s repository that a variable calls safe',
  async () => {
    const root = await tempFolder({ 'a.txt': 'a' });
    const commit = commitAll(root);
    chownSync(root, 65_534, 65_534);
    configureByVariables({ 'safe.directory': '' });
    expect(await headCommit(root, trusted)).toBeNull();
    configureByVariables({ 'safe.directory': root });
    expect(await headCommit(root, trusted)).toBe(commit);
  },
);

test.each(['blob:none', 'tree:0'])(
  'names a remedy that works for a clone with the filter %s',
  async (filter) => {
    const [origin, root] = [await tempFolder({ 'a.txt': 'old' }), await tempFolder()];
    const first = commitAll(origin);
    writeFileSync(join(origin, 'a.txt'), 'new');
    commitAll(origin);
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    git(root, 'clone', `--filter=${filter}`, pathToFileURL(origin).href, '.');
    const earlier = () => gitOutput(root, ['cat-file', 'blob', `${first}:a.txt`], trusted);
    await expect(earlier()).rejects.toThrow('Run "git fetch --refetch --no-filter"');
    git(root, 'fetch', '--refetch', '--no-filter', '--no-auto-gc');
    expect(await earlier()).toBe('old');
  },
);
