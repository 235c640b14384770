import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';
import { dataTable, numberColumn } from '../common/data-table';
import { fileLink, importedName, lineLink } from '../common/links';
import { pagedList } from '../common/paging';
import { count, section } from '../common/sections';
import { modelProse, summarySection } from '../report/summary-section';
import type { OverviewView } from './first-day-sections';

type Outline = NonNullable<OverviewDetails['outline']>;
type OutlineSymbol = Outline['symbols'][number];

/** An overview of one file: what it holds, what it needs and what needs it. */
export function fileOutline(view: OverviewView, outline: Outline): TemplateResult {
  const { totals, dataFlow } = view.report.details;
  return html`<p class="row">${fileLink(outline.file)}<span class="muted">${plural(totals.lines, 'line')}</span></p>
    ${summarySection(view)} ${modelProse('Data flow', dataFlow)} ${symbolsSection(view, outline)}
    <div class="columns overview">${importsSection(view, outline)} ${importersSection(view, outline)}</div>`;
}

function symbolsSection(view: OverviewView, { file, symbols }: Outline): TemplateResult {
  if (symbols.length === 0) {
    return section('Symbols', html`<p class="muted">No function or class was found.</p>`);
  }
  const table = dataTable<OutlineSymbol>(view, {
    key: 'symbols',
    label: 'Symbols',
    rows: symbols,
    firstPage: 20,
    textOf: ({ name, kind }) => `${name} ${kind}`,
    columns: [
      {
        title: 'Name',
        value: (row) => row.name,
        cell: ({ name, line }) => lineLink({ file, line }, { label: name, quote: name }),
      },
      { title: 'Kind', value: (row) => row.kind, cell: (row) => row.kind },
      { title: 'Visibility', value: (row) => row.visibility, cell: (row) => row.visibility },
      numberColumn('Complexity', (row) => row.complexity),
      numberColumn('Line', (row) => row.line),
    ],
  });
  return section('Symbols', table, count(symbols.length));
}

function importsSection(view: OverviewView, { file, imports, externalPackages }: Outline): TemplateResult {
  const list = pagedList(
    view,
    'outline-imports',
    imports,
    (entry) => html`<div class="row">
      ${fileLink(entry.file)} ${lineLink({ file, line: entry.line }, { label: `(line ${entry.line})`, quote: importedName(entry.file) })}
    </div>`,
  );
  const external = html`<p class="muted">Packages: ${externalPackages.join(', ')}</p>`;
  return section(
    'Imports',
    html`${imports.length > 0 ? list : html`<p class="muted">No import of a local file was found.</p>`}
    ${externalPackages.length > 0 ? external : nothing}`,
    count(imports.length),
  );
}

function importersSection(view: OverviewView, { file, importers }: Outline): TemplateResult {
  const body =
    importers.length > 0
      ? pagedList(view, 'outline-importers', importers, (entry) =>
          lineLink(entry, { quote: importedName(file) }),
        )
      : html`<p class="muted">No file was found to import it.</p>`;
  return section('Imported by', body, count(importers.length));
}
