import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount } from '../../base/format';
import type { Navigable } from '../navigation';
import { type Content, icon } from './controls';
import { pageOf } from './paging';

export interface Column<Row> {
  title: string;
  hint?: string;
  /** Shown after the title. */
  aside?: Content;
  isNumber?: boolean;
  cell(row: Row): unknown;
  /** Makes the column sortable. */
  value?(row: Row): string | number;
}

interface DataTable<Row> {
  key: string;
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  firstPage?: number;
  /** Gives a long table a filter box, which searches this text. */
  textOf?(row: Row): string;
  /** Drawn at full width below a row that the reader has opened. */
  detailOf?(row: Row): Content;
}

const FIRST_ROWS = 10;

export function numberColumn<Row>(title: string, value: (row: Row) => number, hint?: string): Column<Row> {
  return { title, hint, isNumber: true, value, cell: (row) => formatCount(value(row)) };
}

/** A paged table that remembers its order and filter. */
export function dataTable<Row>(view: Navigable, table: DataTable<Row>): TemplateResult {
  const { key, label, columns, firstPage = FIRST_ROWS } = table;
  const hasFilter = table.textOf !== undefined && table.rows.length > firstPage;
  const rows = sortRows(view, table, hasFilter ? filterRows(view, table) : table.rows);
  const page = pageOf(view, key, rows, firstPage);
  const renderRow = (row: Row): TemplateResult => html`<tr>
    ${columns.map((column) => html`<td class=${column.isNumber ? 'number' : ''}>${column.cell(row)}</td>`)}
  </tr>${detailRow(table.detailOf?.(row) ?? nothing, columns.length)}`;
  return html`${hasFilter ? filterBox(view, key, `Filter ${label.toLowerCase()}`) : nothing}
    <div class="data-table">
      <table aria-label=${label}>
        <thead><tr>${columns.map((column) => heading(view, key, column))}</tr></thead>
        <tbody>${page.items.map(renderRow)}</tbody>
      </table>
    </div>
    ${rows.length === 0 ? html`<p class="empty">Nothing matches this filter.</p>` : nothing} ${page.more}`;
}

function detailRow(detail: Content, span: number): Content {
  return detail === nothing ? nothing : html`<tr class="detail"><td colspan=${span}>${detail}</td></tr>`;
}

function filterRows<Row>(view: Navigable, table: DataTable<Row>): Row[] {
  const words = (view.navigation.tableFilters[table.key] ?? '').toLowerCase().split(/\s+/);
  return table.rows.filter((row) => {
    const text = table.textOf?.(row).toLowerCase() ?? '';
    return words.every((word) => text.includes(word));
  });
}

function sortRows<Row>(view: Navigable, table: DataTable<Row>, rows: readonly Row[]): readonly Row[] {
  const order = view.navigation.tableOrders[table.key];
  const column = table.columns.find(({ title }) => title === order?.column);
  if (!order || !column) {
    return rows;
  }
  return rows.toSorted((a, b) => {
    const [first = '', second = ''] = [column.value?.(a), column.value?.(b)];
    const rising = column.isNumber ? Number(first) - Number(second) : `${first}`.localeCompare(`${second}`);
    return order.direction === 'ascending' ? rising : -rising;
  });
}

function filterBox(view: Navigable, key: string, label: string): TemplateResult {
  const { tableFilters } = view.navigation;
  const filter = (event: Event): void =>
    view.navigate({ tableFilters: { ...tableFilters, [key]: (event.target as HTMLInputElement).value } });
  return html`<input
    type="search"
    aria-label=${label}
    placeholder=${label}
    .value=${live(tableFilters[key] ?? '')}
    @input=${filter}
  />`;
}

function heading<Row>(view: Navigable, key: string, column: Column<Row>): TemplateResult {
  const { tableOrders } = view.navigation;
  const current = tableOrders[key]?.column === column.title ? tableOrders[key].direction : undefined;
  const sort = (): void => {
    const descends = current ? current === 'ascending' : column.isNumber;
    const direction = descends ? 'descending' : 'ascending';
    view.navigate({ tableOrders: { ...tableOrders, [key]: { column: column.title, direction } } });
  };
  const arrow = current ? icon(current === 'ascending' ? 'arrow-up' : 'arrow-down') : nothing;
  return html`<th class=${column.isNumber ? 'number' : ''} title=${column.hint ?? nothing} aria-sort=${current ?? nothing}>
    ${'value' in column ? html`<button class="sort" @click=${sort}>${column.title}${arrow}</button>` : column.title}
    ${column.aside ?? nothing}
  </th>`;
}
