import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import { casesByGap, describeGap, describePath, yardstickOf } from '../../report/coverage-wording';
import type { CoverageDetails, Gap } from '../../report/details/coverage';
import { type Content, modelTag } from '../common/controls';
import { dataTable } from '../common/data-table';
import { fileLink, lineLink, locationLink } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { count, section } from '../common/sections';
import { findingsExcept } from '../findings/other-findings';
import type { CoverageView } from './measure-sections';

type Cases = CoverageDetails['advice']['cases'];

const FIRST_GAPS = 8;

export function gapsSection(view: CoverageView): Content {
  const { details } = view.report;
  if (details.gaps.length === 0) {
    return nothing;
  }
  const cases = casesByGap(details);
  const list = pagedList(
    view,
    'gaps',
    [...details.gaps.entries()],
    ([position, gap]) => renderGap(gap, cases.get(position)),
    FIRST_GAPS,
  );
  return section('Gaps, riskiest first', list, count(details.gaps.length));
}

function renderGap(gap: Gap, cases: Cases | undefined): TemplateResult {
  const link =
    gap.kind === 'module'
      ? fileLink(gap.file)
      : locationLink(gap, { quote: (gap.kind === 'function' && gap.symbol) || undefined });
  const reasons = html`<p class="row reasons">${gap.reasons.map((reason) => html`<span class="count">${reason}</span>`)}</p>`;
  return html`<div class="item gap">
    <div class="row">
      ${gap.symbol ? html`<h3>${gap.symbol}</h3>${link}` : html`<h3>${link}</h3>`}
      <span class="muted">${describeGap(gap)}</span>
    </div>
    ${gap.reasons.length > 0 ? reasons : nothing} ${cases ? renderCases(cases) : nothing}
  </div>`;
}

function renderCases(cases: Cases): TemplateResult {
  return html`<div class="cases">
    <p class="row muted">Proposed cases ${modelTag()}</p>
    ${cases.map(({ name, description }) => html`<div><h4>${name}</h4>${markdown(description)}</div>`)}
  </div>`;
}

export function pathSection(view: CoverageView): Content {
  const { pathToThreshold, totals, threshold } = view.report.details;
  if (!pathToThreshold || !totals) {
    return nothing;
  }
  const { unit, title, of, format } = yardstickOf(view.report.details);
  let { covered } = of(totals);
  const rows = pathToThreshold.steps.map((step) => {
    covered += step.lines;
    return { ...step, reached: format({ covered, total: of(totals).total }) };
  });
  const steps = dataTable(view, {
    key: 'path',
    label: 'Steps to the threshold',
    rows,
    columns: [
      {
        title: 'Cover',
        cell: (step) =>
          html`<span class="row">${step.symbol} ${lineLink(step, { quote: step.symbol ?? undefined })}</span>`,
      },
      // Not sortable: each row's total builds on the rows above it.
      { title, isNumber: true, cell: (step) => `+${formatCount(step.lines)}` },
      { title: 'Reaches', isNumber: true, cell: (step) => step.reached },
    ],
  });
  return section(
    'Shortest path to the threshold',
    html`<p>${describePath(pathToThreshold, threshold, unit)}</p>${rows.length > 0 ? steps : nothing}`,
  );
}

/** Rule findings repeat the gaps and the lists of tests, so one is shown only when it is jumped to. */
export function modelFindings(view: CoverageView): Content {
  return findingsExcept(view, ({ origin }) => origin === 'rule');
}
