// Coverage that Node's own test runner measured, in the report and in the gutter. Each test goes on from the one before.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { editor, env, root, useProject } from '../shared-editor';

const FILES = {
  '.gitignore': 'coverage/\n',
  'package.json': JSON.stringify({ name: 'till', type: 'module', scripts: { test: 'node --test' } }),
  'src/price.js': `export function price(amount, isMember) {
  return isMember ? amount * 0.9 : amount;
}

export function refund(amount, paid) {
  if (amount > paid) {
    throw new RangeError('More than was paid');
  }
  return paid - amount;
}
`,
  'src/tax.js': 'export function tax(amount) {\n  return amount * 0.2;\n}\n',
  'test/till.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { price } from '../src/price.js';
import { tax } from '../src/tax.js';

test('members pay less', () => assert.equal(price(10, true), 9));
test('tax is a fifth', () => assert.equal(tax(10), 2));
`,
};

const marks = (kind: 'hit' | 'miss') =>
  editor.workbench.page.locator(`.coverage-deco-gutter.coverage-deco-${kind}`);
const markedLines = (kind: 'hit' | 'miss') => async () =>
  (await marks(kind).allInnerTexts()).map(Number).sort((a, b) => a - b);
const row = (name: string) => editor.report.frame.getByRole('treeitem', { name });
const explorerRow = (name: string) =>
  editor.workbench.page.locator('.explorer-item', { hasText: name }).locator('..');
const testingIcon = () =>
  editor.workbench.page.locator('.part.activitybar').getByRole('tab', { name: 'Testing' });

export function coverage() {
  useProject(FILES);

  test('without a report nothing is measured, and the editor’s testing views are left alone', async () => {
    const { workbench, report } = editor;
    await workbench.run('Pollux: Show Test Coverage');
    await expect(report.outcome).toContainText('Complete');
    await expect(report.text('Not measured')).toBeVisible();
    await expect(report.body).not.toContainText(/%|Check Setup/);
    await expect(testingIcon()).toBeHidden();
  });

  test('an lcov file gives the tree and the gutter marks', async () => {
    const { workbench, report } = editor;
    mkdirSync(join(root, 'coverage'));
    const lcov = ['--test-reporter=lcov', '--test-reporter-destination=coverage/lcov.info'];
    execFileSync(process.execPath, ['--test', '--experimental-test-coverage', ...lcov], { cwd: root, env });
    await report.button('Run Again').click();
    await expect(row('tax.js, lines 100.0%')).toBeVisible();
    await row('price.js, lines 50.0% below the threshold').click();
    await expect(workbench.activeTab).toContainText('price.js');
    await expect.poll(markedLines('miss')).toEqual(expect.arrayContaining([6, 7, 8, 9, 10]));
    await expect.poll(markedLines('hit')).toEqual([1, 2, 3, 4, 5]);
    await expect(testingIcon()).toBeVisible();
    await workbench.screenshot('coverage');
    expect(await report.accessibilityViolations()).toEqual([]);
  });

  test('a past report is shown again on request, and only an edited file loses its marks', async () => {
    const { workbench, report } = editor;
    await workbench.reload();
    await report.button('Show in Gutter').click();
    await expect(marks('miss').first()).toBeVisible();

    await workbench.tab('price.js').click();
    await workbench.goTo(1);
    await workbench.page.keyboard.insertText('\n\n');
    await expect(marks('miss')).toHaveCount(0);
    await workbench.page.keyboard.press('Control+s');
    await row('tax.js').click();
    await expect.poll(markedLines('hit')).toEqual([1, 2, 3]);

    await report.button('Show in Gutter').click();
    await expect(workbench.statusBar).toContainText('not of 1 changed file');
    await expect.poll(markedLines('hit')).toEqual([1, 2, 3]);
    await report.button('Run Again').click();
    await row('price.js, stale').click();
    await expect(workbench.activeTab).toContainText('price.js');
    await expect(marks('hit').or(marks('miss'))).toHaveCount(0);
    await expect(report.frame.getByText('changed after coverage was measured')).toHaveCount(1);
    await expect(explorerRow('src').locator('.test-coverage-bars')).toHaveText(/^\d\d%/);
    await workbench.screenshot('coverage-stale');
  });
}
