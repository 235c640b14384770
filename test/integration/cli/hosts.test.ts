import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../../support/answers';
import { startBranch } from '../../support/branch';
import { CLI, terminalIn } from '../../support/pollux-cli';
import { tempFolder } from '../../support/temp-folder';
import { git } from '../../unit/workspace/run-git';

const ROOT = join(import.meta.dirname, '../../..');
const LEAK = `use('${GITHUB_TOKEN}');\n`;
const yamlOf = async (file: string) => load(await readFile(join(ROOT, file), 'utf8'));

test('the Action reviews a pull request from a shallow checkout', async () => {
  const { root: origin, env } = await terminalIn({ 'my api/old.js': LEAK });
  startBranch(origin);
  await writeFile(join(origin, 'my api/new.js'), LEAK);
  git(origin, 'add', '.');
  git(origin, 'commit', '-m', 'Change');
  const [checkout, temp] = [await tempFolder(), await tempFolder()];
  git(checkout, 'clone', '--depth=1', pathToFileURL(origin).href, '.');
  const act = (more: Record<string, string>) =>
    execa(process.execPath, [join(ROOT, 'scripts/action.mjs')], {
      cwd: checkout,
      reject: false,
      extendEnv: false,
      env: {
        ...env,
        RUNNER_TEMP: temp,
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        GITHUB_SERVER_URL: 'https://github.example',
        GITHUB_BASE_REF: 'trunk',
        INPUT_ROOT: 'my api',
        INPUT_FAIL_ON: 'high',
        INPUT_TOKEN: 'made-up',
        ...more,
      },
    });

  expect(await act({ GITHUB_BASE_REF: 'gone' })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('could not be fetched'),
  });
  expect(await act({ GITHUB_EVENT_NAME: 'pull_request_target' })).toMatchObject({ exitCode: 2 });
  expect(await act({})).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('::error::Pollux found'),
  });
  const sarif = (await readFile(join(temp, 'output'), 'utf8')).replace('sarif-file=', '').trim();
  expect(JSON.parse(await readFile(sarif, 'utf8')).runs[0].results).toMatchObject([
    {
      baselineState: 'new',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20api/new.js' } } }],
    },
  ]);
  expect(await readFile(join(temp, 'summary'), 'utf8')).toContain('## New (1)');

  const { runs } = (await yamlOf('action.yml')) as { runs: { steps: { run?: string; uses?: string }[] } };
  for (const { run, uses } of runs.steps) {
    expect(run ?? uses).toMatch(run ? /^(?!.*\$\{\{)/s : /@[\da-f]{40}$/);
  }
});

test('the hook stops "git commit --all" until the flaw is gone', async () => {
  const { root, env } = await terminalIn({ 'a.js': 'a();\n' });
  startBranch(root);
  const [{ entry, args }] = (await yamlOf('.pre-commit-hooks.yaml')) as [{ entry: string; args: string[] }];
  const hook = `#!/bin/sh\npollux() { "$NODE" "$CLI" "$@"; }\n${entry} ${args.join(' ')}\n`;
  await writeFile(join(root, '.git/hooks/pre-commit'), hook, { mode: 0o755 });
  const commit = async (text: string) => {
    await writeFile(join(root, 'a.js'), text);
    return execa(
      'git',
      ['-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '--all', '-m', 'Change'],
      {
        cwd: root,
        env: { ...env, NODE: process.execPath, CLI },
        reject: false,
      },
    );
  };
  expect(await commit(LEAK)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('1 new finding') });
  expect(await commit('b();\n')).toMatchObject({ exitCode: 0 });
});
