import type { Workbench } from './workbench';

export class Problems {
  constructor(private readonly workbench: Workbench) {}

  row(text: string | RegExp) {
    return this.workbench.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  }

  /** Only the rows in view are on the page. */
  filter(text: string) {
    return this.workbench.page
      .locator('.part.panel')
      .getByPlaceholder(/^Filter/)
      .fill(text);
  }

  open() {
    return this.workbench.run('Problems: Focus on Problems View');
  }
}
