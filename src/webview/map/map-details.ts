import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { ServedRequest } from '../../report/details/architecture';
import { changeLevel } from '../common/breadcrumb';
import { type Content, icon, iconButton, modelTag, tag } from '../common/controls';
import { describeSize, type FileGroup } from '../common/file-groups';
import { fileLink, importedName, lineLink } from '../common/links';
import { pagedList } from '../common/paging';
import { count, disclosure } from '../common/sections';
import { componentName, type Link, type MarkedImport, sizeOf } from './fold-graph';
import { changeMap, describeCounts, describeMarks, type MapView, openGroup, verbOf } from './map-view';

const FIRST_LINKS = 12;

/** What is behind the selected box or arrow. */
export function selectionPanel(view: MapView): Content {
  const { selectedGroup: group, selectedLink: link } = view;
  const close = iconButton('Clear Selection', 'close', () => changeMap(view, { selected: undefined }));
  if (!group && !link) {
    return nothing;
  }
  return html`<section class="map-selection" aria-label="Selection">
    <header class="row">${group ? groupHeading(view, group) : nothing}${link ? linkHeading(link) : nothing}${close}</header>
    ${group ? groupDetails(view, group) : nothing} ${link ? importList(view, link) : nothing}
  </section>`;
}

function groupHeading(view: MapView, group: FileGroup): TemplateResult {
  if (group.kind === 'file') {
    return html`<h3>${fileLink(group.id)}</h3><span class="muted grow">${describeSize(group)}</span>`;
  }
  return html`<h3 class="path">${group.name}</h3>
    <span class="muted grow">${plural(group.files.length, 'file')} · ${plural(group.lines, 'line')}</span>
    <button class="button primary" @click=${changeLevel(() => openGroup(view, group))}>
      ${icon('folder-opened')}Open
    </button>`;
}

function linkHeading(link: Link): TemplateResult {
  return html`<h3><span class="path">${link.from.name}</span> ${verbOf(link)} <span class="path">${link.to.name}</span></h3>
    <span class="muted grow">${describeCounts(link)}</span>`;
}

export function linksOf({ graph }: MapView, group: FileGroup, end: 'from' | 'to'): Link[] {
  return [...graph.links, ...graph.outerLinks].filter((link) => link[end] === group);
}

export function groupDetails(view: MapView, group: FileGroup): TemplateResult {
  const role = view.details.components.find(({ path }) => componentName(path) === group.id)?.role;
  return html`${role ? html`<p>${role} ${modelTag()}</p>` : nothing}
    <div class="columns">${linkList(view, group, 'from')} ${linkList(view, group, 'to')}</div>`;
}

function linkList(view: MapView, group: FileGroup, end: 'from' | 'to'): TemplateResult {
  const links = linksOf(view, group, end);
  const renderLink = (link: Link): TemplateResult => {
    const other = end === 'from' ? link.to : link.from;
    const notes = [...(view.graph.outside.includes(other) ? ['outside'] : []), ...describeMarks(link)];
    return html`${disclosure(view, {
      key: `link:${link.id}`,
      title: notes.length > 0 ? `${other.name} (${notes.join(', ')})` : other.name,
      count: sizeOf(link),
      body: () => importList(view, link),
    })}`;
  };
  const [outgoing, incoming] = links.some(({ requests }) => requests.length > 0)
    ? ['Uses', 'Used by']
    : ['Imports', 'Imported by'];
  return html`<div>
    <h4 class="row">${end === 'from' ? outgoing : incoming} ${count(links.length)}</h4>
    ${pagedList(view, `links:${end}:${group.id}`, links, renderLink, FIRST_LINKS)}
  </div>`;
}

/** The imports that earned the arrow its mark come first. */
function importList(view: MapView, link: Link): TemplateResult {
  const markCount = (edge: MarkedImport): number => describeMarks(edge).length;
  const sorted = link.imports.toSorted((a, b) => markCount(b) - markCount(a));
  return html`${link.requests.length > 0 ? pagedList(view, `requests:${link.id}`, link.requests, renderRequest) : nothing}
    ${sorted.length > 0 ? pagedList(view, `imports:${link.id}`, sorted, renderImport) : nothing}`;
}

function renderRequest({ from, line, to, toLine, method, path }: ServedRequest): TemplateResult {
  return html`<div class="row import">
    ${lineLink({ file: from, line })} <span class="muted">→</span>
    ${lineLink({ file: to, line: toLine }, { label: `${method} ${path}` })}
  </div>`;
}

function renderImport(edge: MarkedImport): TemplateResult {
  return html`<div class="row import">
    ${lineLink({ file: edge.from, line: edge.line }, { quote: importedName(edge.to) })}
    <span class="path muted">→ ${edge.to}</span>
    ${edge.typeOnly ? tag('types only', 'Nothing of this import is left at run time') : nothing}
    ${edge.kind === 'dynamic' ? tag('dynamic', 'Loaded on demand') : nothing}
    ${edge.kind === 'same-package' ? tag('same package', 'Used without an import statement') : nothing}
    ${describeMarks(edge).map((mark) => html`<span class="tag stale">${icon('warning')}${mark}</span>`)}
  </div>`;
}
