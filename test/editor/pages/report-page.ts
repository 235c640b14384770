import type { Workbench } from './workbench';

const FRAME = 'iframe.webview.ready[src*="extensionId=pollux.pollux"]:not([src*="purpose=webviewView"])';

/** The report panel that is showing. */
export class ReportPage {
  constructor(private readonly workbench: Workbench) {}

  get frame() {
    return this.workbench.page.frameLocator(FRAME).frameLocator('#active-frame');
  }

  get body() {
    return this.frame.locator('body');
  }

  get outcome() {
    return this.frame.locator('.banner[role="status"]');
  }

  get cards() {
    return this.frame.getByRole('article');
  }

  card(title: string | RegExp) {
    return this.frame.getByRole('article', { name: title });
  }

  button(name: string) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  text(text: string | RegExp) {
    return this.frame.getByText(text).first();
  }

  accessibilityViolations() {
    return this.workbench.accessibilityViolations(FRAME, 'pollux-report');
  }
}
