import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import { printable } from '../../base/printable';
import type {
  AccessChange,
  Affected,
  ListedCandidate,
  RuleFileChange,
  TaughtRule,
} from '../../report/details/teach';
import type { ReportOf } from '../../report/report';
import {
  ACCESS_TITLE,
  describeAccessChange,
  describeAffected,
  describeRule,
  describeSigns,
  EFFECT_TITLES,
} from '../../report/teach-wording';
import { type Content, hostButton, icon } from '../common/controls';
import { type Column, dataTable, numberColumn } from '../common/data-table';
import { lineLink } from '../common/links';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { count, section } from '../common/sections';
import { quoteCheckedTag } from '../findings/labels';
import type { ReportView } from '../report/report-view';

type TeachView = ReportView<ReportOf<'teach'>>;

const FIRST_ROWS = 20;
const COLUMNS: Column<ListedCandidate>[] = [
  { title: 'Call', cell: ({ call }) => html`<code>${printable(call)}</code>`, value: ({ call }) => call },
  { title: 'Why', cell: ({ signs }) => describeSigns(signs) },
  { title: 'First use', cell: ({ uses: [first] }) => (first ? lineLink(first) : nothing) },
  numberColumn('Uses', ({ useCount }) => useCount),
];

export function teachView(view: TeachView): TemplateResult {
  const { summary, details } = view.report;
  const { rules, effect, refused } = details;
  const effects = EFFECT_TITLES.map(([part, title]) =>
    listSection(view, title, effect?.[part] ?? [], findingRow),
  );
  return html`<p>${summary}</p>
    ${listSection(view, 'Proposed rules', rules, ruleCard)} ${effects}
    ${listSection(view, ACCESS_TITLE, effect?.endpoints ?? [], accessRow)} ${changesSection(view)}
    ${listSection(
      view,
      'Refused proposals',
      refused,
      ({ call, role, reason }) =>
        html`<p><code>${printable(call)}</code> as ${printable(role)}. ${printable(reason)}</p>`,
    )}
    ${candidatesSection(view)}`;
}

function listSection<Item>(
  view: TeachView,
  title: string,
  items: readonly Item[],
  render: (item: Item) => TemplateResult,
): Content {
  return items.length === 0
    ? nothing
    : section(title, pagedList(view, title, items, render), count(items.length));
}

function ruleCard(rule: TaughtRule): TemplateResult {
  const { call, reason, hides } = rule;
  return html`<article class="card panel taught" aria-label=${call}>
    <h3><code>${printable(call)}</code> ${describeRule(rule)}</h3>
    <p>${proseWithCode(reason)}</p>
    <p class="row">${lineLink(rule)} ${quoteCheckedTag()}</p>
    ${hides.map((finding) => html`<p class="row doubt">${icon('eye-closed')} Hides ${finding.title} ${lineLink(finding)}</p>`)}
  </article>`;
}

function findingRow(finding: Affected): TemplateResult {
  return html`<p class="row">
    <span>${finding.title}</span> ${lineLink(finding)} <span class="muted">${describeAffected(finding)}</span>
  </p>`;
}

function accessRow(change: AccessChange): TemplateResult {
  return html`<p class="row"><span>${printable(describeAccessChange(change))}</span> ${lineLink(change)}</p>`;
}

function changesSection({ report, isRunning }: TeachView): Content {
  const { changes } = report.details;
  const write = hostButton('Write Rules', { type: 'writeRules' }, { icon: 'check', primary: true });
  const approval = html`<div class="row actions">
    ${write} <span class="muted">Nothing is written until you say so. From then on the rules need no model.</span>
  </div>`;
  return changes.length === 0
    ? nothing
    : section(
        'Changes to the rule files',
        html`${changes.map(diffBlock)} ${isRunning || write === nothing ? nothing : approval}`,
      );
}

function diffBlock({ file, diff }: RuleFileChange): TemplateResult {
  const lines = printable(diff)
    .split('\n')
    .map((line, index) => {
      const kind = index < 2 || line.startsWith('@') ? 'muted' : line.startsWith('+') ? 'inserted' : '';
      return html`<span class="line-text ${kind}">${line}</span>`;
    });
  return html`<div class="code diff" role="group" aria-label=${file}>${lines}</div>`;
}

function candidatesSection(view: TeachView): Content {
  const { candidates, unlisted } = view.report.details;
  const table = dataTable(view, {
    key: 'candidates',
    label: 'Calls',
    rows: candidates,
    columns: COLUMNS,
    firstPage: FIRST_ROWS,
    textOf: ({ call, uses }) => [call, ...uses.map(({ file }) => file)].join(' '),
  });
  const more = html`<p class="muted">${formatCount(unlisted)} more are not listed. Teach Pollux one folder to see those in it.</p>`;
  return candidates.length === 0
    ? nothing
    : section(
        'Calls that no rule describes',
        html`${table} ${unlisted > 0 ? more : nothing}`,
        count(candidates.length),
      );
}
