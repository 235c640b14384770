import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Result } from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { THEMES, type Theme } from './themes';
import { startViews, type ViewPage, type Views } from './view-page';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** A theme changes only colours, so the other rules need one theme only. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

let views: Views;

/** The page of the running test. */
export let view: ViewPage;

/** Starts the browser for a test file, and fails any test that causes a script error or a policy violation. */
export function useViews() {
  beforeAll(async () => {
    views = await startViews();
  });
  afterAll(() => views?.stop());
  afterEach(async () => {
    await views.closePages();
    expect(view.errors).toEqual([]);
  });
}

export async function open(message: { type: string; [field: string]: unknown }, width?: number) {
  const { type } = message;
  view = await views.open(type === 'sidebar' || type === 'usage' ? type : 'report', width);
  await view.send(message);
  return view.page;
}

export async function openFile(...where: Parameters<Views['openFile']>) {
  view = await views.openFile(...where);
  return view.page;
}

/** In any of the themes. */
export async function seriousViolations(themes: readonly Theme[] = THEMES) {
  // Unlike `page.evaluate`, this reuses the code that was compiled for an earlier page.
  const session = await view.page.context().newCDPSession(view.page);
  await session.send('Runtime.evaluate', { expression: AXE });
  const found: string[] = [];
  for (const theme of themes) {
    await view.setTheme(theme);
    // Preloading would fetch the style sheets, which the policy forbids. Describing each pass is slow.
    const runOnly = theme === themes[0] ? undefined : COLOUR_RULES;
    const options = JSON.stringify({ preload: false, resultTypes: ['violations'], runOnly });
    const violations = await view.page.evaluate<Result[]>(
      `axe.run(${options}).then(({ violations }) => violations)`,
    );
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    found.push(
      ...serious.flatMap(({ nodes }) => nodes.map((node) => `${theme}: ${node.html} ${node.failureSummary}`)),
    );
  }
  return found;
}

export const button = (name: string | RegExp) => view.page.getByRole('button', { name, exact: true });
export const link = (name: string) => view.page.getByRole('link', { name, exact: true });
export const lastPosted = async () => (await view.posted()).at(-1);
export const text = () => view.page.locator('main').innerText();
