import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { REPOSITORY } from '../code-server';
import { editor, env, root } from '../shared-editor';

export const SAMPLE = /```js\n(.*?)```/s.exec(
  readFileSync(join(REPOSITORY, 'media/walkthrough/scan.md'), 'utf8'),
)![1]!;

export function firstSteps() {
  test('the walkthrough leads to a first finding with no account', async () => {
    const { workbench, report } = editor;
    const step = (id: string) =>
      workbench.page.locator(`.getting-started-step[data-step-id$="#pollux.${id}"]`);
    const isDone = (id: string) => expect(step(id).locator('.codicon.complete')).toBeAttached();
    const take = async (id: string, action: string) => {
      if ((await step(id).getAttribute('aria-expanded')) !== 'true') {
        await step(id).locator('.step-title').click();
      }
      await step(id).getByRole('button', { name: action, exact: true }).click();
      await isDone(id);
    };
    await workbench.run('Welcome: Open Walkthrough...');
    await workbench.quickStatus.fill('Pollux');
    await workbench.pick('Get Started with Pollux');
    await expect(step('scan')).toBeVisible();
    await expect(step('folder')).toBeHidden();
    const page = workbench.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    await expect(page.getByRole('heading', { name: 'Read the report' })).toBeVisible();
    await workbench.screenshot('walkthrough');

    await take('scan', 'Scan Security');
    // Until the scan has ended, its report moves the steps and its findings replace the rows.
    await expect(report.outcome).toContainText('No model took part');
    await take('finding', 'Show Findings');
    await workbench.page.getByRole('treeitem', { name: /command injection/i }).click();
    await expect(workbench.cursor).toContainText('Ln 5');
    await workbench.tab('Security: first').click();
    await expect(report.outcome).toBeVisible();
  });

  test('the report is exported in each format', async () => {
    const { workbench, report } = editor;
    const marks = {
      HTML: 'data:font/ttf;base64,',
      Markdown: '# Security',
      JSON: '"formatVersion"',
      SARIF: '"runs"',
    };
    for (const [format, mark] of Object.entries(marks)) {
      const file = join(root, `exported.${format === 'Markdown' ? 'md' : format.toLowerCase()}`);
      await (format === 'HTML'
        ? report.button('Export Report').click()
        : workbench.run('Pollux: Export Report'));
      await workbench.pick(format);
      await workbench.chooseFile(`Export ${format}`, file);
      await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8').includes(mark)).toBe(true);
    }
  });

  test('no model is a choice too', async () => {
    const { workbench } = editor;
    await workbench.run('Pollux: Choose Model');
    await workbench.pick('No model');
    await expect(workbench.notifications).toContainText('now uses no model');
    const settings = ['User', 'Machine'].map((scope) =>
      readFileSync(join(env.HOME, 'code-server', 'data', scope, 'settings.json'), 'utf8'),
    );
    expect(settings.join()).toMatch(/"pollux.runtime": ?"none"/);
  });
}
