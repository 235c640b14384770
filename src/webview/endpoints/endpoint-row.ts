import { html, nothing, type TemplateResult } from 'lit';
import { memoise, remember } from '../../base/collections';
import { plural } from '../../base/format';
import { printable } from '../../base/printable';
import type { Endpoint } from '../../report/details/endpoints';
import { ACCESS_LOOKS, describeInputs, type EndpointStep, stepsOf } from '../../report/endpoint-wording';
import { type EndpointRef, type Finding, isCounted } from '../../report/finding';
import type { ReportOf } from '../../report/report';
import { type Content, icon } from '../common/controls';
import { lineLink } from '../common/links';
import { pageOf } from '../common/paging';
import { chevron, setOpen } from '../common/sections';
import { confidenceTag, severityLabel } from '../findings/labels';
import { host } from '../host';
import type { ReportView } from '../report/report-view';
import { homesOf } from './group-endpoints';
import { accessBadge, routeLabel } from './labels';

export type EndpointsView = ReportView<ReportOf<'endpoints'>>;

const FIRST_STEPS = 12;

/** Without the line, so that it outlives a new run. */
function keyOf({ method, path, file }: EndpointRef): string {
  return `endpoint:${method} ${path} ${file}`;
}

const findingsByKey = memoise(({ findings }: ReportOf<'endpoints'>): Map<string, Finding[]> => {
  const byKey = new Map<string, Finding[]>();
  for (const finding of findings.filter(({ dismissal }) => !dismissal)) {
    for (const endpoint of finding.endpoints ?? []) {
      remember(byKey, keyOf(endpoint), () => []).push(finding);
    }
  }
  return byKey;
});

function findingsOf({ report }: EndpointsView, endpoint: Endpoint): Finding[] {
  return findingsByKey(report).get(keyOf(endpoint)) ?? [];
}

export function findingsMark(view: EndpointsView, endpoints: readonly Endpoint[]): Content {
  const found = new Set(endpoints.flatMap((endpoint) => findingsOf(view, endpoint).filter(isCounted))).size;
  return found > 0
    ? html`<span class="access flagged">${icon('warning')}${plural(found, 'finding')}</span>`
    : nothing;
}

export function endpointRow(view: EndpointsView, endpoint: Endpoint, startsOpen: boolean): TemplateResult {
  const key = keyOf(endpoint);
  const isOpen = view.navigation.open[key] ?? startsOpen;
  const home = homesOf(view.report.details).get(endpoint);
  return html`<li class="endpoint">
    <button class="endpoint-head" aria-expanded=${isOpen} @click=${() => setOpen(view, key, !isOpen)}>
      ${chevron(isOpen)} ${routeLabel(endpoint)} ${home ? html`<span class="path muted">${printable(home)}</span>` : nothing}
      ${findingsMark(view, [endpoint])} ${accessBadge(endpoint)}
    </button>
    ${isOpen ? endpointBody(view, endpoint, key) : nothing}
  </li>`;
}

function endpointBody(view: EndpointsView, endpoint: Endpoint, key: string): TemplateResult {
  const { access, roles, doubt } = endpoint;
  const steps = pageOf(view, key, stepsOf(endpoint), FIRST_STEPS);
  const inputs = describeInputs(endpoint);
  const findings = findingsOf(view, endpoint).map(
    (finding) => html`<button class="list-button" @click=${() => view.reveal(finding.id)}>
      ${severityLabel(finding.severity)} <span class="grow">${finding.title}</span> ${confidenceTag(finding)}
    </button>`,
  );
  return html`<div class="endpoint-body">
    <p>
      ${ACCESS_LOOKS[access].meaning}${roles.length > 0 ? `: ${roles.join(', ')}` : ''}.
      ${doubt === undefined ? nothing : `${access === 'unknown' ? '' : 'It may be stricter. '}${doubt}.`}
    </p>
    <ol class="way" aria-label="The way of a request">${steps.items.map(stepRow)}</ol>
    ${steps.more} ${inputs ? html`<p class="muted">Inputs: ${inputs}</p>` : nothing} ${findings}
  </div>`;
}

function stepRow(step: EndpointStep): TemplateResult {
  // Where it is no link, the reader needs the whole path.
  const file = host().handles('openLocation') ? step.file.slice(step.file.lastIndexOf('/') + 1) : step.file;
  const label = `${file}:${step.line}`;
  return html`<li>
    ${icon(step.icon)}<span class="muted">${step.title}</span>
    <span><span class="path">${printable(step.name)}</span> <span class="muted small">${step.note}</span></span>
    <span title=${step.file}>${lineLink(step, { label })}</span>
  </li>`;
}
