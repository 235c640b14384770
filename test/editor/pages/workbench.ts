import { basename, join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { REPOSITORY } from '../code-server';

const STEP = { timeout: 4000 };

export const THEMES = {
  light: { name: 'Light Modern', kind: 'vscode-light' },
  'high-contrast': { name: 'Dark High Contrast', kind: 'vscode-high-contrast' },
  dark: { name: 'Dark Modern', kind: 'vscode-dark' },
};

/** The editor around Pollux: palette, dialogs, tabs and text. */
export class Workbench {
  readonly policyViolations: string[] = [];

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text()) && /violates/.test(message.text())) {
        this.policyViolations.push(message.text());
      }
    });
  }

  get statusBar() {
    return this.page.locator('.monaco-workbench .part.statusbar');
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  get quickRows() {
    return this.quickInput.locator('.quick-input-list .monaco-list-row');
  }

  /** A quick pick's status is the placeholder of this box. */
  get quickStatus() {
    return this.quickInput.locator('.quick-input-box input');
  }

  get visibleText() {
    return this.page.locator('.editor-group-container .view-lines');
  }

  get notifications() {
    return this.page.locator('.notifications-toasts');
  }

  get activeTab() {
    return this.page.locator('.editor-group-container.active .tab.active');
  }

  get cursor() {
    return this.page.locator('[id="status.editor.selection"]');
  }

  tab(name: string) {
    return this.page.locator('.tabs-container .tab', { hasText: name });
  }

  async open(what: { folder: string } | { workspace: string } | { ew: 'true' }) {
    await this.page.goto(`${this.url}/?${new URLSearchParams(what)}`);
    await this.statusBar.waitFor();
  }

  async reload() {
    const loaded = this.page.waitForEvent('load');
    await this.run('Developer: Reload Window');
    await loaded;
    await this.statusBar.waitFor();
  }

  /** Runs a palette command by its exact title. It retries, as the workbench shows before extensions load. */
  run(title: string) {
    return this.quickOpen(`>${title}`, title);
  }

  /** By name, or by absolute path if the file is ignored. */
  async openFile(path: string) {
    await this.quickOpen(path, basename(path));
    await expect(this.activeTab).toContainText(basename(path));
    // The tab shows before its text has loaded, and until then commands go to the file before it.
    const text = `.editor-group-container.active .monaco-editor[data-uri$="${basename(path)}"]`;
    await expect(this.page.locator(text)).toBeVisible();
  }

  async goTo(line: number, column = 1) {
    const focused = this.page.locator('.editor-group-container.active .monaco-editor.focused');
    // The focus may be in a panel or the sidebar.
    await expect(async () => {
      if (!(await focused.isVisible())) {
        await this.activeTab.click(STEP);
      }
      await expect(focused).toBeVisible(STEP);
    }).toPass({ timeout: 30_000 });
    await this.page.keyboard.press('Control+g');
    await this.quickInput.locator('input[type="text"]').fill(`:${line}:${column}`);
    await expect(this.quickInput).toContainText(`line ${line}`);
    await this.page.keyboard.press('Enter');
    await expect(this.cursor).toContainText(`Ln ${line}, Col ${column}`);
  }

  /** Takes the first quick fix at the cursor that has this title. */
  async quickFix(title: string) {
    const menu = this.page.locator('.action-widget').first();
    await expect(async () => {
      if (await menu.isVisible()) {
        await this.page.keyboard.press('Escape');
      }
      await this.page.keyboard.press('Control+.');
      await expect(menu).toContainText(title, STEP);
    }).toPass({ timeout: 30_000 });
    while (!(await menu.locator('.monaco-list-row.focused').innerText()).includes(title)) {
      await this.page.keyboard.press('ArrowDown');
    }
    await this.page.keyboard.press('Enter');
  }

  async pick(label: string, options = {}) {
    await this.quickInput.locator('.label-name').getByText(label, { exact: true }).first().click(options);
  }

  /** Fills the input box that has this title. */
  async answer(title: string, text: string) {
    await expect(this.quickInput).toContainText(title);
    await this.quickInput.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Gives a path to the open or save dialog that has this title. */
  async chooseFile(title: string, path: string) {
    await expect(this.quickInput).toContainText(title);
    await expect(this.quickRows.first()).toBeVisible();
    await this.quickStatus.fill(path);
    await this.page.keyboard.press('Enter');
    await expect(this.quickInput).toBeHidden();
  }

  async press(dialogButton: string | RegExp) {
    await this.dialog.getByRole('button', { name: dialogButton, exact: true }).first().click();
  }

  /** Chooses an entry of the Pollux submenu in the context menu that is open. */
  async chooseFromPolluxMenu(entry: string) {
    await this.page.getByRole('menuitem', { name: 'Pollux', exact: true }).hover();
    await this.page.getByRole('menuitem', { name: entry }).hover();
    await this.page.keyboard.press('Enter');
  }

  async setTheme(name: string) {
    await this.run('Preferences: Color Theme');
    await this.page.locator('input[placeholder^="Select Color Theme"]').fill(name);
    await this.pick(name);
  }

  async screenshot(name: string) {
    await this.page.screenshot({ path: join(REPOSITORY, 'test-results', 'screenshots', `${name}.png`) });
  }

  async accessibilityViolations(frame: string, element: string) {
    const before = this.policyViolations.length;
    const axe = new AxeBuilder({ page: this.page }).include({
      fromFrames: [frame, '#active-frame', element],
    });
    let violations: Awaited<ReturnType<typeof axe.analyze>>['violations'] = [];
    // On a busy machine, axe can skip the frame and check nothing.
    await expect(async () => {
      const results = await axe.analyze();
      expect(results.passes.length).toBeGreaterThan(0);
      ({ violations } = results);
    }).toPass({ timeout: 90_000 });
    // Axe breaks the policy itself, by fetching style sheets.
    this.policyViolations.length = before;
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }

  private async quickOpen(text: string, label: string) {
    await expect(async () => {
      if (await this.quickInput.isVisible()) {
        await this.page.keyboard.press('Escape');
      }
      // Takes the focus out of a webview, which would keep the key for itself.
      await this.statusBar.focus(STEP);
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('.quick-input-box input').fill(text, STEP);
      await this.pick(label, STEP);
    }).toPass({ timeout: 60_000 });
  }
}
