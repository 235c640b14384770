import { html, nothing } from 'lit';
import type { Finding } from '../../report/finding';
import { inlineCode } from '../code/code-view';
import type { Content } from '../common/controls';
import { locationLink } from '../common/links';
import { proseWithCode } from '../common/prose-with-code';
import { placeOf } from './labels';

/** From the source to the sink. In history, its places are not in today's files, so they are no links. */
export function traceSteps({ trace = [] }: Finding, isInHistory: boolean): Content {
  if (trace.length === 0) {
    return nothing;
  }
  const steps = trace.map(
    (step) => html`<li>
      <p class="row">
        <span>${proseWithCode(step.message)}</span>
        ${isInHistory ? html`<span class="path muted">${placeOf(step)}</span>` : locationLink(step)}
      </p>
      <p class="step-code">${inlineCode(step.snippet, step.file)}</p>
    </li>`,
  );
  return html`<div><h4>How the data gets here</h4><ol class="trace">${steps}</ol></div>`;
}
