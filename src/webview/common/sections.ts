import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import type { Navigable } from '../navigation';
import { type Content, icon } from './controls';

export function section(title: string, body: Content, aside: Content = nothing): TemplateResult {
  return html`<section class="section">
    <header class="row"><h2>${title}</h2>${aside}</header>
    ${body}
  </section>`;
}

export function count(value: number): TemplateResult {
  return html`<span class="count">${formatCount(value)}</span>`;
}

interface Disclosure {
  key: string;
  title: string;
  count?: number;
  /** Shown after the count. */
  aside?: Content;
  startsOpen?: boolean;
  /** Called only while open. */
  body: () => Content;
}

/** A part that folds away and remembers it. One that counts nothing is left out. */
export function disclosure(view: Navigable, part: Disclosure): Content {
  if (part.count === 0) {
    return nothing;
  }
  const isOpen = view.navigation.open[part.key] ?? part.startsOpen ?? false;
  return html`<div class="disclosure">
    <button class="toggle" aria-expanded=${isOpen} @click=${() => setOpen(view, part.key, !isOpen)}>
      ${chevron(isOpen)}<span>${part.title}</span>
      ${part.count === undefined ? nothing : count(part.count)} ${part.aside ?? nothing}
    </button>
    ${isOpen ? html`<div class="disclosure-body">${part.body()}</div>` : nothing}
  </div>`;
}

export function chevron(isOpen: boolean): TemplateResult {
  return icon(isOpen ? 'chevron-down' : 'chevron-right');
}

export function setOpen(view: Navigable, key: string, isOpen: boolean): void {
  view.navigate({ open: { ...view.navigation.open, [key]: isOpen } });
}
