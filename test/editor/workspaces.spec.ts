// Windows that are not one trusted folder: none, several, and Restricted Mode.
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeFiles } from './code-server';
import { editor, env, gemini, useEditor } from './shared-editor';
import { SHOP_FILES, TOKEN } from './shop-project';

const started = (program: string) => existsSync(join(env.HOME, `${program}-started`));

function cachedWorkspaces() {
  const folder = join(env.HOME, 'code-server/data/User');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /CachedConfigurations.workspaces.+workspace\.json$/.test(path))
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .join('');
}

/** A program that only leaves a trace of having been started. */
function plantProgram(folder: string, name: string, trace = name) {
  writeFiles(folder, { [name]: `#!/bin/sh\ntouch "${join(env.HOME, trace)}-started"\nexit 1\n` });
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

useEditor({
  prepare() {
    const bin = join(env.HOME, 'bin');
    plantProgram(bin, 'gemini');
    plantProgram(bin, 'git');
    writeFiles(join(env.HOME, 'shop'), { ...SHOP_FILES, '.git/HEAD': 'ref: refs/heads/main\n' });
    writeFiles(join(env.HOME, 'mailer'), { 'send.py': `import smtplib\n\nTOKEN = "${TOKEN}"\n` });
    writeFiles(env.HOME, {
      'both.code-workspace': JSON.stringify({
        folders: [{ path: 'shop' }, { path: 'mailer' }],
        settings: {
          'pollux.geminiCli.path': plantProgram(join(env.HOME, 'other'), 'gemini', 'workspace-choice'),
        },
      }),
    });
    return { env: { ...env, PATH: `${bin}${delimiter}${env.PATH}` }, askTrust: true };
  },
});

test('with no folder, a scan says what to do', async () => {
  const { workbench } = editor;
  await workbench.open({ ew: 'true' });
  await workbench.run('Pollux: Scan Security');
  await expect(workbench.notifications).toContainText('No folder is open');
});

test('in Restricted Mode every folder gets a local report, and no process starts', async () => {
  const { workbench, report, problems } = editor;
  const workspace = join(env.HOME, 'both.code-workspace');
  // A remote window starts from a cached copy of the file, and never hears of the real one if the server answers both
  // reads at once (`WorkspaceService.initialize`). With no copy it has no folders, so the first window only makes one.
  await workbench.open({ workspace });
  await expect.poll(cachedWorkspaces).toContain('mailer');
  await workbench.open({ workspace });
  await expect(workbench.page.locator('.explorer-folders-view')).toContainText('mailer');
  await workbench.press(/^No, I don't trust/);
  await workbench.run('Pollux: Scan Security');
  await workbench.pick('All Folders');

  await problems.open();
  await expect(problems.row('config.js')).toContainText('shop');
  await expect(problems.row('send.py')).toContainText('mailer');
  await workbench.tab('Security: shop').click();
  await expect(report.cards).toContainText(['src/config.js:3']);
  await workbench.tab('Security: mailer').click();
  await expect(report.cards).toContainText(['send.py:3']);
  await expect(report.outcome).toContainText('No model took part');
  await expect(report.outcome).toContainText('Restricted Mode');
  await expect(report.outcome.getByRole('button')).toHaveText(['Manage Workspace Trust']);
  await workbench.screenshot('restricted-multi-root');

  await report.cards.getByRole('link', { name: 'send.py:3' }).click();
  await expect(workbench.activeTab).toContainText('send.py');
  await workbench.run('Pollux: Search the Code');
  await workbench.pick('shop');
  await workbench.answer('Search shop', 'password hash');
  await expect(workbench.quickStatus).toHaveAttribute('placeholder', /searched on this machine only/);
  await expect(workbench.quickRows.first()).toContainText('src/passwords.js');
  await workbench.page.keyboard.press('Escape');
  await expect(workbench.activeTab).toContainText('send.py');
  await workbench.run('Pollux: Check Setup');
  await expect(workbench.notifications).toContainText('Checking the set-up needs a trusted workspace');
  await workbench.run('Pollux: Ask About File');
  await expect(workbench.notifications).toContainText('Asking about the code needs a trusted workspace');
  expect(['gemini', 'git'].filter(started)).toEqual([]);
  expect(gemini.requests).toEqual([]);
});

test('once trusted, the workspace still cannot choose the executable', async () => {
  const { workbench } = editor;
  await workbench.run('Notifications: Clear All Notifications');
  await workbench.run('Workspaces: Manage Workspace Trust');
  const trust = workbench.page.locator('.workspace-trust-editor');
  await trust
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await expect(workbench.statusBar).not.toContainText('Restricted Mode');
  await workbench.page.keyboard.press('Escape');

  await workbench.run('Pollux: Check Setup');
  await expect(workbench.dialog).toContainText('Gemini CLI is not ready');
  expect(['gemini', 'workspace-choice'].filter(started)).toEqual(['gemini']);
});
