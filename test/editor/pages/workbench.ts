import { basename, isAbsolute, join, resolve } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import axe, { type AxeResults } from 'axe-core';
import { REPOSITORY } from '../code-server';

/**
 * The workbench shows long before it works. By these marks of its own it knows the extensions' commands, and has
 * started the parts that it puts off until it is idle, such as the list of logs.
 */
const IS_READY = `['code/didLoadExtensions', 'code/didCreateWorkbenchContributions/3']
  .every((mark) => performance.getEntriesByName(mark).length > 0)`;

/** The editor looks for fixes this long after the cursor or a problem has moved. */
const OWN_SEARCH_MS = 250;

export const THEMES = {
  light: { name: 'Light Modern', kind: 'vscode-light' },
  'high-contrast': { name: 'Dark High Contrast', kind: 'vscode-high-contrast' },
  dark: { name: 'Dark Modern', kind: 'vscode-dark' },
};

/** The editor around Pollux: palette, dialogs, tabs and text. */
export class Workbench {
  readonly policyViolations: string[] = [];
  private folder = '';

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
    this.folder = 'folder' in what ? what.folder : '';
    await this.page.goto(`${this.url}/?${new URLSearchParams(what)}`);
    await this.ready();
  }

  /** `meanwhile` runs when the old window has gone, and before the new one has started Pollux. */
  async reload(meanwhile?: () => void) {
    const loaded = this.page.waitForEvent('load');
    await this.run('Developer: Reload Window');
    await loaded;
    meanwhile?.();
    await this.ready();
  }

  /** Runs a palette command by its exact title. */
  run(title: string) {
    return this.quickOpen(`>${title}`, title);
  }

  /** By its path in the open folder. Quick Open looks for a bare name in the list of files from its last use. */
  async openFile(path: string) {
    await this.quickOpen(resolve(this.folder, path), basename(path));
    await expect(this.activeTab).toContainText(basename(path));
    await expect(await this.activeEditor()).toBeVisible();
  }

  async goTo(line: number, column = 1) {
    await this.focusEditor();
    await this.page.keyboard.press('Control+g');
    await this.quickInput.locator('input[type="text"]').fill(`:${line}:${column}`);
    await expect(this.quickInput).toContainText(`line ${line}`);
    await this.page.keyboard.press('Enter');
    await expect(this.cursor).toContainText(`Ln ${line}, Col ${column}`);
  }

  /** Takes the first quick fix at the cursor that has this title. */
  async quickFix(title: string) {
    // The editor's own search for fixes would cancel ours. Timers of one page fire in order, however busy it is.
    await this.page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), OWN_SEARCH_MS);
    await this.page.keyboard.press('Control+.');
    const menu = this.page.locator('.action-widget').first();
    await this.takeRow(menu.locator('.monaco-list-row', { hasText: title }).first());
  }

  /** By the keyboard, for a list that may be drawn anew between the press and the release of a click. */
  async takeRow(row: Locator) {
    await expect(row).toBeVisible();
    while (!/\bfocused\b/.test((await row.getAttribute('class')) ?? '')) {
      await this.page.keyboard.press('ArrowDown');
    }
    await this.page.keyboard.press('Enter');
  }

  async pick(label: string) {
    await this.quickInput.locator('.label-name').getByText(label, { exact: true }).first().click();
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

  /** Axe runs in the view's own frame. Its Playwright package skips a frame that takes over a second to enter. */
  async accessibilityViolations(element: Locator) {
    const frame = (await (await element.elementHandle())!.ownerFrame())!;
    if (!(await frame.evaluate('"axe" in window'))) {
      await frame.evaluate(axe.source);
    }
    const name = await element.evaluate(({ localName }) => localName);
    // Preloading would fetch the style sheets, which the policy forbids. Describing each pass is slow.
    const { passes, violations } = await frame.evaluate<AxeResults>(
      `axe.run('${name}', { preload: false, resultTypes: ['violations'] })`,
    );
    expect(passes).not.toEqual([]);
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }

  private async ready() {
    await this.page.waitForFunction(IS_READY, undefined, { polling: 100, timeout: 90_000 });
  }

  /** A tab shows before its text has loaded, and until then commands go to the file before it. */
  private async activeEditor() {
    const name = await this.activeTab.getAttribute('data-resource-name');
    return this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="/${name}"]`);
  }

  /** The focus may be in a panel or the sidebar. */
  private async focusEditor() {
    const editor = await this.activeEditor();
    if (!/\bfocused\b/.test((await editor.getAttribute('class')) ?? '')) {
      await this.activeTab.click();
    }
    await expect(editor).toContainClass('focused');
  }

  private async quickOpen(text: string, label: string) {
    // Takes the focus out of a webview, which would keep the key for itself.
    await this.statusBar.focus();
    await this.page.keyboard.press('F1');
    await expect(this.quickStatus).toHaveValue('>');
    await this.quickStatus.fill(text);
    // A row without a highlight is of the list before the filter. A path's row never has one.
    const filtered = isAbsolute(text) ? '' : ':has(.highlight)';
    const name = this.page.locator(`.label-name${filtered}`).filter({ hasText: exactly(label) });
    await this.takeRow(this.quickRows.filter({ has: name }).first());
  }
}

function exactly(text: string) {
  return new RegExp(`^${text.replace(/[.?()]/g, '\\$&')}$`);
}
