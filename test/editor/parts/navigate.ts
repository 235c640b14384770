import { expect, test } from '@playwright/test';
import { promptOf } from '../../support/gemini-stand-in';
import { writeFiles } from '../code-server';
import {
  ARCHITECTURE_ANSWER,
  LAYERED_FILES,
  REASON,
  ROLE,
  ROUTE_FILES,
  SEARCH_ANSWER,
} from '../layered-project';
import { editor, gemini, root, useProject } from '../shared-editor';
import { answer } from '../shop-project';

const map = () => editor.report.frame.getByRole('group', { name: 'Architecture map' });
const edge = (from: string, to: string) =>
  map().getByRole('button', { name: new RegExp(`^${from}\\S* imports ${to}`) });

export function navigate() {
  useProject(LAYERED_FILES);

  test('dependents are previewed, Escape restores the editor, and Enter goes to the import', async () => {
    const { workbench } = editor;
    await workbench.openFile('core/throttle.js');
    await workbench.goTo(3, 17);
    await workbench.run('Pollux: What Depends on This?');
    await expect(workbench.quickRows).toContainText(['core/login.js:2', 'data/users.js:1']);
    await expect(workbench.quickRows.first()).toContainText("import { mayTry } from './throttle.js';");
    await expect(workbench.activeTab).toContainText('login.js');
    await workbench.page.keyboard.press('ArrowDown');
    await expect(workbench.activeTab).toContainText('users.js');
    await workbench.screenshot('dependents');
    await workbench.page.keyboard.press('Escape');
    await expect(workbench.tab('.js')).toHaveText(['throttle.js']);
    await expect(workbench.cursor).toContainText('Ln 3, Col 17');

    await workbench.run('Pollux: What Depends on This?');
    await expect(workbench.quickRows).toHaveCount(2);
    await workbench.page.keyboard.press('Enter');
    await expect(workbench.activeTab).toContainText('login.js');
    await expect(workbench.cursor).toContainText('Ln 2, Col 1');
  });

  test('no dependents is told apart from a language that is not parsed', async () => {
    const { workbench } = editor;
    await workbench.page.locator('.explorer-folders-view').getByText('web').click({ button: 'right' });
    await workbench.chooseFromPolluxMenu('What Depends on This?');
    await expect(workbench.notifications).toContainText('No other file imports web.');
    await workbench.openFile('tools/export.lua');
    await workbench.run('Pollux: What Depends on This?');
    await expect(workbench.notifications).toContainText('does not parse the Lua');
    await workbench.run('Notifications: Clear All Notifications');
    expect(gemini.requests).toEqual([]);
  });

  test('a search outlives the consent question, and lists local matches before the model’s', async () => {
    const { workbench, report } = editor;
    let letModelAnswer = () => {};
    const allowed = new Promise<void>((resolve) => {
      letModelAnswer = resolve;
    });
    gemini.setScript(() => allowed.then(() => SEARCH_ANSWER));
    await workbench.run('Pollux: Search the Code');
    await workbench.answer('Search notes', 'where do we limit the login?');
    await workbench.press('Show Files');
    await expect(workbench.quickInput).toContainText('What would be sent');
    await workbench.page.keyboard.press('Escape');
    await workbench.press('Send');

    await expect(workbench.quickStatus).toHaveAttribute('placeholder', /^Matches so far/);
    await expect(workbench.quickRows.first()).toContainText(/login/i);
    letModelAnswer();
    await expect(workbench.quickStatus).toHaveAttribute('placeholder', /ranked by the model/);
    await expect(workbench.quickRows.first()).toContainText('core/throttle.js:5');
    await expect(workbench.quickRows.first()).toContainText(REASON);
    await expect(workbench.activeTab).toContainText('throttle.js');
    await workbench.screenshot('search-pick');

    const requests = gemini.requests.length;
    await workbench.quickInput.getByRole('button', { name: 'Open as Report' }).click();
    await expect(report.cards.first().getByRole('link', { name: 'core/throttle.js:5' })).toBeVisible();
    await expect(workbench.tab('export.lua')).toHaveClass(/\bactive\b/);
    await workbench.screenshot('search-report');
    expect(gemini.requests).toHaveLength(requests);
  });

  test('the map has the parsed edges and the model’s roles, but not its invented edge', async () => {
    const { workbench, report, problems } = editor;
    gemini.setScript([ARCHITECTURE_ANSWER]);
    await workbench.run('Pollux: Show Architecture');
    await expect(report.text('the lowest reaches up')).toBeVisible();
    await expect(report.body).toContainText(ROLE);
    await expect(edge('web', 'core')).toHaveCount(1);
    await expect(edge('web', 'data')).toHaveCount(0);

    await problems.open();
    await expect(problems.row('Import cycle')).toHaveCount(1);
    await expect(problems.row('Layer "data" may not import "core"')).toContainText('[Ln 1, Col');
    await workbench.screenshot('architecture');
  });

  test('an edge leads to its import, and the map exports as Mermaid', async () => {
    const { workbench, report } = editor;
    await edge('core/?(login)?', 'data').press('Enter');
    await report.frame.getByRole('link', { name: 'core/login.js:3' }).first().click();
    await expect(workbench.activeTab).toContainText('login.js');
    await expect(workbench.cursor).toContainText('Ln 3,');
    await workbench.screenshot('architecture-edge');

    await workbench.goTo(1);
    await workbench.page.keyboard.press('Enter');
    await report.frame.getByRole('link', { name: 'core/login.js:3' }).first().click();
    await expect(workbench.cursor).toContainText('Ln 4,');
    await workbench.run('File: Revert File');
    // Changed by another program, while it was never open.
    writeFiles(root, { 'data/audit.js': `// One.\n// Two.\n${LAYERED_FILES['data/audit.js']}` });
    await report.frame.locator('.pair').getByRole('link', { name: 'data/audit.js:1' }).click();
    await expect(workbench.activeTab).toContainText('audit.js');
    await expect(workbench.cursor).toContainText('Ln 3,');

    await report.button('Export Mermaid').click();
    await expect(workbench.tab('flowchart')).toBeVisible();
    await expect(workbench.visibleText).toContainText(/flowchart\sTD.*-->/s);
    await workbench.run('View: Revert and Close Editor');
  });

  test('a file is explained, with the files that import it', async () => {
    const { workbench, report } = editor;
    gemini.setScript([answer('Counts the tries of each user.', [])]);
    await workbench.tab('throttle.js').click();
    await workbench.run('Pollux: Explain This File');
    await expect(workbench.tab('Explain: throttle.js')).toBeVisible();
    await expect(report.text('Counts the tries of each user.')).toBeVisible();
    await expect(report.frame.getByRole('link', { name: 'data/users.js:1' })).toBeVisible();
    expect(promptOf(gemini.requests.at(-1)!)).toContain('attempts.set(user');
    await workbench.screenshot('explain');
  });

  test('the sidebar’s treemap and the dependents follow a file that another program adds', async () => {
    const { workbench, sidebar } = editor;
    await sidebar.open();
    await expect(sidebar.overview.getByText(/^8 files/).first()).toBeVisible();
    writeFiles(root, { 'jobs/unlock.js': "import { mayTry } from '../core/throttle.js';\n\nmayTry('x');\n" });
    await expect(sidebar.overview.getByText(/^9 files/).first()).toBeVisible();
    await expect(sidebar.overview.getByRole('button', { name: /^jobs/ }).first()).toBeVisible();
    await workbench.screenshot('sidebar-treemap');

    await workbench.tab('throttle.js').first().click();
    await workbench.run('Pollux: What Depends on This?');
    await expect(workbench.quickRows).toContainText([
      'core/login.js:2',
      'data/users.js:1',
      'jobs/unlock.js:1',
    ]);
    await workbench.page.keyboard.press('Escape');
    await expect(workbench.activeTab).toContainText('throttle.js');
  });

  test('a lens says who can call a handler, and a URL and the report lead to the code', async () => {
    const { workbench, report } = editor;
    const { page } = workbench;
    const lenses = page.locator('.codelens-decoration');
    writeFiles(root, ROUTE_FILES);
    await workbench.run('View: Close All Editors');
    await workbench.run('Pollux: Go to Endpoint…');
    await expect(workbench.quickRows).toHaveCount(3);
    await workbench.quickStatus.fill('https://bank.example/api/bills/42?x=1');
    await expect(workbench.quickRows).toContainText([
      /GET \/api\/bills\/:id.*Signed in/,
      /DELETE.*Role: admin/,
    ]);
    await workbench.screenshot('endpoint-pick');
    await workbench.quickStatus.fill('GET /bills/42');
    await expect(workbench.quickRows).toHaveCount(1);
    await page.keyboard.press('Enter');
    // The preview is closed, and the file opened again with the focus.
    await expect(page.locator('.monaco-editor.focused[data-uri$="routes.js"]')).toBeVisible();
    await expect(workbench.cursor).toContainText('Ln 9,');
    await expect(lenses).toContainText([/Public.*health/, /Signed.in.*signedIn/, /Role:.admin/]);

    // A file that is opened again first gets copies of its lenses, which are only text.
    await lenses.getByRole('button', { name: /Role/ }).click();
    await expect(workbench.quickRows).toContainText([
      'Route',
      'Guard: signedIn',
      'Guard: admin',
      'Handler',
      'Deletes',
    ]);
    await workbench.screenshot('endpoint-steps');
    await page.keyboard.press('Escape');

    await workbench.goTo(9, "bills.get('/:id', ".length + 1);
    for (const _ of 'signedIn, ') {
      await page.keyboard.press('Delete');
    }
    await page.keyboard.press('Control+s');
    await expect(lenses.getByText(/Public.*GET.\/api\/bills/)).toBeVisible();

    await workbench.run('Pollux: Show Endpoints');
    await report.frame.getByRole('button', { name: /^DELETE/ }).click();
    await expect(report.frame.locator('.way')).toContainText('signedIn');
    await workbench.screenshot('endpoints');
    await report.frame.getByRole('link', { name: 'guards.js:6' }).click();
    await expect(workbench.activeTab).toContainText('guards.js');
    await expect(workbench.cursor).toContainText('Ln 6,');
  });
}
