// Follow-ups in a real editor, with the real Gemini CLI. Each test goes on from the one before.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { polluxTool, promptOf, type RecordedRequest } from '../support/gemini-stand-in';
import { editor, gemini, root, useEditor } from './shared-editor';
import { answer, INVENTED, OPEN_ORDERS, SHOP_FILES, TOKEN, WEAK_HASH } from './shop-project';

const SUMMARY = 'The developer wants orders kept private.';
const LONG_ANSWER = `Read it from the environment. ${'Then the repository holds no secret. '.repeat(400)}`;

useEditor({
  project: { name: 'shop', files: SHOP_FILES },
  hasGeminiCli: true,
  settings: { 'pollux.contextWindow': 8192 },
});

const conversation = () => editor.report.frame.locator('section > .conversation');
const turns = () => conversation().locator('.turn');
const box = () => conversation().getByRole('textbox');
const chips = () => conversation().getByRole('list', { name: 'Editor context' }).getByRole('listitem');

/** What a request adds to the turns before it. */
const newPartOf = (request: RecordedRequest) => promptOf(request).split('"findings":[]}').at(-1)!;

async function ask(question: string) {
  await box().fill(question);
  await box().press('Enter');
}

test('the first turn waits for consent, carries the editor, and cites code that opens', async () => {
  const { workbench, report } = editor;
  await workbench.openFile('private.js');
  await workbench.openFile('package.json');
  await workbench.openFile('src/orders.js');
  await workbench.goTo(5);
  await workbench.page.keyboard.press('Shift+End');
  await workbench.run('Pollux: Scan Security');
  await workbench.press('Keep Local');
  await report.button('Ask a Follow-up').click();
  await expect(chips()).toHaveText([/Active file: src\/orders\.js/, /orders\.js:5/, /package\.json/]);

  await ask('Who can read an order?');
  await workbench.press('Keep Local');
  await expect(turns()).toHaveText([/not answered/i]);
  await expect(box()).toHaveValue('Who can read an order?');
  expect(gemini.requests).toEqual([]);

  let letModelAnswer!: () => void;
  const held = new Promise<void>((resolve) => {
    letModelAnswer = resolve;
  });
  gemini.setScript((request) =>
    request.raw.includes('functionResponse')
      ? held.then(() => answer('**Anyone** who knows its id.', [OPEN_ORDERS, INVENTED]))
      : { calls: [{ name: polluxTool('read_file'), args: { path: 'src/config.js' } }] },
  );
  await box().press('Enter');
  await workbench.press('Send');
  await expect(turns().last()).toContainText(/Reading\s*src\/config\.js/, { timeout: 90_000 });
  await workbench.screenshot('conversation-reading');
  letModelAnswer();
  await expect(turns().last()).toContainText(/Anyone who knows.*quote checked.*1 claim failed/s);
  expect(promptOf(gemini.requests[0]!)).toMatch(
    /Active file: .*orders\.js.*Open files.*package\.json.*Selected/s,
  );
  expect(gemini.requests.map(({ raw }) => raw).join()).not.toContain(TOKEN);

  await workbench.tab('orders.js').click();
  await workbench.goTo(1);
  await workbench.page.keyboard.press('Enter');
  await turns().last().getByRole('link', { name: 'src/orders.js:5' }).click();
  await expect(workbench.cursor).toContainText(`(${OPEN_ORDERS.snippet.length} selected)`);
  await expect(workbench.cursor).toContainText('Ln 6,');
  await workbench.run('File: Revert File');
});

test('the second turn carries only what changed, less what was removed', async () => {
  const { workbench, report } = editor;
  await workbench.tab('package.json').click({ button: 'middle' });
  await workbench.openFile('src/config.js');
  await workbench.openFile('src/passwords.js');
  await report.button('Remove open file src/config.js').click();
  await box().pressSequentially('And @passw');
  await expect(conversation().getByRole('option')).toHaveText(['src/passwords.js']);
  await workbench.screenshot('conversation-completion');
  await box().press('Enter');
  gemini.setScript([answer('They are hashed without a salt.', [WEAK_HASH])]);
  await box().press('Enter');
  await expect(turns().last()).toContainText(/Closed file: package\.json.*quote checked/s, {
    timeout: 90_000,
  });

  const request = gemini.requests.at(-1)!;
  expect(request.raw).toContain('Who can read an order?');
  const changes = newPartOf(request).split('# Changes in the editor')[1];
  expect(changes).toMatch(/Active file: .*passwords\.js.*Opened: .*passwords\.js.*Closed: .*package\.json/s);
  expect(changes).not.toMatch(/orders\.js|config\.js|Open files/);
});

test('the third, under a finding, carries no editor context, and its edit waits for approval', async () => {
  const { workbench, report } = editor;
  const edit = { file: 'src/config.js', snippet: "exports.host = 'git.example.com';" };
  const edits = [{ ...edit, replacement: 'exports.host = process.env.HOST;' }];
  gemini.setScript([answer(LONG_ANSWER, [], { edits })]);
  const card = report.card(/GitHub token/);
  await card.getByRole('button', { name: 'Ask About This' }).click();
  await workbench.page.keyboard.type('Move the host out of this file\n');
  await card.getByRole('button', { name: 'Preview Edit' }).click({ timeout: 90_000 });
  expect(newPartOf(gemini.requests.at(-1)!)).toContain('GitHub token');
  expect(newPartOf(gemini.requests.at(-1)!)).not.toMatch(/Editor context|Changes in the editor/);

  await expect(workbench.activeTab).toContainText('Suggested Fix: config.js');
  await workbench.notifications.getByRole('button', { name: 'Discard' }).click();
  expect(readFileSync(join(root, edit.file), 'utf8')).toBe(SHOP_FILES['src/config.js']);
});

test('a long conversation is summarized before the next question', async () => {
  gemini.setScript(({ raw }) =>
    raw.includes('You summarize')
      ? answer(SUMMARY, [])
      : answer('Start with the **order route**.', [OPEN_ORDERS]),
  );
  await ask('What comes first?');
  await expect(turns().last()).toContainText(/summary in place of.*quote checked/s, { timeout: 120_000 });
  await expect(conversation()).toContainText('only from a summary');
  expect(gemini.requests.at(-1)!.raw).toContain(SUMMARY);
  expect(gemini.requests.at(-1)!.raw).not.toContain('holds no secret');
  await editor.workbench.screenshot('conversation-summarized');
  expect(await editor.report.accessibilityViolations()).toEqual([]);
});

test('a reload mid-turn ends the request, and keeps the conversation, the draft and the edit', async () => {
  const { workbench, report } = editor;
  const before = gemini.requests.length;
  gemini.setScript([{ hang: true }]);
  await ask('And after that?');
  await expect.poll(() => gemini.requests.length, { timeout: 90_000 }).toBeGreaterThan(before);
  await box().fill('Half a thought');
  expect(await gemini.connections()).toBeGreaterThan(0);
  await workbench.reload();
  await expect.poll(() => gemini.connections()).toBe(0);

  await expect(turns().nth(4)).toContainText('Start with the order route');
  await expect(box()).toHaveValue(/Half a thought$/);
  // The question is stored as stopped if the editor had the time, and else is back in its box.
  expect(`${await turns().last().innerText()} ${await box().inputValue()}`).toContain('And after that?');
  await conversation().getByRole('button', { name: 'Preview Edit' }).click();
  await workbench.notifications.getByRole('button', { name: 'Apply' }).click();
  await expect(workbench.activeTab).toHaveText('config.js');
  await expect(workbench.visibleText.first()).toContainText('process.env.HOST');
  await expect(report.text('The code has changed since')).toBeVisible();
});

test('a command runs in place, can be stopped, and leads to its report', async () => {
  const { workbench, report, sidebar } = editor;
  await ask('/overview');
  await expect(turns().last()).toContainText('Asking');
  await expect(workbench.statusBar).toContainText('Pollux: Asking');
  await workbench.screenshot('conversation-command-running');
  await workbench.statusBar.getByRole('button', { name: 'Cancel the Pollux analysis' }).last().click();
  await expect(turns().last()).toContainText('Overview: Cancelled');
  await expect(workbench.statusBar).not.toContainText('Pollux:');
  const stopped = await turns().count();
  await ask('/overview');
  await expect(turns().nth(stopped)).toContainText('Asking');
  await conversation().getByRole('button', { name: 'Stop' }).click();
  await expect(turns().last()).toContainText('Overview: Cancelled');
  await workbench.screenshot('conversation-command');
  await report.button('Open Full Report').last().click();
  await expect(workbench.activeTab).toContainText('Overview: shop');

  await workbench.tab('Security: shop').click({ button: 'middle' });
  await sidebar.open();
  await sidebar.reports.getByRole('treeitem', { name: /^Security/ }).click();
  await expect(turns().last()).toContainText('Overview: Cancelled');
});

test('the findings of a command become diagnostics', async () => {
  const { problems } = editor;
  gemini.setScript([answer('Reviewed.', [OPEN_ORDERS])]);
  await ask('/security @src/orders.js');
  await expect(turns().last()).toContainText('Security: Complete', { timeout: 90_000 });
  await problems.open();
  await problems.filter(OPEN_ORDERS.title);
  await expect(problems.row(OPEN_ORDERS.title)).toBeVisible();
});

test('/clear asks first, and under a finding deletes only what was asked there', async () => {
  const { workbench, report } = editor;
  const before = await turns().count();
  await ask('/clear');
  await expect(workbench.dialog).toContainText(`This deletes ${before} turns`);
  await workbench.press('Cancel');
  await expect(turns()).toHaveCount(before);

  const under = report.card(/GitHub token/).getByRole('textbox');
  await under.fill('/clear');
  await under.press('Enter');
  await expect(workbench.dialog).toContainText('This deletes 1 turn');
  await workbench.screenshot('conversation-clear');
  await workbench.press('Delete');
  await expect(turns()).toHaveCount(before - 1);
  await expect(conversation()).not.toContainText('Move the host');
});
