import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { promptOf } from '../../support/gemini-stand-in';
import { writeFiles } from '../code-server';
import { editor, gemini, root } from '../shared-editor';

export const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: root });
const wasSent = (text: string) => () => gemini.requests.some((request) => promptOf(request).includes(text));

export function automaticRuns() {
  test('before consent nothing runs by itself, and the prompt can be read', async () => {
    const { workbench } = editor;
    await workbench.run('Pollux: Show Log');
    await expect(workbench.page.locator('.panel .view-lines')).toContainText(/No.automatic.run.of.security/);
    await workbench.page.keyboard.press('Control+J');

    await workbench.run('Pollux: Show Prompt…');
    await workbench.pick('Scan Security');
    await expect(workbench.visibleText).toContainText(/Nothing.was.sent.*#.Role/s);
    await workbench.screenshot('show-prompt');
    expect(gemini.requests).toEqual([]);
  });

  test('after consent a save, a new branch and a new window each start a scan', async () => {
    const { workbench, report } = editor;
    await workbench.run('Pollux: Scan Security');
    await workbench.press(/^Send/);
    await expect(report.outcome).toContainText('Complete');
    expect(wasSent('Prices are in cents.')()).toBe(true);

    await workbench.openFile('src/price.js');
    await workbench.goTo(2);
    await workbench.page.keyboard.type('// saved');
    await workbench.page.keyboard.press('Control+S');
    await expect.poll(wasSent('// saved')).toBe(true);

    writeFiles(root, { 'src/branch.js': 'export const onBranch = 2;\n' });
    git('switch', '--quiet', '--create', 'other');
    await expect.poll(wasSent('onBranch')).toBe(true);

    writeFiles(root, { 'src/later.js': 'export const onOpening = 3;\n' });
    await workbench.reload();
    await expect.poll(wasSent('onOpening')).toBe(true);
    await expect.poll(() => editor.log().match(/security of hats: complete/g)).toHaveLength(4);
  });
}
