import { expect } from '@playwright/test';
import type { Workbench } from './workbench';

export class Problems {
  constructor(private readonly workbench: Workbench) {}

  row(text: string | RegExp) {
    return this.workbench.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  }

  open() {
    return this.workbench.run('Problems: Focus on Problems View');
  }

  async quickFix(problem: string, action: string) {
    const { page } = this.workbench;
    const entry = page.locator('.action-widget .monaco-list-row', { hasText: action });
    await expect(async () => {
      if (await page.locator('.action-widget').isVisible()) {
        await page.keyboard.press('Escape');
      }
      await this.row(problem).dblclick({ position: { x: 120, y: 10 } });
      // The menu opens at the cursor, which must be in view.
      await page.keyboard.press('ArrowLeft');
      await page.keyboard.press('Control+.');
      await expect(entry).toHaveClass(/focused/, { timeout: 4000 });
    }).toPass({ timeout: 45_000 });
    await page.keyboard.press('Enter');
  }
}
