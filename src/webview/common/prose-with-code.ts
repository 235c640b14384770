import { html, type TemplateResult } from 'lit';

/** Plain text in which only `backticks` mean something. As Markdown, a path's `_` or `*` would be lost. */
export function proseWithCode(text: string): (TemplateResult | string)[] {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}
