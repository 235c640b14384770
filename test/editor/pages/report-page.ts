import type { Workbench } from './workbench';

const FRAME = '[data-parent-flow-to-element-id^="webview-editor"] > iframe.webview.ready';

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
    return this.workbench.accessibilityViolations(this.frame.locator('pollux-report'));
  }
}
