import type { Workbench } from './workbench';

// Not by `purpose=webviewView`, which leaves the frame's address once the view has been hidden.
const FRAME = ':not([data-parent-flow-to-element-id^="webview-editor"]) > iframe.webview.ready';

export class Sidebar {
  constructor(private readonly workbench: Workbench) {}

  get overview() {
    return this.workbench.page.frameLocator(FRAME).frameLocator('#active-frame');
  }

  get findings() {
    return this.pane('Findings');
  }

  get reports() {
    return this.pane('Past Reports');
  }

  finding(name: string | RegExp) {
    return this.findings.getByRole('treeitem', { name });
  }

  /** Presses one of the buttons that a finding's row has under the mouse. */
  async act(name: string | RegExp, button: string) {
    await this.finding(name).hover();
    await this.finding(name).getByRole('button', { name: button }).click();
  }

  open() {
    return this.workbench.run('Pollux: Focus on Findings View');
  }

  accessibilityViolations() {
    return this.workbench.accessibilityViolations(this.overview.locator('pollux-sidebar'));
  }

  private pane(title: string) {
    const { page } = this.workbench;
    return page.locator('.part.sidebar .pane', {
      has: page.locator('.pane-header .title', { hasText: title }),
    });
  }
}
