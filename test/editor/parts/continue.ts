// A scan that outgrows its budget, from the preview to the bill.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { answer } from '../../support/answers';
import { REPOSITORY } from '../code-server';
import { editor, env, gemini, root, useProject } from '../shared-editor';

const SOURCE = `add(1, 2); // ${'word '.repeat(40)}\n`.repeat(100);

export function continuing() {
  useProject({ 'a.js': SOURCE, 'b.js': SOURCE }, [{ text: answer() }]);

  test('Continue finishes a reopened report and keeps its conversation, and Show Usage stays current', async () => {
    const { workbench, report, sidebar } = editor;
    await workbench.run('Pollux: Scan Security');
    await expect(workbench.dialog).toContainText('Over the budget: 1 file in 1 task', { timeout: 60_000 });
    await workbench.screenshot('continue-preview');
    await workbench.press(/^Send/);
    await expect(report.outcome).toContainText('1 file did not fit the budget', { timeout: 60_000 });
    await workbench.screenshot('continue-partial');

    const turns = report.frame.locator('.turn');
    await report.frame.getByRole('textbox', { name: 'Ask a follow-up' }).fill('/help');
    await report.button('Send').click();
    await expect(turns).toContainText('/compress');

    await workbench.tab('Security: hats').click({ button: 'middle' });
    await sidebar.open();
    await sidebar.reports.getByRole('treeitem', { name: /^Security.*partial/i }).click();
    await report.outcome.getByRole('button', { name: 'Continue' }).click();
    await expect(report.outcome).toContainText('2 seen by the model', { timeout: 60_000 });
    expect(gemini.requests).toHaveLength(2);
    await expect(turns).toContainText('/compress');

    await workbench.run('Pollux: Show Usage');
    await expect(report.frame.getByRole('table')).toContainText(/Complete.*Partial/s);

    const ask = [
      join(REPOSITORY, 'dist', 'cli.js'),
      'ask',
      'What is added?',
      '--runtime=gemini-api',
      '--no-stdin',
    ];
    await promisify(execFile)(process.execPath, ask, { cwd: root, env });
    await expect(report.frame.getByRole('table')).toContainText(/Answer.*Complete.*Partial/s);
    await workbench.screenshot('continue-usage');
  });
}
