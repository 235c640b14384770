import { expect, test } from '@playwright/test';
import type { Editor } from './launch-editor';

/** Any violation of a view's content security policy fails the test. A failure leaves evidence behind. */
export async function checkAfterTest({ workbench, log }: Editor) {
  const info = test.info();
  if (info.status !== info.expectedStatus) {
    await workbench.page.screenshot({ path: info.outputPath('failure.png') });
    await info.attach('Pollux log', { body: log().slice(-4000) });
  }
  expect(workbench.policyViolations.splice(0)).toEqual([]);
}
