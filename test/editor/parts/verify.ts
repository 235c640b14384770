import { expect, test } from '@playwright/test';
import { promptOf } from '../../support/gemini-stand-in';
import { BOAST, EXPIRY, RESET_FILES, SPEC_ANSWER, verdicts } from '../../support/reset-project';
import { editor, gemini, useProject } from '../shared-editor';

export function verify() {
  useProject(RESET_FILES, [{ text: SPEC_ANSWER }]);

  test('a selected list becomes a checklist, in which invented evidence proves nothing', async () => {
    const { workbench, report } = editor;
    await workbench.openFile('SPEC.md');
    // Just after the first task box.
    await workbench.goTo(3, 7);
    await workbench.page.keyboard.press('Control+Shift+End');
    await workbench.page.keyboard.press('Shift+F10');
    await workbench.chooseFromPolluxMenu('Verify Selected Requirements');
    await workbench.press(/^Send/);

    await expect(report.outcome).toContainText('Complete');
    await expect(report.cards).toContainText([
      /expire after an hour\s*Met.*src\/reset\.js:5/s,
      /only once\s*Not met.*Nothing marks a link as used/s,
      /rate-limited\s*Not proven.*its evidence failed the check/s,
    ]);
    await expect(report.text('Partly implemented.')).toBeVisible();
    await expect(report.body).not.toContainText(BOAST);
    expect(gemini.requests.map(promptOf)).toEqual([expect.stringContaining('1. Reset links expire')]);
    await expect(workbench.tab('Verification: Reset links expire')).toBeVisible();
    await workbench.screenshot('verify');

    await report.frame.getByRole('link', { name: 'src/reset.js:5' }).click();
    await expect(workbench.activeTab).toContainText('reset.js');
    await expect(workbench.cursor).toContainText('Ln 5');
  });

  test('a typed claim is verified from the palette', async () => {
    const { workbench, report } = editor;
    gemini.setScript([{ text: verdicts({ implemented: 'yes', confidence: 'high', evidence: [EXPIRY] }) }]);
    await workbench.run('Pollux: Verify Feature');
    await workbench.answer('Verify a feature of notes', 'Old links are refused');
    await expect(report.card('Old links are refused')).toContainText(/Met\s*90% confidence/);
  });
}
