import { html, nothing, type TemplateResult } from 'lit';
import { endpointName } from '../../report/endpoint-wording';
import { type Finding, isCounted } from '../../report/finding';
import type { Content } from '../common/controls';
import { pagedList } from '../common/paging';
import { count, section } from '../common/sections';
import type { EndpointsView } from '../endpoints/endpoint-row';
import { accessTiles, endpointsSection } from '../endpoints/endpoints-section';
import { findingsSection } from '../findings/findings-section';
import { severityLabel } from '../findings/labels';
import { summarySection } from '../report/summary-section';

const FIRST_FINDINGS = 5;

export function endpointsView(view: EndpointsView): TemplateResult {
  const { details, findings } = view.report;
  if (details.endpoints.length === 0) {
    return html`${summarySection(view)}`;
  }
  const none = html`<p class="muted">
    No endpoint was found to lack a check that its siblings have. A sink is no finding: Scan Security tells whether
    unchecked data gets there.
  </p>`;
  return html`${accessTiles(view)} ${missingChecks(view)} ${endpointsSection(view)}
    ${findings.length > 0 ? findingsSection(view) : none}`;
}

/** The cards come after a list that may be long. */
function missingChecks(view: EndpointsView): Content {
  const counted = view.report.findings.filter(isCounted);
  const row = ({ id, severity, title, endpoints: [first] = [] }: Finding): TemplateResult =>
    html`<button class="list-button" @click=${() => view.reveal(id)}>
      ${severityLabel(severity)} <span class="grow">${title}</span>
      <span class="path muted">${first && endpointName(first)}</span>
    </button>`;
  return counted.length > 0
    ? section(
        'Missing checks',
        pagedList(view, 'missing-checks', counted, row, FIRST_FINDINGS),
        count(counted.length),
      )
    : nothing;
}
