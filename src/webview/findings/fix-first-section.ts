import { html, nothing, type TemplateResult } from 'lit';
import { memoise } from '../../base/collections';
import { printable } from '../../base/printable';
import { endpointName } from '../../report/endpoint-wording';
import { fixFirst, type Lead } from '../../report/fix-first';
import type { Report } from '../../report/report';
import { describeOthers } from '../../report/security-wording';
import type { Content } from '../common/controls';
import { section } from '../common/sections';
import { noSignInTag } from '../endpoints/labels';
import type { ReportView } from '../report/report-view';
import { confidenceTag, knownTag, placeOf, severityLabel } from './labels';

const leadsOf = memoise(({ findings }: Report) => fixFirst(findings));

export function fixFirstSection(view: ReportView): Content {
  const rows = leadsOf(view.report).map((lead) => leadRow(view, lead));
  return rows.length > 0 ? section('Fix first', html`<ol class="list leads">${rows}</ol>`) : nothing;
}

function leadRow(view: ReportView, lead: Lead): TemplateResult {
  const { finding, kind, others } = lead;
  const endpoint = finding.endpoints?.[0];
  const where = [placeOf(finding), ...(endpoint ? [endpointName(endpoint)] : [])].map(printable);
  const more = html`<button class="text-button" @click=${() => view.showOnly({ kind })}>${describeOthers(lead)}</button>`;
  return html`<li>
    <button class="lead" @click=${() => view.reveal(finding.id)}>
      ${severityLabel(finding.severity)}
      <span class="row">
        <strong>${finding.title}</strong> ${noSignInTag(finding)} ${confidenceTag(finding)} ${knownTag(finding)}
      </span>
      <span class="path muted" title=${where.join(' · ')}>${where.join(' · ')}</span>
    </button>
    ${others > 0 ? more : nothing}
  </li>`;
}
