import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { LESSONS, TAUGHT_FILES } from '../../support/taught-project';
import { editor, gemini, root, useProject } from '../shared-editor';

export function teach() {
  useProject(TAUGHT_FILES, LESSONS);

  test('proposed rules are written on approval, and then mark code as it is typed', async () => {
    const { workbench, report } = editor;
    await workbench.run('Pollux: Teach Pollux This Codebase');
    await workbench.press(/^Send/);
    await expect(report.outcome).toContainText('Complete', { timeout: 120_000 });
    await expect(report.card('acme-html.tidy')).toContainText(/Hides Cross-site scripting\s*src\/web\.js:6/);
    await expect(report.body).toContainText(/they add.*Command injection.*operand: "0\.command"/s);
    expect(existsSync(join(root, '.pollux'))).toBe(false);
    await report.text('First use').scrollIntoViewIfNeeded();
    await workbench.screenshot('teach');

    await report.button('Write Rules').click();
    await expect(workbench.activeTab).toContainText('taught-javascript.yml');
    await workbench.openFile('src/worker.js');
    const squiggles = workbench.page.locator('.editor-group-container.active .squiggly-error');
    await expect(squiggles).toHaveCount(1);
    await workbench.goTo(4);
    await workbench.page.keyboard.insertText('queue.shell({ command: job.id });\n');
    await expect(squiggles).toHaveCount(2);
    expect(gemini.requests).toHaveLength(2);
    await workbench.run('File: Revert File');
    await expect(workbench.activeTab).not.toHaveClass(/dirty/);
  });
}
