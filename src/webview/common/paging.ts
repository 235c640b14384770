import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import type { Navigable } from '../navigation';
import type { Content } from './controls';

const FIRST_PAGE = 20;
const NEXT_PAGE = 100;
const PRINTED_PAGE = 500;

export interface Page<Item> {
  items: readonly Item[];
  /** The button that shows the next items, if there are any. */
  more: Content;
}

/** The start of a list that may be very long. Only what the reader asks for is ever rendered. */
export function pageOf<Item>(
  view: Navigable,
  key: string,
  all: readonly Item[],
  firstPage = FIRST_PAGE,
): Page<Item> {
  const { shown, isPrinting } = view.navigation;
  const limit = Math.max(shown[key] ?? firstPage, isPrinting ? PRINTED_PAGE : 0);
  const rest = all.length - limit;
  if (rest <= 0) {
    return { items: all, more: nothing };
  }
  if (isPrinting) {
    return {
      items: all.slice(0, limit),
      more: html`<p class="muted">${formatCount(rest)} more not printed</p>`,
    };
  }
  const grow = (): void => view.navigate({ shown: { ...shown, [key]: limit + NEXT_PAGE } });
  const label = rest > NEXT_PAGE ? `Show ${NEXT_PAGE} more of ${formatCount(rest)}` : `Show ${rest} more`;
  return {
    items: all.slice(0, limit),
    more: html`<button class="text-button more" @click=${grow}>${label}</button>`,
  };
}

export function pagedList<Item>(
  view: Navigable,
  key: string,
  all: readonly Item[],
  renderItem: (item: Item) => TemplateResult,
  firstPage?: number,
): TemplateResult {
  const page = pageOf(view, key, all, firstPage);
  return html`<ul class="list">${page.items.map((item) => html`<li>${renderItem(item)}</li>`)}</ul>${page.more}`;
}
