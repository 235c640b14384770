import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ViewMessage } from '../../report/messages';
import { host } from '../host';

export type Content = TemplateResult | typeof nothing;

/** A decorative codicon. */
export function icon(name: string): TemplateResult {
  return html`<span class="codicon codicon-${name}" aria-hidden="true"></span>`;
}

export function spinner(): TemplateResult {
  return html`<span class="codicon codicon-loading spinner" aria-hidden="true"></span>`;
}

export function hostButton(
  label: string,
  message: ViewMessage,
  look: { icon?: string; primary?: boolean } = {},
): Content {
  if (!host().handles(message.type)) {
    return nothing;
  }
  return html`<button class="button ${look.primary ? 'primary' : ''}" @click=${() => host().post(message)}>
    ${look.icon ? icon(look.icon) : nothing}${label}
  </button>`;
}

export function iconButton(label: string, iconName: string, act: () => void): TemplateResult {
  return html`<button class="icon-button" aria-label=${label} title=${label} @click=${act}>${icon(iconName)}</button>`;
}

/** Makes Enter and Space work on a drawn shape, as they do on a button. */
export function onActivate(act: (event: Event) => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key === 'Enter' || event.key === ' ') {
      event.preventDefault();
      act(event);
    }
  };
}

export function choice(
  label: string,
  options: readonly [value: string, label: string][],
  chosen: string,
  choose: (value: string) => void,
): TemplateResult {
  return html`<label class="choice">
    <span class="muted">${label}</span>
    <select aria-label=${label} @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}>
      ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

export function tag(label: string, explanation: string, iconName?: string): TemplateResult {
  return html`<span class="tag" title=${explanation}>${iconName ? icon(iconName) : nothing}${label}</span>`;
}

export function modelTag(): TemplateResult {
  return tag('model', 'Written by the model, not measured', 'sparkle');
}

export function facts(rows: readonly [name: string, value: string][]): TemplateResult {
  return html`<dl class="facts">
    ${rows.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
