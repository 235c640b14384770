import { html, nothing, type TemplateResult } from 'lit';
import { memoise } from '../../base/collections';
import { describeChain, formatBytes, isOutdated, packageLabel } from '../../report/dependency-wording';
import { type DependenciesDetails, type Package, versionGapSchema } from '../../report/details/dependencies';
import { type Content, tag } from '../common/controls';
import { type Column, dataTable } from '../common/data-table';
import { locationLink, webLink } from '../common/links';
import { pageOf } from '../common/paging';
import { chevron, count, section, setOpen } from '../common/sections';
import { type DependenciesView, importPlaces, openAdvisories } from './package-parts';

const FIRST_PACKAGES = 15;
const FIRST_ITEMS = 8;

interface Row {
  entry: Package;
  position: number;
  /** Outlives a new run, in which positions change. */
  key: string;
  advisories: number;
  text: string;
}

/** What needs attention first, then what the project asked for. */
const rowsOf = memoise((details: DependenciesDetails): Row[] => {
  const open = openAdvisories(details);
  const rows = details.packages.map((entry, position) => {
    const { ecosystem, name, version, license, deprecated } = entry;
    const advisories = open.get(position) ?? [];
    const words = [
      name,
      version,
      ecosystem,
      license,
      describeUse(entry),
      isOutdated(entry) && `outdated ${entry.gap}`,
      deprecated !== undefined && 'deprecated',
      ...advisories.flatMap(({ id, aliases }) => ['vulnerable', id, ...aliases]),
    ];
    const key = `why:${ecosystem}:${name}:${version}`;
    return { entry, position, key, advisories: advisories.length, text: words.filter(Boolean).join(' ') };
  });
  return rows.sort((a, b) => b.advisories - a.advisories || Number(b.entry.direct) - Number(a.entry.direct));
});

export function packagesSection(view: DependenciesView): Content {
  const rows = rowsOf(view.report.details);
  if (rows.length === 0) {
    return nothing;
  }
  const table = dataTable(view, {
    key: 'packages',
    label: 'Packages',
    rows,
    columns: columnsOf(view),
    firstPage: FIRST_PACKAGES,
    textOf: ({ text }) => text,
    detailOf: ({ key, position }) => (view.navigation.open[key] ? whyItIsHere(view, position, key) : nothing),
  });
  const hint = html`<span class="muted small">Open a package to see why it is here.</span>`;
  return section('Packages', table, html`${count(rows.length)} ${hint}`);
}

/** A column that nothing was learnt for is left out: its blanks would read as "fine". */
function columnsOf(view: DependenciesView): Column<Row>[] {
  const { packages, advisories } = view.report.details;
  const columns: (Column<Row> | false)[] = [
    { title: 'Package', value: ({ entry }) => entry.name, cell: (row) => nameCell(view, row) },
    { title: 'Version', cell: ({ entry }) => entry.version ?? unknown() },
    packages.some(({ latest }) => latest !== undefined) && {
      title: 'Latest',
      hint: 'Sorts by how far behind a package is',
      value: ({ entry }) =>
        versionGapSchema.options.length - versionGapSchema.options.indexOf(entry.gap ?? 'none'),
      cell: ({ entry }) =>
        html`${entry.latest} ${isOutdated(entry) ? html`<span class="muted small">${entry.gap}</span>` : nothing}`,
    },
    {
      title: 'Use',
      value: ({ entry }) => describeUse(entry),
      cell: ({ entry }) => describeUse(entry) || unknown(),
    },
    packages.some(({ license }) => license !== null) && {
      title: 'Licence',
      value: ({ entry }) => entry.license ?? '',
      cell: ({ entry }) => entry.license ?? unknown(),
    },
    advisories.length > 0 && {
      title: 'Advisories',
      isNumber: true,
      value: (row) => row.advisories,
      cell: (row) => row.advisories || '',
    },
    packages.some(({ installedBytes }) => installedBytes !== undefined) && {
      title: 'Size',
      hint: 'Installed, without what it brings in',
      isNumber: true,
      value: ({ entry }) => entry.installedBytes ?? -1,
      cell: ({ entry }) => (entry.installedBytes === undefined ? '' : formatBytes(entry.installedBytes)),
    },
  ];
  return columns.filter((column) => column !== false);
}

function nameCell(view: DependenciesView, { entry, key }: Row): TemplateResult {
  const isOpen = view.navigation.open[key] ?? false;
  return html`<div class="row">
    <button class="package-name" aria-expanded=${isOpen} title="Why is this here?" @click=${() => setOpen(view, key, !isOpen)}>
      ${chevron(isOpen)}<span class="path">${entry.name}</span>
    </button>
    ${entry.deprecated === undefined ? nothing : tag('deprecated', entry.deprecated, 'warning')}
  </div>`;
}

function describeUse({ direct, dev, source }: Package): string {
  const words = [direct === true && 'direct', direct === false && 'transitive', dev && 'dev'];
  return [...words, source !== 'registry' && source].filter(Boolean).join(', ');
}

function unknown(): TemplateResult {
  return html`<span class="muted">unknown</span>`;
}

function whyItIsHere(view: DependenciesView, position: number, key: string): Content {
  const { details } = view.report;
  const entry = details.packages[position];
  if (!entry) {
    return nothing;
  }
  const { declared, chain, parents, deprecated } = entry;
  const line = <Item>(title: string, items: readonly Item[], render: (item: Item) => unknown): Content => {
    const page = pageOf(view, `${key}:${title}`, items, FIRST_ITEMS);
    const values = html`${page.items.map((item) => html`<span>${render(item)}</span> `)}${page.more}`;
    return items.length > 0 ? term(title, values) : nothing;
  };
  const isUnexplained = declared.length + chain.length + parents.length === 0;
  return html`<dl class="coverage why">
    ${line('Declared in', declared, (place) => html`${locationLink(place, { quote: entry.name })} ${place.range}`)}
    ${chain.length > 0 ? term('Brought in by', describeChain(details.packages, position)) : nothing}
    ${line('Needed by', parents, (parent) => packageLabel(details.packages[parent]))}
    ${isUnexplained ? term('Brought in by', 'The project’s files do not say.') : nothing}
    ${term('In this code', importPlaces(entry))}
    ${line('Advisories', openAdvisories(details).get(position) ?? [], ({ id, url }) => webLink(url, id))}
    ${deprecated === undefined ? nothing : term('Deprecated', deprecated || 'No reason was given.')}
  </dl>`;
}

function term(title: string, value: TemplateResult | string): TemplateResult {
  return html`<dt>${title}</dt><dd class="row">${value}</dd>`;
}
