import { html, type TemplateResult } from 'lit';
import type { LookupLine } from '../../report/dependency-wording';
import { stepsForLookups } from '../../report/next-steps';
import { icon } from '../common/controls';
import { proseWithCode } from '../common/prose-with-code';
import { stepButtons } from '../report/banners';

/** How far a service answered. Anything short of all is a warning, so that silence is not taken for safety. */
export function lookupBanner({ state, title, text }: LookupLine): TemplateResult {
  const words = html`<strong>${title}.</strong> ${proseWithCode(text)}`;
  return state === 'checked'
    ? html`<p class="lookup muted">${icon('check')}<span>${words}</span></p>`
    : html`<div class="banner tone-warning">${icon('warning')}
        <div class="banner-text"><p>${words}</p>${stepButtons(stepsForLookups(text))}</div>
      </div>`;
}
