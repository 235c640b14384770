import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startViews, type ViewPage, type Views } from './view-page';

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
    await view.page.close();
    expect(view.errors).toEqual([]);
  });
}

export async function open(message: { type: string; [field: string]: unknown }, width?: number) {
  view = await views.open(message.type === 'sidebar' ? 'sidebar' : 'report', width);
  await view.send(message);
  return view.page;
}

export const button = (name: string | RegExp) => view.page.getByRole('button', { name, exact: true });
export const link = (name: string) => view.page.getByRole('link', { name, exact: true });
export const lastPosted = async () => (await view.posted()).at(-1);
export const text = () => view.page.locator('main').innerText();
