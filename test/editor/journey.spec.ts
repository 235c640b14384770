// The packaged extension in a real editor, with the real Gemini CLI. Each test goes on from the one before.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { promptOf } from '../support/gemini-stand-in';
import { editorIsOlderThan } from './launch-editor';
import { THEMES } from './pages/workbench';
import { editor, gemini, root, useEditor } from './shared-editor';
import {
  answer,
  EXCLUDED_TEXT,
  IGNORED_TEXT,
  INVENTED,
  OPEN_ORDERS,
  SECURITY_ANSWER,
  SHOP_FILES,
  TOKEN,
  WEAK_HASH,
} from './shop-project';

const UNSAVED = '// typed and never saved';

let letModelAnswer: () => void;

const allowed = new Promise<void>((resolve) => {
  letModelAnswer = resolve;
});

useEditor({
  project: { name: 'shop', files: SHOP_FILES },
  hasGeminiCli: true,
  model: () => allowed.then(() => SECURITY_ANSWER),
});

test('the sidebar has an overview without a model, and says what to do next', async () => {
  const { workbench, sidebar } = editor;
  await sidebar.open();
  await expect(sidebar.overview.getByText('JavaScript').first()).toBeVisible();
  await expect(sidebar.findings.getByRole('button', { name: 'Scan Security' }).last()).toBeVisible();
  await expect(sidebar.reports).toContainText('No reports yet');
  await workbench.screenshot('first-use');
  expect(gemini.requests).toEqual([]);
});

test('the extension has started cleanly, and says so if the editor is too old for its MCP server', async () => {
  const { log } = editor;
  await expect.poll(log).toContain('overview of shop');
  expect(log().includes('takes no MCP servers')).toBe(await editorIsOlderThan('1.101.0'));
  expect(log()).not.toMatch(/\[(error|warning)\]/);
});

test('a scan shows local results, and sends nothing before consent', async () => {
  const { workbench, report } = editor;
  await workbench.openFile('private.js');
  await workbench.openFile('src/orders.js');
  await workbench.goTo(10);
  await workbench.page.keyboard.type(UNSAVED);
  await workbench.run('Pollux: Scan Security');

  await expect(workbench.dialog).toContainText('Send code from “shop” to a model?');
  await expect(workbench.dialog).toContainText(/Sent: \d+ files in \d+ tasks?, .* about [\d,]+ tokens/);
  await expect(workbench.dialog).toContainText('Masked: 1 detected secret');
  await expect(report.cards).toContainText(['src/config.js:3']);
  await workbench.screenshot('consent');

  // A stray Enter shows the files, and sends nothing.
  await workbench.page.keyboard.press('Enter');
  await expect(workbench.quickInput).toContainText('src/orders.js');
  await expect(workbench.quickInput).toContainText(/drafts\/\s*Matches an exclude setting/);
  await expect(workbench.quickInput).toContainText(/private\.js\s*Listed in an ignore file/);
  await workbench.page.keyboard.press('Escape');
  await workbench.press('Keep Local');
  await expect(report.outcome).toContainText('No model took part');
  expect(gemini.requests).toEqual([]);
});

test('after consent the request holds unsaved text and editor context, and nothing private', async () => {
  const { workbench, report } = editor;
  await report.button('Run Again').click();
  await workbench.press('Send');
  await expect.poll(() => gemini.requests.length).toBeGreaterThan(0);

  const prompt = promptOf(gemini.requests[0]!);
  expect(prompt).toContain(UNSAVED);
  expect(prompt).toMatch(/active file.*src\/orders\.js/i);
  for (const text of [TOKEN, IGNORED_TEXT, EXCLUDED_TEXT]) {
    expect(gemini.requests[0]!.raw).not.toContain(text);
  }
  expect(prompt).not.toMatch(/^.*open.*private\.js/im);
  await expect(
    workbench.statusBar.getByLabel(/Pollux:.*1 running, 0 queued.*Requests left/s).first(),
  ).toBeVisible();
  await expect(report.button('Cancel')).toBeVisible();
  await workbench.screenshot('running');

  await workbench.run('Pollux: Scan Security');
  await expect(workbench.activeTab).toContainText('Security: shop');
  await expect(workbench.tab('Security: shop')).toHaveCount(1);
});

test('model findings land on their code, though it was edited during the run', async () => {
  const { workbench, report, problems } = editor;
  await workbench.tab('orders.js').click();
  await workbench.goTo(1);
  await workbench.page.keyboard.press('Enter');
  letModelAnswer();

  await expect(report.outcome).toContainText('Complete');
  await expect(report.card(OPEN_ORDERS.title)).toContainText('quote checked');
  await expect(report.card(INVENTED.title)).toHaveCount(0);
  await expect(report.text('The code has changed since')).toBeVisible();
  await problems.open();
  await expect(problems.row(OPEN_ORDERS.title)).toContainText('[Ln 6, Col 23]');
  await expect(problems.row(OPEN_ORDERS.title).locator('a', { hasText: 'CWE-639' })).toHaveAttribute(
    'href',
    'https://cwe.mitre.org/data/definitions/639.html',
  );

  await workbench.tab('orders.js').click();
  await workbench.page.keyboard.press('Control+z');
  await expect(problems.row(OPEN_ORDERS.title)).toContainText('[Ln 5, Col 23]');
  await expect(report.text('The code has changed since')).toBeHidden();
});

test('a location opens the editor at its range, and model text stays text', async () => {
  const { workbench, report } = editor;
  const card = report.card(WEAK_HASH.title);
  await card.getByRole('button', { name: WEAK_HASH.title }).click();
  await expect(card).toContainText('<img src=');
  await expect(report.frame.locator('img, a[href^="command:"]')).toHaveCount(0);

  await card.getByRole('link', { name: 'src/passwords.js:4' }).click();
  await expect(workbench.activeTab).toContainText('passwords.js');
  await expect(workbench.cursor).toContainText(`Ln 4, Col 30 (${WEAK_HASH.snippet.length} selected)`);
});

test('a diagnostic goes stale with its code, is fresh after undo, and leads back to its card', async () => {
  const { workbench, report, problems } = editor;
  await workbench.goTo(4, 23);
  await workbench.page.keyboard.type('x');
  await expect(problems.row(WEAK_HASH.title)).toContainText('Stale');
  await expect(report.card(WEAK_HASH.title)).toContainText('stale');
  await expect(problems.row(OPEN_ORDERS.title)).not.toContainText('Stale');
  await workbench.screenshot('stale');

  await workbench.page.keyboard.press('Control+z');
  await expect(problems.row(WEAK_HASH.title)).not.toContainText('Stale');

  await report.frame.getByRole('searchbox', { name: 'Search findings' }).fill('salt');
  await expect(report.card(OPEN_ORDERS.title)).toHaveCount(0);
  await workbench.tab('orders.js').click();
  await workbench.goTo(5, 25);
  await workbench.quickFix(`Show in Pollux report: ${OPEN_ORDERS.title}`);
  await expect(report.card(OPEN_ORDERS.title)).toBeFocused();
  await report.frame.getByRole('searchbox', { name: 'Search findings' }).clear();
});

test('diagnostics follow a change and a rename made by another program', async () => {
  const { workbench, problems } = editor;
  const file = join(root, 'src', 'passwords.js');
  const original = readFileSync(file, 'utf8');
  await workbench.tab('passwords.js').click({ button: 'middle' });
  writeFileSync(file, `// One.\n// Two.\n${original}`);
  await expect(problems.row(WEAK_HASH.title)).toContainText('[Ln 6, Col 3]');
  writeFileSync(file, original);
  await expect(problems.row(WEAK_HASH.title)).toContainText('[Ln 4, Col 3]');

  renameSync(file, join(root, 'src', 'hashing.js'));
  await expect(problems.row('hashing.js')).toBeVisible();
  await expect(problems.row('passwords.js')).toHaveCount(0);
  renameSync(join(root, 'src', 'hashing.js'), file);
  await expect(problems.row('passwords.js')).toBeVisible();
});

test('a second run makes no request, though the cursor has moved', async () => {
  const { workbench, report, sidebar, problems } = editor;
  const before = gemini.requests.length;
  await workbench.tab('orders.js').click();
  await workbench.goTo(2, 5);
  await workbench.run('Pollux: Scan Security');
  await expect(sidebar.reports.getByRole('treeitem')).toHaveCount(3);
  await expect(report.outcome).toContainText('seen by the model');
  await expect(problems.row(OPEN_ORDERS.title)).toHaveCount(1);
  expect(gemini.requests).toHaveLength(before);
});

test('the report and the sidebar are accessible in three themes', async () => {
  const { workbench, report, sidebar } = editor;
  await expect(sidebar.findings.getByRole('treeitem', { name: OPEN_ORDERS.title })).toBeVisible();
  for (const [theme, { name, kind }] of Object.entries(THEMES)) {
    await workbench.setTheme(name);
    await expect(report.body).toHaveAttribute('data-vscode-theme-kind', kind);
    await expect(sidebar.overview.locator('body')).toHaveAttribute('data-vscode-theme-kind', kind);
    await workbench.screenshot(`security-${theme}`);
    expect.soft(await report.accessibilityViolations(), theme).toEqual([]);
    expect.soft(await sidebar.accessibilityViolations(), theme).toEqual([]);
  }
});

test('the report and the diagnostics survive hiding and a reload, in a renamed and edited file too', async () => {
  const { workbench, report, problems } = editor;
  await workbench.tab('Security: shop').click();
  await workbench.openFile('src/config.js');
  await expect(report.outcome).toBeHidden();
  await workbench.goTo(3, 20);
  await workbench.quickFix('Show in Pollux report');
  await expect(report.card(/GitHub token/)).toBeFocused();
  await expect(report.card(OPEN_ORDERS.title)).toBeVisible();

  await workbench.run('File: Save All Files');
  await expect(workbench.tab('orders.js')).not.toHaveClass(/dirty/);
  const [file, renamed] = [join(root, 'src', 'passwords.js'), join(root, 'src', 'hashing.js')];
  renameSync(file, renamed);
  await expect(problems.row('hashing.js')).toBeVisible();
  writeFileSync(renamed, `// One.\n${SHOP_FILES['src/passwords.js']}`);
  await workbench.reload();
  await expect(report.card(OPEN_ORDERS.title)).toBeVisible();
  await problems.open();
  await expect(problems.row(OPEN_ORDERS.title)).toContainText('[Ln 5, Col 23]');
  await expect(problems.row(WEAK_HASH.title)).toContainText('[Ln 5, Col 3]');
  await expect(problems.row('Stale')).toHaveCount(0);
  rmSync(renamed);
  writeFileSync(file, SHOP_FILES['src/passwords.js']);
  await expect(problems.row(WEAK_HASH.title)).toContainText('[Ln 4, Col 3]');
});

test('a cancelled run keeps the earlier model findings', async () => {
  const { workbench, report, problems } = editor;
  const before = gemini.requests.length;
  gemini.setScript([{ hang: true }]);
  await workbench.run('Pollux: Analyse with a Focus…');
  await workbench.pick('Scan Security');
  await workbench.answer('most attention', 'Who may read an order');
  await expect.poll(() => gemini.requests.length).toBeGreaterThan(before);
  expect(promptOf(gemini.requests[before]!)).toContain('Who may read an order');

  await workbench.statusBar.getByRole('button', { name: 'Cancel the Pollux analysis' }).last().click();
  await expect(report.outcome).toContainText('Cancelled');
  await expect(workbench.statusBar).not.toContainText('Pollux:');
  await expect(problems.row(OPEN_ORDERS.title)).toHaveCount(1);
});

test('a scan of one file, from the explorer, replaces only that file’s findings', async () => {
  const { workbench, report, problems } = editor;
  gemini.setScript([answer('Nothing to report here.', [])]);
  await workbench.tab('orders.js').click();
  await workbench.run('File: Reveal Active File in Explorer View');
  await workbench.page.locator('.explorer-folders-view').getByText('passwords.js').click({ button: 'right' });
  await workbench.chooseFromPolluxMenu('Scan Security in File');
  await expect(report.text('Nothing to report here.')).toBeVisible();
  await expect(problems.row(WEAK_HASH.title)).toHaveCount(0);
  await expect(problems.row(OPEN_ORDERS.title)).toHaveCount(1);
});

test('a question about a selection is answered with evidence that is no diagnostic', async () => {
  const { workbench, report, problems } = editor;
  const evidence = { ...OPEN_ORDERS, severity: 'info', cwe: undefined, title: 'The order is loaded here' };
  gemini.setScript([answer('From the `orders` table, by its id.', [evidence])]);
  await workbench.tab('orders.js').click();
  await workbench.goTo(5);
  await workbench.page.keyboard.press('Shift+End');
  await workbench.page.keyboard.press('Shift+F10');
  await workbench.chooseFromPolluxMenu('Ask About Selection');
  await workbench.answer('Ask about src/orders.js', 'Where does an order come from?');

  await expect(report.card(evidence.title)).toContainText('src/orders.js:5');
  await expect(report.outcome).toContainText('Complete');
  expect(promptOf(gemini.requests.at(-1)!)).toContain('Where does an order come from?');
  await expect(problems.row(evidence.title)).toHaveCount(0);
  await workbench.screenshot('ask');
});

test('the model’s overview reaches the sidebar, and past reports open again', async () => {
  const { workbench, report, sidebar } = editor;
  const component = {
    name: 'Order routes',
    description: 'Serves orders over HTTP.',
    files: ['src/orders.js'],
  };
  gemini.setScript([answer('A small shop that serves orders.', [], { components: [component] })]);
  await sidebar.open();
  await sidebar.overview.getByRole('button', { name: 'Full Overview' }).click();
  await expect(workbench.tab('Overview: shop')).toBeVisible();
  await sidebar.overview.getByRole('button', { name: /Components/ }).click();
  await expect(sidebar.overview.getByText(component.description)).toBeVisible();
  await expect(report.text('A small shop that serves orders.')).toBeVisible();
  await workbench.screenshot('overview');

  await sidebar.reports.getByRole('treeitem', { name: 'Where does an order come from?' }).click();
  await expect(workbench.activeTab).toContainText('Answer:');
  await sidebar.findings.getByRole('treeitem', { name: OPEN_ORDERS.title }).click();
  await expect(workbench.activeTab).toContainText('orders.js');
  await expect(workbench.cursor).toContainText(`(${OPEN_ORDERS.snippet.length} selected)`);
});

test('Check Setup tells a bad key, and uses the key in secret storage', async () => {
  const { workbench } = editor;
  gemini.setScript([{ fail: 'bad-key' }]);
  await workbench.run('Pollux: Check Setup');
  await expect(workbench.dialog).toContainText('Gemini CLI is ready');
  await workbench.press('Run Live Check');
  await expect(workbench.dialog).toContainText('Gemini CLI is not ready');
  await expect(workbench.dialog.getByRole('button', { name: 'Open Help' })).toBeVisible();
  await workbench.screenshot('check-setup');

  gemini.setScript([{ text: 'OK' }]);
  await workbench.press('Set API Key');
  await workbench.answer('Gemini API Key', 'made-up-stored-key');
  await expect(workbench.notifications).toContainText('The API key is stored');
  await workbench.run('Pollux: Check Setup');
  await workbench.press('Run Live Check');
  await expect(workbench.dialog).toContainText('the model answered');
  await workbench.press('Close');
  expect(gemini.requests.at(-1)?.apiKey).toBe('made-up-stored-key');
});

test('findings, cache and consent can be cleared, and no secret was sent or logged', async () => {
  const { workbench, problems } = editor;
  await workbench.run('Pollux: Clear Findings');
  await expect(problems.row(OPEN_ORDERS.title)).toHaveCount(0);
  await workbench.run('Pollux: Clear Cache');
  await expect(workbench.notifications).toContainText(/removed [1-9]\d* cached answers/);
  await workbench.run('Pollux: Forget Consent to Send Code');
  await expect(workbench.notifications).toContainText('will ask again');
  await workbench.run('Pollux: Scan Security');
  await workbench.press('Keep Local');

  expect(editor.log()).toContain('Gemini CLI is ready');
  expect(editor.log()).not.toContain('made-up-stored-key');
  expect(editor.log() + gemini.requests.map(({ raw }) => raw).join('')).not.toContain(TOKEN);
});
