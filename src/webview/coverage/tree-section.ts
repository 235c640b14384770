import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { formatCount, plural } from '../../base/format';
import {
  formatCoverage,
  formatTally,
  isBelow,
  type Yardstick,
  yardstickOf,
} from '../../report/coverage-wording';
import type { Tally } from '../../report/details/coverage';
import { type Content, hostButton, icon, tag } from '../common/controls';
import { chevron, section, setOpen } from '../common/sections';
import { host } from '../host';
import { coverageBar } from './coverage-bar';
import type { CoverageView } from './measure-sections';
import { folderKey, PAGE, sortsByUncovered, TREE_KEY, type TreeRow, visibleRows } from './tree-rows';

export function treeSection(view: CoverageView): Content {
  const { details } = view.report;
  if (details.files.length === 0) {
    return nothing;
  }
  const rows = visibleRows(details, view.navigation);
  const current = rows.find(({ node }) => node.path === view.navigation.treeRow) ?? rows[0];
  const hasBranches = (details.totals?.branches?.total ?? 0) > 0;
  const yardstick = yardstickOf(details);
  const tree = html`<div>
    <div class="tree-row tree-heading muted" aria-hidden="true">
      <span>Name</span><span>${yardstick.title}</span>${hasBranches ? html`<span>Branches</span>` : nothing}
    </div>
    <div role="tree" aria-label="Coverage by folder">
      ${repeat(
        rows,
        ({ node }) => node.path,
        (row, index) => html`<div
          class="tree-row"
          role="treeitem"
          tabindex=${row === current ? 0 : -1}
          aria-label=${describeRow(row, details.threshold, yardstick)}
          aria-level=${row.level}
          aria-posinset=${row.position}
          aria-setsize=${row.siblings}
          aria-expanded=${row.isOpen ?? nothing}
          @focus=${() => view.navigate({ treeRow: row.node.path })}
          @click=${() => activate(view, row)}
          @keydown=${(event: KeyboardEvent) => handleKey(event, view, rows, index)}
        >
          ${nameCell(row)}
          ${row.isMore ? nothing : measureCell(row.node.lines, details.threshold, yardstick.format)}
          ${row.isMore || !hasBranches ? nothing : measureCell(row.node.branches, details.threshold)}
        </div>`,
      )}
    </div>
  </div>`;
  return section(
    'By folder',
    html`${toolbar(view)} ${rows.length > 0 ? tree : html`<p class="empty">Nothing matches this filter.</p>`}`,
    html`<span class="count">${plural(details.files.length, 'file')}</span>`,
  );
}

function toolbar(view: CoverageView): TemplateResult {
  const { tableFilters, tableOrders } = view.navigation;
  const byUncovered = sortsByUncovered(view.navigation);
  const filter = (event: Event): void =>
    view.navigate({
      tableFilters: { ...tableFilters, [TREE_KEY]: (event.target as HTMLInputElement).value },
    });
  const toggleOrder = (): void => {
    const { [TREE_KEY]: _order, ...others } = tableOrders;
    const order = { column: 'Uncovered', direction: 'descending' } as const;
    view.navigate({ tableOrders: byUncovered ? others : { ...others, [TREE_KEY]: order } });
  };
  return html`<div class="row actions">
    <input
      type="search"
      aria-label="Filter files"
      placeholder="Filter files"
      .value=${live(tableFilters[TREE_KEY] ?? '')}
      @input=${filter}
    />
    <button class="chip" aria-pressed=${byUncovered} @click=${toggleOrder}>Most uncovered first</button>
    ${hostButton('Show in Gutter', { type: 'showCoverage' }, { icon: 'coverage' })}
  </div>`;
}

function nameCell(row: TreeRow): TemplateResult {
  const { node, level, isOpen, isMore } = row;
  const indents = Array.from({ length: level - 1 }, () => html`<span class="indent"></span>`);
  const label = isMore
    ? html`${icon('ellipsis')}<span class="text-button">${describeMore(row)}</span>`
    : html`${isOpen === undefined ? icon('file') : chevron(isOpen)}<span class="path">${node.name}</span>
        ${node.stale ? tag('stale', 'Changed after coverage was measured', 'history') : nothing}`;
  return html`<span class="tree-name">${indents}${label}</span>`;
}

function measureCell(tally: Tally | null, threshold: number, format = formatCoverage): TemplateResult {
  if (!tally || tally.total === 0) {
    return html`<span class="measure muted"><span class="share">–</span></span>`;
  }
  return html`<span class="measure" title=${formatTally(tally)}>
    <span class="share">${format(tally)}</span>${coverageBar(tally, threshold)}
  </span>`;
}

function describeMore({ position, siblings }: TreeRow): string {
  const rest = siblings - position + 1;
  return rest > PAGE ? `Show ${PAGE} more of ${formatCount(rest)}` : `Show ${rest} more`;
}

function describeRow(row: TreeRow, threshold: number, { unit, format }: Yardstick): string {
  if (row.isMore) {
    return describeMore(row);
  }
  const { name, lines, branches, stale } = row.node;
  const measure = (what: string, tally: Tally | null): string[] =>
    tally && tally.total > 0
      ? [`${what} ${format(tally)}${isBelow(tally, threshold) ? ' below the threshold' : ''}`]
      : [];
  return [
    name,
    ...(stale ? ['stale'] : []),
    ...measure(`${unit}s`, lines),
    ...measure('branches', branches),
  ].join(', ');
}

function activate(view: CoverageView, { node, parent, position, isOpen, isMore }: TreeRow): void {
  if (isMore) {
    view.navigate({ shown: { ...view.navigation.shown, [folderKey(parent)]: position - 1 + PAGE } });
  } else if (isOpen === undefined) {
    host().post({ type: 'openFile', file: node.path });
  } else {
    setOpen(view, folderKey(node.path), !isOpen);
  }
}

/** The keys of the WAI-ARIA tree pattern. */
function handleKey(event: KeyboardEvent, view: CoverageView, rows: readonly TreeRow[], index: number): void {
  const row = rows[index];
  if (!row || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  const items = (event.currentTarget as HTMLElement).parentElement?.children;
  const focus = (target: number): void => (items?.[target] as HTMLElement | undefined)?.focus();
  const act = (): void => activate(view, row);
  const keys: Record<string, () => void> = {
    ArrowDown: () => focus(index + 1),
    ArrowUp: () => focus(index - 1),
    Home: () => focus(0),
    End: () => focus(rows.length - 1),
    ArrowRight: () => (row.isOpen === false ? act() : focus(row.isOpen ? index + 1 : index)),
    ArrowLeft: () => (row.isOpen ? act() : focus(rows.findIndex(({ node }) => node.path === row.parent))),
    Enter: act,
    ' ': act,
  };
  const action = keys[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}
