import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';
import { describePart } from '../../report/details/parts';
import type { Content } from '../common/controls';
import { hostLink, lineLink } from '../common/links';
import { pagedList } from '../common/paging';
import { disclosure } from '../common/sections';
import type { Navigable } from '../navigation';
import { copyButton, packageActions } from '../overview/first-day-sections';

const FIRST_ITEMS = 8;

/** The first day's answers, one line each, around the `lists`. `folder` is the workspace folder's position. */
export function measuredFolds(
  view: Navigable,
  details: OverviewDetails,
  folder: number,
  lists: Content[],
): Content[] {
  const fold = <Item>(title: string, items: Item[], render: (item: Item) => TemplateResult): Content => {
    const key = `${folder}:${title}`;
    return disclosure(view, {
      key,
      title,
      count: items.length,
      body: () => pagedList(view, key, items, render, FIRST_ITEMS),
    });
  };
  const fileRow = (file: string, note: string): TemplateResult => {
    const name = file.slice(file.lastIndexOf('/') + 1);
    return row(`${file}: ${note}`, hostLink(name, { type: 'openFile', file, folder }), note);
  };
  return [
    fold('Parts', details.parts.length > 1 ? details.parts : [], (part) =>
      row(
        `${part.name}: ${describePart(part)}`,
        html`<span>${part.name}</span>`,
        part.kind,
        packageActions(part, folder),
      ),
    ),
    fold('Build, run and test', details.commands, (entry) => {
      const note = entry.folder ? `in ${entry.folder}` : '';
      const link = lineLink(entry, { label: entry.command, folder });
      return row(`To ${entry.purpose}: ${entry.command} ${note}`, link, note, copyButton(entry.command));
    }),
    fold('Reading order', details.readingOrder, ({ file, reason }) => fileRow(file, reason)),
    ...lists,
    fold('Data models', details.dataModels, (model) =>
      row(
        `${model.file}:${model.line}`,
        lineLink(model, { label: model.name, folder, quote: model.name }),
        model.kind,
      ),
    ),
    fold('Packages', details.packages, (entry) => {
      const link = hostLink(entry.name, { type: 'openFile', file: entry.manifest, folder });
      const hint = [entry.name, entry.purpose, plural(entry.dependents.length, 'dependent')];
      return row(hint.filter(Boolean).join('\n'), link, '', packageActions(entry, folder));
    }),
    fold('Central files', details.centralFiles, ({ file, importers }) =>
      fileRow(file, plural(importers, 'importer')),
    ),
    fold('Hotspots', details.hotspots, ({ file, complexity, commits }) =>
      fileRow(file, `${plural(commits, 'commit')}, complexity ${complexity}`),
    ),
    fold('HTTP routes', details.routes, (route) => {
      const label = `${route.method} ${route.path}`;
      return row(
        `${label}\n${route.file}:${route.line}`,
        lineLink(route, { label, folder, quote: route.path }),
        '',
      );
    }),
    fold('Environment variables', details.environment, ({ name, uses }) => {
      const link = uses[0]
        ? lineLink(uses[0], { label: name, folder, quote: name })
        : html`<span>${name}</span>`;
      return row(name, link, plural(uses.length, 'use'));
    }),
  ];
}

function row(hint: string, link: TemplateResult, note: string, actions: Content = nothing): TemplateResult {
  return html`<div class="sidebar-item" title=${hint}>${link}<span class="muted">${note}</span>${actions}</div>`;
}
