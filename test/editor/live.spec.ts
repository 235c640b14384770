// The core journey against Google. A real model's words vary, so this asserts only what must hold.
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { geminiEnv, removeGeminiEnv } from '../support/gemini-env';
import { checkAfterTest } from './after-each';
import { writeFiles } from './code-server';
import { type Editor, launchEditor } from './launch-editor';
import { SHOP_FILES } from './shop-project';

const MODEL_TIME = { timeout: 360_000 };

let env: ReturnType<typeof geminiEnv>;
let editor: Editor;

test.beforeAll(async () => {
  env = geminiEnv('', { signedIn: false, env: { GEMINI_API_KEY: process.env.GEMINI_API_KEY ?? '' } });
  editor = await launchEditor({ env });
  await editor.workbench.open({ folder: writeFiles(join(env.HOME, 'shop'), SHOP_FILES) });
});

test.afterEach(() => checkAfterTest(editor));

test.afterAll(async () => {
  await editor?.close();
  removeGeminiEnv(env);
});

test('Gemini confirms the SQL injection, which is a diagnostic', async () => {
  test.setTimeout(900_000);
  const { workbench, report, problems } = editor;
  await workbench.run('Pollux: Check Setup');
  await workbench.press('Run Live Check');
  await expect(workbench.dialog).toContainText('the model answered', MODEL_TIME);
  await workbench.press('Close');

  await workbench.run('Pollux: Scan Security');
  await workbench.press('Send');
  await expect(report.button('Run Again')).toBeVisible(MODEL_TIME);
  await expect(report.outcome).toContainText(/Complete.*seen by the model/s);
  await expect(report.card('SQL injection').getByText('confirmed', { exact: true })).toBeVisible();
  await report.cards
    .getByRole('link', { name: /^src\/orders\.js:/ })
    .first()
    .click();
  await expect(workbench.activeTab).toContainText('orders.js');
  await problems.open();
  await expect(problems.row('CWE-89').first()).toBeVisible();
  await workbench.screenshot('live');
});
