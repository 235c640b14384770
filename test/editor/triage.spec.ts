// The daily work on findings: typing, dismissing, fixing and reviewing. Each test goes on from the one before.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { CALCULATOR, DISPUTE, NOTES_FILES, notesModel, OTHER_SCANNER } from '../support/notes-project';
import { REPOSITORY, writeFiles } from './code-server';
import { editor, env, gemini, root, useEditor } from './shared-editor';
import { TOKEN } from './shop-project';

const SQL = 'SQL injection';
const HASH = /Weak hash/i;
const REASON = 'The gateway allows only digits';

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });
const git = (...args: string[]) =>
  run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);

function dismissalsOnCommandLine() {
  const cli = join(REPOSITORY, 'dist', 'cli.js');
  const { findings } = JSON.parse(run(process.execPath, cli, 'security', '--runtime=none', '--format=json'));
  return findings.flatMap(({ dismissal }: { dismissal?: object }) => dismissal ?? []);
}

/** Replaces the value of `id` in routes.js, which must be showing. */
async function typeId(code: string) {
  const { workbench } = editor;
  await workbench.tab('routes.js').click();
  await workbench.goTo(5, 14);
  await workbench.page.keyboard.press('Shift+End');
  // In one piece: on a slow machine, a pause between two keys would have a part of it checked.
  await workbench.page.keyboard.insertText(code);
}

useEditor({
  project: { name: 'notes', files: NOTES_FILES },
  model: notesModel,
  prepare: () => {
    git('init', '--initial-branch=main');
    // Here Pollux's problems and quick fixes stand among those of the TypeScript server.
    return { hasAllBuiltIns: true };
  },
});

test('typing makes and clears a finding in another file, with its trace', async () => {
  const { workbench, problems, sidebar } = editor;
  await sidebar.open();
  await problems.open();
  await workbench.openFile('src/routes.js');
  await typeId('req.params.id;');
  await expect(problems.row(SQL)).toContainText('[Ln 5, Col 3]');
  await expect(problems.row('Untrusted input enters here')).toContainText('routes.js');
  await expect(sidebar.finding(SQL)).toBeVisible();
  await workbench.screenshot('as-you-type');

  await typeId('2;');
  await expect(problems.row(SQL)).toHaveCount(0);
  await typeId('req.params.id;');
  await expect(problems.row(SQL)).toHaveCount(1);
  await workbench.page.keyboard.press('Control+s');
  await expect(workbench.tab('routes.js')).not.toHaveClass(/dirty/);
  await workbench.openFile('src/digest.js');
  await expect(problems.row(HASH)).toBeVisible();
  expect(gemini.requests).toEqual([]);
});

test('a dismissal from the lightbulb is the command line’s too, and the tree takes it back', async () => {
  const { workbench, problems, sidebar } = editor;
  await workbench.openFile('src/store.js');
  await workbench.goTo(5, 5);
  await workbench.quickFix('Dismiss with a reason');
  await workbench.answer('Dismiss', REASON);
  await expect(problems.row(SQL)).toHaveCount(0);
  expect(dismissalsOnCommandLine()).toEqual([{ by: 'file', reason: REASON }]);

  await sidebar.finding(/^Dismissed/).click();
  await expect(sidebar.finding(SQL)).toContainText(REASON);
  await workbench.screenshot('dismissed');
  await sidebar.act(SQL, 'Restore');
  await expect(problems.row(SQL)).toHaveCount(1);
  expect(readFileSync(join(root, '.pollux/dismissed.json'), 'utf8')).not.toContain(REASON);
});

test('a quick fix writes an ignore comment, which undo removes', async () => {
  const { workbench, problems } = editor;
  await workbench.tab('store.js').click();
  await workbench.goTo(5, 5);
  await workbench.quickFix('Ignore with a comment');
  await workbench.answer('Ignore', 'digits only');
  await expect(workbench.visibleText).toContainText(/\/\/\spollux-ignore\ssql-injection:\sdigits\sonly/);
  await expect(problems.row(SQL)).toHaveCount(0);
  await workbench.page.keyboard.press('Control+z');
  await expect(problems.row(SQL)).toContainText('[Ln 5, Col 3]');
});

test('a disputed finding is quieter, and keeps its verdict while its file is edited', async () => {
  const { workbench, report, problems, sidebar } = editor;
  await workbench.run('Pollux: Scan Security');
  await workbench.press('Send');
  await expect(report.outcome).toContainText('Complete');
  await expect(problems.row(HASH)).toContainText(DISPUTE);
  await expect(problems.row(HASH).locator('.codicon-info')).toBeVisible();
  await expect(problems.row(SQL)).toHaveCount(1);
  await expect(sidebar.finding(/^Disputed/)).toBeVisible();
  await workbench.screenshot('disputed');

  await workbench.tab('digest.js').click();
  await workbench.goTo(2);
  await workbench.page.keyboard.press('Enter');
  await expect(problems.row(HASH)).toContainText(/disputed by the model.*Ln 5,/);
  await workbench.page.keyboard.press('Control+z');
});

test('the report dismisses and restores, and follows a change that another program makes', async () => {
  const { workbench, report, problems } = editor;
  const file = join(root, '.pollux/dismissed.json');
  await report.button('Dismiss').first().click();
  await workbench.answer('Dismiss', REASON);
  await expect(problems.row(SQL)).toHaveCount(0);
  await expect(report.text('Not counted: 1 dismissed finding')).toBeVisible();
  const dismissed = readFileSync(file);

  rmSync(file);
  await expect(problems.row(SQL)).toHaveCount(1);
  await expect(report.button('Dismiss').first()).toBeVisible();
  writeFileSync(file, dismissed);
  await expect(problems.row(SQL)).toHaveCount(0);

  await report.frame.getByRole('button', { name: /^Dismissed/ }).click();
  await report.card(SQL).getByRole('button', { name: SQL }).click();
  await report.button('Restore').click();
  await expect(problems.row(SQL)).toHaveCount(1);
});

test('a suggested fix shows as a diff, is applied on approval, and goes with one undo', async () => {
  const { workbench, problems, sidebar } = editor;
  await sidebar.act(SQL, 'Suggest Fix');
  await expect(workbench.activeTab).toContainText('Suggested Fix: store.js');
  await expect(workbench.notifications).toContainText('The file still parses. The finding is gone.');
  await expect(workbench.page.locator('.monaco-diff-editor .editor.modified')).toContainText('[id]');
  await expect(workbench.tab('store.js').first()).not.toHaveClass(/dirty/);
  await workbench.screenshot('suggested-fix');

  await workbench.notifications.getByRole('button', { name: 'Apply' }).click();
  await expect(workbench.activeTab).toHaveText('store.js');
  await expect(problems.row(SQL)).toHaveCount(0);
  await workbench.page.keyboard.press('Control+z');
  await expect(problems.row(SQL)).toHaveCount(1);
  await expect(workbench.activeTab).not.toHaveClass(/dirty/);
});

test('a quick fix binds the value with no model, from the lightbulb', async () => {
  const { workbench, problems } = editor;
  const asked = gemini.requests.length;
  await workbench.openFile('src/store.js');
  await workbench.goTo(5, 5);
  await workbench.quickFix('Bind the values as parameters');
  await expect(workbench.notifications).toContainText('The file still parses. The finding is gone.');
  await expect(workbench.page.locator('.monaco-diff-editor .editor.modified')).toContainText("$1', [id]");
  await workbench.screenshot('quick-fix');

  await workbench.notifications.getByRole('button', { name: 'Apply' }).click();
  await expect(workbench.activeTab).toHaveText('store.js');
  await expect(problems.row(SQL)).toHaveCount(0);
  await workbench.page.keyboard.press('Control+z');
  await expect(problems.row(SQL)).toHaveCount(1);
  expect(gemini.requests).toHaveLength(asked);
});

test('a fix is refused once its file has changed', async () => {
  const { workbench, report, problems } = editor;
  await report.button('Suggest Fix').first().click();
  await expect(workbench.activeTab).toContainText('Suggested Fix: store.js');
  writeFiles(root, { 'src/store.js': `// The notes.\n${NOTES_FILES['src/store.js']}` });
  await workbench.page.getByRole('button', { name: 'Apply Suggested Fix' }).click();
  await expect(workbench.notifications).toContainText('src/store.js has changed since the fix was asked for');
  // Without waiting, since a message also leaves by itself after a while.
  expect(await workbench.notifications.innerText()).not.toContain('The file still parses');
  await expect(problems.row(SQL)).toContainText('[Ln 6, Col 3]');
  await workbench.run('Notifications: Clear All Notifications');
});

test('the steps of a trace lead to their code after that change', async () => {
  const { workbench, report } = editor;
  await report.card(SQL).getByRole('listitem').getByRole('link', { name: 'src/store.js:5' }).last().click();
  await expect(workbench.activeTab).toHaveText('store.js');
  await expect(workbench.cursor).toContainText('Ln 6,');
});

test('SARIF goes out with its code flow, and another scanner’s comes in', async () => {
  const { workbench, report, problems } = editor;
  const exported = join(root, 'out.sarif');
  await workbench.run('Pollux: Export Findings (SARIF)');
  await workbench.chooseFile('Export SARIF', exported);
  await expect.poll(() => existsSync(exported) && readFileSync(exported, 'utf8')).toContain('"codeFlows"');

  writeFiles(root, { 'other.sarif': '{}' });
  await workbench.run('Pollux: Import Another Scanner’s Findings (SARIF)');
  await workbench.chooseFile('Import SARIF', join(root, 'other.sarif'));
  await expect(report.outcome).toContainText(/Failed.*other\.sarif/s);
  await expect(report.outcome.getByRole('button')).toHaveCount(0);
  await expect(workbench.tab('Security: notes')).toBeVisible();
  await workbench.screenshot('import-failed');

  writeFiles(root, { 'other.sarif': OTHER_SCANNER });
  await report.button('Run Again').click();
  await expect(problems.row('imported finding')).toHaveCount(1);
  await expect(report.button('Run Again')).toBeVisible();
  await report.frame.getByRole('button', { name: /^Dismissed/ }).click();
  await report.card('An old driver').getByRole('button', { name: 'An old driver' }).click();
  await expect(report.card('An old driver')).toContainText('Suppressed in the scanner that reported it');
});

test('Review My Changes tells what is new, keeps earlier findings, and gives a comment', async () => {
  const { workbench, report, problems } = editor;
  git('add', '.');
  git('commit', '--message=Notes');
  git('switch', '--create', 'sums');
  writeFiles(root, { 'src/sum.js': CALCULATOR });
  await workbench.run('Pollux: Review My Changes');
  await expect(workbench.quickRows.first()).toContainText(/main\s*default branch/);
  await workbench.page.keyboard.press('Enter');
  await expect(workbench.tab('Changes since main')).toBeVisible();
  await expect(report.card('Code injection')).toContainText(/new/i);
  await report.button('Run Again').click();
  await expect(editor.sidebar.reports.getByRole('treeitem')).toHaveCount(5);
  await expect(workbench.tab('Changes since main')).toHaveCount(1);
  await workbench.screenshot('review-changes');
  for (const text of ['Code injection', 'imported finding', DISPUTE]) {
    await problems.filter(text);
    await expect(problems.row(text)).toHaveCount(1);
  }

  await workbench.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await report.button('Copy as Markdown').click();
  await expect
    .poll(() => workbench.page.evaluate('navigator.clipboard.readText()'))
    .toMatch(/main.*Code injection/s);
});

test('a dismissal changes the counts of a review, and of each past report that has the finding', async () => {
  const { workbench, report, sidebar } = editor;
  const reviews = sidebar.reports.getByRole('treeitem', { name: /^Changes since/ });
  await expect(report.text('1 new finding, 0 persisting')).toBeVisible();
  await report.card('Code injection').getByRole('button', { name: 'Dismiss' }).click();
  await workbench.answer('Dismiss', REASON);
  await expect(report.text('0 new findings, 0 persisting')).toBeVisible();
  await expect(reviews).toContainText(['0 findings · 1 dismissed', '0 findings · 1 dismissed']);
  await workbench.screenshot('review-dismissed');

  rmSync(join(root, '.pollux/dismissed.json'));
  await expect(report.text('1 new finding, 0 persisting')).toBeVisible();
  await expect(reviews).toContainText(['1 finding', '1 finding']);
});

test('after a reload with no file open, a flaw that was mended in its caller is gone, and a renamed file keeps its own', async () => {
  const { workbench, problems } = editor;
  // A check on the way: no step of the trace changes.
  const guard = 'if (!/^\\d+$/.test(id)) return res.end();\n  res.json(';
  const routes = readFileSync(join(root, 'src/routes.js'), 'utf8');
  await workbench.run('View: Close All Editors');
  writeFiles(root, { 'src/routes.js': routes.replace('res.json(', () => guard) });
  await workbench.reload(() => renameSync(join(root, 'src/digest.js'), join(root, 'src/checksum.js')));
  await problems.open();
  await problems.filter('store.js');
  await expect(problems.row('imported finding')).toBeVisible();
  await expect(problems.row(SQL)).toHaveCount(0);
  await problems.filter('checksum.js');
  await expect(problems.row(HASH)).toContainText('[Ln 4,');
});

test('a report says what was not covered, shows no invention, and links to a file whose name is masked', async () => {
  const { workbench, report, problems } = editor;
  writeFiles(root, { 'legacy.lua': 'print(1)\n', [`src/dump-${TOKEN}.js`]: CALCULATOR });
  await workbench.run('Pollux: Scan Security');
  await expect(report.body).toContainText('The rules looked only for secrets in Lua (1 file).');
  await expect(report.outcome).toContainText('Complete');
  await expect(report.text('src/login.js')).toHaveCount(0);
  await expect(report.text('ghp_')).toHaveCount(0);
  await workbench.screenshot('not-covered');
  await report.frame
    .getByRole('link', { name: /dump-\*+\.js:4/ })
    .first()
    .click();
  await expect(workbench.activeTab).toContainText(TOKEN);
  await problems.filter('dump-');
  await expect(problems.row('Code injection')).toHaveCount(1);
});
