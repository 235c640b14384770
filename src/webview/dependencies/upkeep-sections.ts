import { html, nothing, type TemplateResult } from 'lit';
import { formatBytes, packageLabel } from '../../report/dependency-wording';
import type { DependenciesDetails } from '../../report/details/dependencies';
import type { Content } from '../common/controls';
import { dataTable, numberColumn } from '../common/data-table';
import { fileLink } from '../common/links';
import { pagedList } from '../common/paging';
import { proseWithCode } from '../common/prose-with-code';
import { disclosure, section } from '../common/sections';
import { type DependenciesView, placeLinks } from './package-parts';

const FIRST_ITEMS = 10;

export function upkeepSection(view: DependenciesView): Content {
  const { heavy, unused, undeclared, duplicates, packages } = view.report.details;
  const fold = <Item>(
    title: string,
    items: readonly Item[],
    pair: (item: Item) => [string, unknown],
  ): Content =>
    disclosure(view, {
      key: `upkeep:${title}`,
      title,
      count: items.length,
      startsOpen: items.length <= FIRST_ITEMS,
      body: () => pagedList(view, `upkeep:${title}`, items, (item) => pairRow(...pair(item)), FIRST_ITEMS),
    });
  const folds = [
    fold('Imported, but not declared', undeclared, ({ name, manifest, importedBy }) => [
      name,
      html`${placeLinks(importedBy, name)} <span class="muted">missing from</span> ${fileLink(manifest)}`,
    ]),
    fold('Declared, but no use was found', unused, ({ name, manifest }) => [name, fileLink(manifest)]),
    fold('Heavy, and imported by browser code', heavy, (entry) => [
      packageLabel(packages[entry.package]),
      html`<span>${formatBytes(entry.bytes)} installed</span> ${placeLinks(entry.importedBy, packages[entry.package]?.name)}`,
    ]),
    fold('In several versions', duplicates, ({ name, versions }) => [name, versions.join(' · ')]),
  ];
  return folds.some((part) => part !== nothing) ? section('Upkeep', html`<div>${folds}</div>`) : nothing;
}

function pairRow(name: string, value: unknown): TemplateResult {
  return html`<div class="pair"><span class="path">${name}</span><span class="row">${value}</span></div>`;
}

export function projectsSection(view: DependenciesView): TemplateResult {
  const { projects } = view.report.details;
  const table = dataTable<DependenciesDetails['projects'][number]>(view, {
    key: 'projects',
    label: 'Projects',
    rows: projects,
    textOf: ({ lockfile, manifests, manager }) => [lockfile, manager, ...manifests].join(' '),
    columns: [
      { title: 'File', cell: ({ lockfile, manifests }) => fileLink(lockfile ?? manifests[0] ?? '') },
      { title: 'Manager', cell: ({ manager }) => manager },
      numberColumn('Manifests', ({ manifests }) => manifests.length),
      numberColumn('Packages', ({ packages }) => packages),
      {
        title: 'Depth',
        hint: 'The longest chain. A direct dependency is at 1',
        isNumber: true,
        value: ({ depth }) => depth ?? -1,
        cell: ({ depth }) => depth ?? html`<span class="muted">unknown</span>`,
      },
    ],
  });
  const limits = [...new Set(projects.flatMap((project) => project.limits))];
  const untold = disclosure(view, {
    key: 'limits',
    title: 'What these files cannot tell',
    count: limits.length,
    startsOpen: true,
    body: () =>
      pagedList(
        view,
        'limits',
        limits,
        (limit) => html`<p class="item muted"><span>${proseWithCode(limit)}</span></p>`,
        FIRST_ITEMS,
      ),
  });
  return section('What was read', html`${table} ${untold}`);
}
