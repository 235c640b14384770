import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { Component } from '../../report/details/architecture';
import { type Content, modelTag } from '../common/controls';
import { type Column, dataTable, numberColumn } from '../common/data-table';
import { fileLink, lineLink } from '../common/links';
import { pagedList, pageOf } from '../common/paging';
import { count, disclosure, section } from '../common/sections';
import { componentName } from '../map/fold-graph';
import type { ArchitectureView } from '../map/map-section';
import { fileList } from '../report/file-lists';

const FIRST_IN_LAYER = 8;

export function layersSection(view: ArchitectureView): Content {
  const { layers } = view.report.details;
  if (layers.length < 2) {
    return nothing;
  }
  const rows = layers.map(({ level, components }) => {
    const page = pageOf(view, `layer:${level}`, components, FIRST_IN_LAYER);
    return html`<div>
      <dt class="muted">Level ${level}</dt>
      <dd class="row">${page.items.map(componentLink)}${page.more}</dd>
    </div>`;
  });
  return section(
    'Layers',
    html`<dl class="layers">${rows}</dl>`,
    html`<span class="muted">Each imports only from lower levels, or from its own in a cycle</span>`,
  );
}

function componentLink(path: string): TemplateResult {
  return path === '' ? html`<span class="path">${componentName(path)}</span>` : fileLink(path);
}

export function componentsSection(view: ArchitectureView): Content {
  const { components } = view.report.details;
  if (components.length === 0) {
    return nothing;
  }
  const role: Column<Component> = {
    title: 'Role',
    aside: modelTag(),
    value: (row) => `${row.group} ${row.role}`,
    cell: (row) => html`${row.group ? html`<span class="count">${row.group}</span>` : nothing} ${row.role}`,
  };
  const table = dataTable<Component>(view, {
    key: 'components',
    label: 'Components',
    rows: components.toSorted((a, b) => b.lines - a.lines),
    firstPage: 15,
    textOf: (row) => `${row.path} ${row.name} ${row.group} ${row.role}`,
    columns: [
      { title: 'Component', value: (row) => row.path, cell: (row) => componentLink(row.path) },
      ...(components.some((row) => row.role !== '' || row.group !== '') ? [role] : []),
      numberColumn('Files', (row) => row.files),
      numberColumn('Lines', (row) => row.lines),
      numberColumn('Fan-in', (row) => row.fanIn, 'How many components import it'),
      numberColumn('Fan-out', (row) => row.fanOut, 'How many components it imports'),
      {
        title: 'Instability',
        hint: '0 is only depended on, 1 only depends',
        isNumber: true,
        value: (row) => row.instability,
        cell: (row) => (row.fanIn + row.fanOut === 0 ? '–' : row.instability.toFixed(2)),
      },
    ],
  });
  return section('Components', table, count(components.length));
}

export function looseEndsSection(view: ArchitectureView): Content {
  const { orphans, unresolved, externalPackages } = view.report.details;
  if (orphans.length + unresolved.length + externalPackages.length === 0) {
    return nothing;
  }
  const unresolvedList = disclosure(view, {
    key: 'unresolved',
    title: 'Unresolved imports',
    count: unresolved.length,
    body: () => html`<p class="muted">They look local but lead to no file, so the map has no arrow for them.</p>
      ${pagedList(
        view,
        'unresolved',
        unresolved,
        (entry) =>
          html`<div class="pair">${lineLink(entry, { quote: entry.specifier })}<span class="path">${entry.specifier}</span></div>`,
      )}`,
  });
  const externalList = disclosure(view, {
    key: 'external',
    title: 'External packages',
    count: externalPackages.length,
    body: () =>
      pagedList(
        view,
        'external',
        externalPackages,
        ({ name, files }) => html`<div class="pair">
          <span class="path">${name}</span><span class="muted">imported by ${plural(files, 'file')}</span>
        </div>`,
      ),
  });
  return section(
    'Without an arrow',
    html`<div>${fileList(view, 'Orphans, which neither import nor are imported', orphans)}${unresolvedList}${externalList}</div>`,
  );
}
