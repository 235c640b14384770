import { html, nothing, type TemplateResult } from 'lit';
import { printable } from '../../base/printable';
import type { Endpoint } from '../../report/details/endpoints';
import { ACCESS_LOOKS, accessLabel, methodOf } from '../../report/endpoint-wording';
import { type EndpointRef, type Finding, needsNoSignIn } from '../../report/finding';
import { type Content, icon } from '../common/controls';
import { lineLink } from '../common/links';

/** A shape and a word, so that colour is never the only sign. */
export function accessBadge(endpoint: Pick<Endpoint, 'access'> & { roles?: string[] }): TemplateResult {
  const look = ACCESS_LOOKS[endpoint.access];
  return html`<span class="access access-${endpoint.access}" title=${look.meaning}>${icon(look.icon)}${accessLabel(endpoint)}</span>`;
}

export function routeLabel(endpoint: EndpointRef): TemplateResult {
  return html`<span class="path method">${methodOf(endpoint)}</span> <span class="path route">${printable(endpoint.path)}</span>`;
}

/** One that is gone has no place to link to. */
export function endpointLine(endpoint: EndpointRef, isGone: boolean, note = ''): TemplateResult {
  const place = isGone
    ? html`<span class="path muted">${endpoint.file}:${endpoint.line}</span>`
    : lineLink(endpoint);
  return html`<div class="row endpoint-line">
    ${routeLabel(endpoint)} ${accessBadge(endpoint)} <span class="muted grow">${note}</span> ${place}
  </div>`;
}

export function noSignInTag(finding: Finding): Content {
  return needsNoSignIn(finding)
    ? html`<span class="access access-public" title="A public endpoint reaches it">${icon('globe')}no sign-in needed</span>`
    : nothing;
}
