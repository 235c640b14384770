import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import {
  describeAge,
  describeStanding,
  formatCoverage,
  formatStatements,
  formatTally,
  isBelow,
  yardstickOf,
} from '../../report/coverage-wording';
import type { CoverageDetails, Tally, TestSuite } from '../../report/details/coverage';
import type { ReportOf } from '../../report/report';
import { type Content, icon, tag } from '../common/controls';
import { fileLink } from '../common/links';
import { pagedList } from '../common/paging';
import { disclosure, section } from '../common/sections';
import { copyButton } from '../overview/first-day-sections';
import { fileList } from '../report/file-lists';
import type { ReportView } from '../report/report-view';
import { coverageBar, toneOf } from './coverage-bar';

export type CoverageView = ReportView<ReportOf<'coverage'>>;

const FIRST_ITEMS = 6;

export function totalTiles({ report }: CoverageView): Content {
  const { totals, threshold, unreported } = report.details;
  if (!totals) {
    return nothing;
  }
  const tile = (name: string, tally: Tally | null, format = formatCoverage): Content =>
    tally && tally.total > 0
      ? html`<div class="total ${toneOf(tally, threshold)}" role="group" aria-label=${name}>
          <p class="row">
            <span class="tile-count">${format(tally)}</span> <strong class="grow">${name}</strong>
            <span class="muted">${formatTally(tally)}</span>
          </p>
          ${coverageBar(tally, threshold)}
          <p class="row">${icon(isBelow(tally, threshold) ? 'warning' : 'pass')}${describeStanding(tally, threshold)}</p>
        </div>`
      : nothing;
  const caveat = html`<p class="muted">Not counted: ${plural(unreported.length, 'source file')} that no report mentions.</p>`;
  const { title, of, format } = yardstickOf(report.details);
  return html`<div class="totals">${tile(title, of(totals), format)}${tile('Branches', totals.branches)}</div>
    ${otherFigure(report.details)}
    ${unreported.length > 0 ? caveat : nothing}`;
}

/** Go has two figures, and the threshold is held against one of them. */
function otherFigure({ totals, countsStatements }: CoverageDetails): Content {
  if (!totals?.statements) {
    return nothing;
  }
  const text = countsStatements
    ? `Lines: ${formatCoverage(totals.lines)} (${formatTally(totals.lines)}).`
    : `Go statements: ${formatStatements(totals.statements)} (${formatTally(totals.statements)}).`;
  return html`<p class="muted">${text}</p>`;
}

export function staleBanner(view: CoverageView): Content {
  const stale = view.report.details.files.filter((entry) => entry.stale).map(({ file }) => file);
  if (stale.length === 0) {
    return nothing;
  }
  return html`<div class="banner tone-warning">
    ${icon('history')}
    <div class="banner-text">
      <p>
        ${plural(stale.length, 'file')} changed after coverage was measured. Run the tests again for figures that
        fit the code.
      </p>
      ${fileList(view, 'Stale files', stale)}
    </div>
  </div>`;
}

export function unmeasuredSection(view: CoverageView): TemplateResult {
  const { commands } = view.report.details.tests;
  const renderCommand = ({
    folder,
    command,
  }: TestSuite['commands'][number]): TemplateResult => html`<p class="row coverage-command">
    <code class="path grow">${command}</code>
    ${folder === '' ? nothing : html`<span class="muted">in <span class="path">${folder}</span></span>`}
    ${copyButton(command)}
  </p>`;
  const how =
    commands.length > 0
      ? html`<p>To make one, run this, and then choose Run Again:</p>
          ${pagedList(view, 'commands', commands, renderCommand, FIRST_ITEMS)}`
      : html`<p>Run the tests with coverage switched on, and then choose Run Again.</p>`;
  return section(
    'Not measured',
    html`<p>There is no usable coverage report, so the threshold was not checked.</p>${how}`,
  );
}

/** Where the figures come from, and what they leave out. */
export function reportsSection(view: CoverageView): Content {
  const { details, startedAt } = view.report;
  const { reports, unmapped, unreported } = details;
  if (reports.length === 0 && unmapped.length === 0) {
    return nothing;
  }
  const renderReport = (used: CoverageDetails['reports'][number]): TemplateResult => html`<p class="row">
    ${fileLink(used.file)} <span class="count">${used.format}</span>
    <span class="muted" title=${used.writtenAt}>
      ${plural(used.mappedFiles, 'file')}, written ${describeAge(used.writtenAt, startedAt)}
    </span>
    ${used.staleFiles > 0 ? tag(plural(used.staleFiles, 'stale file'), 'Changed after this report was written', 'history') : nothing}
  </p>`;
  const unmappedList = disclosure(view, {
    key: 'unmapped',
    title: 'Paths that match no file here',
    count: unmapped.length,
    startsOpen: !details.measured,
    body: () => pagedList(view, 'unmapped', unmapped, (path) => html`<span class="path">${path}</span>`),
  });
  return section(
    'Coverage reports',
    html`${pagedList(view, 'reports', reports, renderReport, FIRST_ITEMS)}
      <div>${unmappedList}${fileList(view, 'Files in no report, and so in no total', unreported)}</div>`,
  );
}
