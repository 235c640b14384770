import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import { compareFindings, type Finding } from '../../report/finding';
import type { Report } from '../../report/report';
import { labelOf } from '../../report/verify-wording';
import type { Content } from '../common/controls';
import { hostLink, locationLink } from '../common/links';
import { placeOf, severityLabel } from '../findings/labels';
import { isSetAside } from '../findings/select-findings';

const TOP_RESULTS = 5;

/** The start of what an analysis found, for a turn that ran it. */
export function topResults(turnId: string, report: Report): Content {
  if (report.type === 'search') {
    return firstOf(
      report.details.matches,
      (match) =>
        html`<span class="grow">${match.symbol ?? match.file}</span> ${locationLink(match, { isFromTurn: true })}`,
    );
  }
  if (report.type === 'verify') {
    return firstOf(
      report.details.requirements,
      (requirement) =>
        html`<span class="grow">${requirement.text}</span> <strong>${labelOf(requirement)}</strong>`,
    );
  }
  return firstOf(
    report.findings.filter((finding) => !isSetAside(finding)).sort(compareFindings),
    (finding) => html`${severityLabel(finding.severity)} <span class="grow">${finding.title}</span>
      ${evidenceLink(turnId, finding)}`,
  );
}

export function evidenceLink(turnId: string, finding: Finding): TemplateResult {
  return hostLink(placeOf(finding), { type: 'openEvidence', turnId, findingId: finding.id });
}

function firstOf<Item>(all: readonly Item[], renderItem: (item: Item) => TemplateResult): Content {
  if (all.length === 0) {
    return nothing;
  }
  const rest = all.length - TOP_RESULTS;
  return html`<ul class="list top-results" aria-label="Top results">
    ${all.slice(0, TOP_RESULTS).map((item) => html`<li class="row">${renderItem(item)}</li>`)}
    ${rest > 0 ? html`<li class="muted">and ${formatCount(rest)} more</li>` : nothing}
  </ul>`;
}
