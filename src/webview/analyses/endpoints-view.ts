import { html, nothing, type TemplateResult } from 'lit';
import type { ReportOf } from '../../report/report';
import { lineLink } from '../common/links';
import { count, section } from '../common/sections';
import { findingsSection } from '../findings/findings-section';
import type { ReportView } from '../report/report-view';
import { summarySection } from '../report/summary-section';

export function endpointsView(view: ReportView<ReportOf<'endpoints'>>): TemplateResult {
  const { endpoints } = view.report.details;
  const rows = endpoints.map(
    (endpoint) => html`<p class="row">
      <code>${endpoint.method} ${endpoint.path}</code> <span class="muted">${endpoint.access}</span> ${lineLink(endpoint)}
    </p>`,
  );
  return html`${summarySection(view)} ${findingsSection(view)}
    ${rows.length > 0 ? section('Endpoints', html`${rows}`, count(rows.length)) : nothing}`;
}
