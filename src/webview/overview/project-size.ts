import { html, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';

/** Counts the lines that the bar and the treemap show. Translations and data can be most of a project's lines. */
export function projectSize({ totals, sizes }: OverviewDetails): TemplateResult {
  const code = sizes.reduce((sum, { lines }) => sum + lines, 0);
  const lines = code > 0 ? `${plural(code, 'line')} of code` : plural(totals.lines, 'line');
  return html`<span class="muted">${plural(totals.files, 'file')} · ${lines}</span>`;
}
