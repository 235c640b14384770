import type { Workbench } from './workbench';

export class Problems {
  constructor(private readonly workbench: Workbench) {}

  row(text: string | RegExp) {
    return this.workbench.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  }

  open() {
    return this.workbench.run('Problems: Focus on Problems View');
  }
}
