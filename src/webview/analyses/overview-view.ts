import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewItem,
  type OverviewSection,
} from '../../report/details/overview';
import { type Content, modelTag } from '../common/controls';
import { languageBar } from '../common/language-bar';
import { fileLink, fileLinks } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList, pageOf } from '../common/paging';
import { section } from '../common/sections';
import { findingsSection } from '../findings/findings-section';
import { fileOutline } from '../overview/file-outline';
import {
  centralFilesSection,
  commandsSection,
  dataModelsSection,
  environmentSection,
  hotspotsSection,
  type OverviewView,
  packagesSection,
  partsSection,
  readingOrderSection,
  routesSection,
} from '../overview/first-day-sections';
import { projectSize } from '../overview/project-size';
import { sizeTreemap } from '../overview/treemap';
import { depthSection } from '../report/depth-section';
import { modelProse, summarySection } from '../report/summary-section';

const FIRST_ITEMS = 8;
const FIRST_FOLDERS = 12;

export function overviewView(view: OverviewView): TemplateResult {
  const { details, findings } = view.report;
  return html`${details.outline ? fileOutline(view, details.outline) : projectSections(view)}
  ${findings.length > 0 ? findingsSection(view) : nothing} ${depthSection(view, details.depth)}`;
}

function projectSections(view: OverviewView): TemplateResult {
  const { details, project, runtime } = view.report;
  const totals = projectSize(details);
  // Without a model it only repeats the heading.
  const summary = runtime === 'none' ? nothing : summarySection(view);
  const sizes = html`${languageBar(details.languages)} ${sizeTreemap(view, project, details)}`;
  return html`${section(details.projectType || 'Project', sizes, totals)} ${summary}
    ${partsSection(view)} ${commandsSection(view)} ${readingOrderSection(view)} ${modelProse('Data flow', details.dataFlow)}
    <div class="columns overview">${OVERVIEW_SECTION_KEYS.map((key) => itemsSection(view, key))}</div>
    <div class="columns">${centralFilesSection(view)} ${hotspotsSection(view)}</div>
    ${packagesSection(view)} ${dataModelsSection(view)} ${routesSection(view)} ${environmentSection(view)} ${foldersSection(view)}`;
}

function itemsSection(view: OverviewView, key: OverviewSection): Content {
  const items = view.report.details[key];
  if (items.length === 0) {
    return nothing;
  }
  return section(OVERVIEW_SECTIONS[key], pagedList(view, `overview:${key}`, items, renderItem, FIRST_ITEMS));
}

function renderItem({ name, description, files, origin }: OverviewItem): TemplateResult {
  const ownFile = files.find((file) => file === name || file.endsWith(`/${name}`));
  const otherFiles = files.filter((file) => file !== ownFile);
  return html`<div class="item">
    <div class="row">
      <h3>${ownFile ? fileLink(ownFile) : name}</h3>
      ${origin === 'model' ? modelTag() : nothing}
      ${otherFiles.length === 1 ? fileLinks(otherFiles) : nothing}
    </div>
    ${markdown(description)} ${otherFiles.length > 1 ? fileLinks(otherFiles) : nothing}
  </div>`;
}

function foldersSection(view: OverviewView): Content {
  const { folders } = view.report.details;
  if (folders.length === 0) {
    return nothing;
  }
  const hasPurposes = folders.some(({ purpose }) => purpose !== '');
  const largestFirst = folders.toSorted((a, b) => b.lines - a.lines);
  const page = pageOf(view, 'folders', largestFirst, FIRST_FOLDERS);
  const rows = page.items.map(
    ({ path, purpose, files, lines }) => html`<tr>
      <td>${fileLink(path)}</td>
      ${hasPurposes ? html`<td>${purpose}</td>` : nothing}
      <td class="number">${formatCount(files)}</td>
      <td class="number">${formatCount(lines)}</td>
    </tr>`,
  );
  const table = html`<table>
    <thead>
      <tr>
        <th>Folder</th>
        ${hasPurposes ? html`<th>Purpose ${modelTag()}</th>` : nothing}
        <th class="number">Files</th>
        <th class="number">Lines</th>
      </tr>
    </thead>
    <tbody>${rows}</tbody>
  </table>`;
  return section('Folders', html`${table}${page.more}`);
}
