import type { Workbench } from './workbench';

// After a reload, the frame's address does not name the extension.
const FRAME = 'iframe.webview.ready[src*="purpose=webviewView"]';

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

  open() {
    return this.workbench.run('Pollux: Focus on Findings View');
  }

  accessibilityViolations() {
    return this.workbench.accessibilityViolations(FRAME, 'pollux-sidebar');
  }

  private pane(title: string) {
    const { page } = this.workbench;
    return page.locator('.part.sidebar .pane', {
      has: page.locator('.pane-header .title', { hasText: title }),
    });
  }
}
