// A team's own analyses, from a bad file to a dismissed finding. Each test goes on from the one before.
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { QUESTION, TEAM_FILES, UNOWNED } from '../../support/team-project';
import { REPOSITORY } from '../code-server';
import { editor, root } from '../shared-editor';

const BAD = '---\ntitle: Logging\ntools:\n  - read_file\n  - run_shell\n---\nFind personal data in logs.\n';

export const TEAM_PROJECT = { ...TEAM_FILES, '.pollux/analyses/logging.md': BAD };

export function teamAnalyses() {
  test('a bad file is marked on its line until it is mended, and hides no good one', async () => {
    const { workbench, problems } = editor;
    await problems.open();
    await expect(problems.row('unknown tool "run_shell"')).toContainText('[Ln 5, Col 1]');
    await workbench.run('Pollux: Run Team Analysis…');
    await expect(workbench.quickInput).toContainText(/Request Guards.*Ownership.*logging\.md/s);
    await workbench.screenshot('team-picker');
    await workbench.quickRows.filter({ hasText: 'logging.md' }).click();
    await expect(workbench.cursor).toContainText('Ln 5, Col 1');
    await workbench.screenshot('team-bad-file');
    await workbench.goTo(5);
    await workbench.page.keyboard.press('Control+Shift+k');
    await expect(problems.row('unknown tool')).toHaveCount(0);
  });

  test('an analysis delegates, and its finding is a problem that can be dismissed', async () => {
    const { workbench, report, problems } = editor;
    await workbench.run('Pollux: Run Team Analysis…');
    await workbench.pick('Ownership');
    await workbench.press(/^Send/);
    await expect(report.outcome).toContainText('Complete', { timeout: 90_000 });
    await expect(workbench.tab('Ownership: notes')).toBeVisible();
    const delegated = report.frame.getByRole('group', { name: 'Request Guards' });
    await expect(delegated).toContainText(QUESTION);
    await expect(delegated.getByRole('link')).toHaveText(['middleware/session.js:2']);
    await expect(problems.row(UNOWNED.title)).toContainText('[Ln 2, Col 3]');
    await workbench.screenshot('team-report');
    await delegated.scrollIntoViewIfNeeded();
    await workbench.screenshot('team-delegation');

    await report.card(UNOWNED.title).getByRole('button', { name: 'Dismiss' }).click();
    await workbench.answer('The reason is kept', 'Notes are public');
    await expect(problems.row(UNOWNED.title)).toHaveCount(0);
  });

  test('another analysis gets a tab of its own, and one that is gone leaves its report in place', async () => {
    const { workbench, report } = editor;
    await workbench.run('Pollux: Run Team Analysis…');
    await workbench.pick('Logging');
    await expect(workbench.tab('Logging: notes')).toBeVisible();
    await expect(report.button('Run Again')).toBeVisible({ timeout: 90_000 });
    await expect(workbench.tab('Ownership: notes')).toBeVisible();

    await workbench.tab('Ownership: notes').click();
    await expect(report.frame.getByRole('heading', { level: 1 })).toContainText('Ownership');
    renameSync(join(root, '.pollux/analyses/ownership.md'), join(root, 'ownership.md'));
    await report.button('Run Again').click();
    await expect(workbench.notifications).toContainText('ownership');
    await expect(report.outcome).toContainText('Complete');
    await workbench.screenshot('team-deleted');
    renameSync(join(root, 'ownership.md'), join(root, '.pollux/analyses/ownership.md'));
  });

  test('New Analysis copies an example that ships, and refuses a name that is taken', async () => {
    const { workbench } = editor;
    await workbench.run('Pollux: New Team Analysis');
    await workbench.pick('Swallowed Errors');
    await workbench.answer('New Analysis', 'ownership');
    await workbench.answer('exists already', 'errors');
    await expect(workbench.activeTab).toContainText('errors.md');
    expect(readFileSync(join(root, '.pollux/analyses/errors.md'), 'utf8')).toBe(
      readFileSync(join(REPOSITORY, 'examples/analyses/swallowed-errors.md'), 'utf8'),
    );

    await workbench.run('Pollux: Analyse with a Focus…');
    await expect(workbench.quickInput).toContainText('Scan Security');
    await workbench.page.keyboard.type('Swallowed');
    await workbench.pick('Swallowed Errors');
    await expect(workbench.quickInput).toContainText('pay most attention');
    await workbench.page.keyboard.press('Escape');
    await workbench.run('File: Save All Files');
    await expect(workbench.tab('logging.md')).not.toHaveClass(/dirty/);
  });
}
