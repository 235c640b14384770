import { html, nothing, type TemplateResult } from 'lit';
import { formatCount, plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';
import { describePart, type Part } from '../../report/details/parts';
import { ANALYSIS_TITLES, type BuiltInType, type ReportOf } from '../../report/report';
import { type Content, iconButton } from '../common/controls';
import { dataTable, numberColumn } from '../common/data-table';
import { fileLink, hostLink, lineLink } from '../common/links';
import { pageOf } from '../common/paging';
import { count, section } from '../common/sections';
import { host } from '../host';
import type { ReportView } from '../report/report-view';

export type OverviewView = ReportView<ReportOf<'overview'>>;
type Package = OverviewDetails['packages'][number];

const FEW_PARTS = 8;
const FIRST_USES = 2;
const FIRST_DEPENDENTS = 3;
const SCOPED_ANALYSES: [BuiltInType, icon: string][] = [
  ['overview', 'book'],
  ['architecture', 'type-hierarchy'],
  ['security', 'shield'],
];

export function copyButton(text: string): Content {
  if (!host().handles('copyText')) {
    return nothing;
  }
  return iconButton(`Copy ${text}`, 'copy', () => host().post({ type: 'copyText', text }));
}

/** Buttons that run an analysis on one package. */
export function packageActions(entry: Pick<Package, 'name' | 'folder'>, folder?: number): Content {
  if (!host().handles('run')) {
    return nothing;
  }
  const paths = entry.folder === '' ? [] : [entry.folder];
  return html`<span class="icon-buttons">${SCOPED_ANALYSES.map(([analysis, iconName]) =>
    iconButton(`${ANALYSIS_TITLES[analysis]} of ${entry.name}`, iconName, () =>
      host().post({ type: 'run', analysis, paths, folder }),
    ),
  )}</span>`;
}

export function partsSection(view: OverviewView): Content {
  const { parts, packages } = view.report.details;
  // Many libraries are in the table of packages.
  const rows = parts.filter(
    ({ kind }) => kind !== 'library' || parts.length <= FEW_PARTS || packages.length === 0,
  );
  if (parts.length < 2 || rows.length === 0) {
    return nothing;
  }
  const table = dataTable<Part>(view, {
    key: 'parts',
    label: 'Parts',
    rows,
    textOf: (part) => `${part.name} ${describePart(part)}`,
    columns: [
      { title: 'Part', cell: ({ name }) => name },
      { title: 'Is', cell: describePart },
      {
        title: 'Folder',
        cell: ({ folder }) => (folder ? fileLink(folder) : html`<span class="path">./</span>`),
      },
      { title: 'Lines', isNumber: true, cell: ({ lines }) => (lines > 0 ? formatCount(lines) : '–') },
      { title: 'Analyse', isNumber: true, cell: (row) => packageActions(row) },
    ],
  });
  return section('Parts', table, count(rows.length));
}

export function dataModelsSection(view: OverviewView): Content {
  const { dataModels } = view.report.details;
  if (dataModels.length === 0) {
    return nothing;
  }
  const table = dataTable(view, {
    key: 'models',
    label: 'Data models',
    rows: dataModels,
    textOf: ({ name, kind, file }) => `${name} ${kind} ${file}`,
    columns: [
      { title: 'Name', value: (row) => row.name, cell: (row) => html`<span class="path">${row.name}</span>` },
      { title: 'Kind', cell: (row) => row.kind },
      { title: 'Source', value: (row) => row.file, cell: (row) => lineLink(row, { quote: row.name }) },
    ],
  });
  return section('Data models', table, count(dataModels.length));
}

export function commandsSection(view: OverviewView): Content {
  const { commands } = view.report.details;
  if (commands.length === 0) {
    return nothing;
  }
  const table = dataTable(view, {
    key: 'commands',
    label: 'Commands',
    rows: commands,
    textOf: ({ purpose, command, folder }) => `${purpose} ${command} ${folder}`,
    columns: [
      { title: 'To', cell: ({ purpose }) => html`<span class="unbroken">${purpose}</span>` },
      {
        title: 'Command',
        cell: ({ command, folder }) => html`<span class="path">${command}</span> ${copyButton(command)}
          ${folder ? html`<span class="muted">in ${folder}</span>` : nothing}`,
      },
      { title: 'Source', cell: (command) => lineLink(command) },
    ],
  });
  return section('Build, run and test', table);
}

export function routesSection(view: OverviewView): Content {
  const { routes } = view.report.details;
  if (routes.length === 0) {
    return nothing;
  }
  const table = dataTable(view, {
    key: 'routes',
    label: 'Routes',
    rows: routes,
    textOf: ({ method, path, file }) => `${method} ${path} ${file}`,
    columns: [
      {
        title: 'Method',
        value: (row) => row.method,
        cell: (row) => html`<span class="count">${row.method}</span>`,
      },
      { title: 'Path', value: (row) => row.path, cell: (row) => html`<span class="path">${row.path}</span>` },
      { title: 'Source', value: (row) => row.file, cell: (row) => lineLink(row, { quote: row.path }) },
    ],
  });
  return section('HTTP routes', table, count(routes.length));
}

export function environmentSection(view: OverviewView): Content {
  const { environment } = view.report.details;
  if (environment.length === 0) {
    return nothing;
  }
  const table = dataTable(view, {
    key: 'environment',
    label: 'Variables',
    rows: environment,
    textOf: ({ name }) => name,
    columns: [
      { title: 'Name', value: (row) => row.name, cell: (row) => html`<span class="path">${row.name}</span>` },
      {
        title: 'Used at',
        cell: ({ name, uses }) => {
          const page = pageOf(view, `uses:${name}`, uses, FIRST_USES);
          return html`<span class="row">${page.items.map((use) => lineLink(use, { quote: name }))}${page.more}</span>`;
        },
      },
    ],
  });
  return section('Environment variables', table, count(environment.length));
}

export function packagesSection(view: OverviewView): Content {
  const { packages } = view.report.details;
  if (packages.length === 0) {
    return nothing;
  }
  const table = dataTable<Package>(view, {
    key: 'packages',
    label: 'Packages',
    rows: packages.toSorted((a, b) => b.lines - a.lines),
    textOf: ({ name, folder, purpose }) => `${name} ${folder} ${purpose}`,
    columns: [
      {
        title: 'Package',
        value: ({ name }) => name,
        cell: ({ name, manifest, purpose }) => html`${hostLink(name, { type: 'openFile', file: manifest })}
          <p class="muted">${purpose}</p>`,
      },
      { title: 'Dependents', cell: (row) => dependents(view, row) },
      numberColumn('Lines', ({ lines }) => lines),
      { title: 'Analyse', isNumber: true, cell: (row) => packageActions(row) },
    ],
  });
  return section('Packages', table, count(packages.length));
}

function dependents(view: OverviewView, entry: Package): TemplateResult {
  const page = pageOf(view, `dependents:${entry.manifest}`, entry.dependents, FIRST_DEPENDENTS);
  return html`<span class="muted">${page.items.join(', ') || 'None'}</span> ${page.more}`;
}

export function readingOrderSection(view: OverviewView): Content {
  const { readingOrder } = view.report.details;
  const steps = readingOrder.map(
    ({ file, reason }) =>
      html`<li><div class="pair">${fileLink(file)}<span class="muted">${reason}</span></div></li>`,
  );
  return steps.length > 0 ? section('Reading order', html`<ol class="steps">${steps}</ol>`) : nothing;
}

export function centralFilesSection(view: OverviewView): Content {
  const { centralFiles } = view.report.details;
  if (centralFiles.length === 0) {
    return nothing;
  }
  const table = dataTable<OverviewDetails['centralFiles'][number]>(view, {
    key: 'central',
    label: 'Central files',
    rows: centralFiles,
    columns: [
      { title: 'File', cell: ({ file }) => fileLink(file) },
      numberColumn('Importers', ({ importers }) => importers),
    ],
  });
  return section('Central files', table);
}

export function hotspotsSection(view: OverviewView): Content {
  const { hotspots, commitsRead, sizes } = view.report.details;
  if (sizes.length === 0) {
    return nothing;
  }
  if (hotspots.length === 0) {
    const reason =
      commitsRead === 0
        ? 'There is no git history to show which complex files change often.'
        : `No complex file changed often in the last ${plural(commitsRead, 'commit')}.`;
    return section('Hotspots', html`<p class="muted">${reason}</p>`);
  }
  const table = dataTable<OverviewDetails['hotspots'][number]>(view, {
    key: 'hotspots',
    label: 'Hotspots',
    rows: hotspots,
    columns: [
      { title: 'File', cell: ({ file }) => fileLink(file) },
      numberColumn('Complexity', ({ complexity }) => complexity),
      numberColumn('Commits', ({ commits }) => commits),
    ],
  });
  const basis = `complexity × changes in ${plural(commitsRead, 'commit')}`;
  return section('Hotspots', table, html`<span class="muted">${basis}</span>`);
}
