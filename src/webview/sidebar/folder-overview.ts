import { html, nothing, type TemplateResult } from 'lit';
import {
  OVERVIEW_SECTION_KEYS,
  OVERVIEW_SECTIONS,
  type OverviewDetails,
  type OverviewItem,
} from '../../report/details/overview';
import type { SidebarState } from '../../report/messages';
import { describeOutcome } from '../../report/wording';
import { type Content, hostButton, icon, modelTag, spinner } from '../common/controls';
import { languageBar } from '../common/language-bar';
import { hostLink } from '../common/links';
import { pagedList } from '../common/paging';
import { disclosure } from '../common/sections';
import type { Navigable } from '../navigation';
import { projectSize } from '../overview/project-size';
import { sizeTreemap } from '../overview/treemap';
import { measuredFolds } from './measured-folds';

type Folder = SidebarState['folders'][number];

const FIRST_ITEMS = 8;

export function folderOverview(view: Navigable, folder: Folder, position: number): TemplateResult {
  const details = folder.report?.type === 'overview' ? folder.report.details : undefined;
  return html`<section class="folder">
    <header>
      <div class="row"><h2>${folder.name}</h2>${details ? projectSize(details) : nothing}</div>
      ${details ? html`<p>${details.projectType}</p>` : nothing}
    </header>
    ${status(folder)}
    <div class="folder-actions">
      ${hostButton('Scan Security', { type: 'run', analysis: 'security', folder: position }, { icon: 'shield', primary: true })}
      ${hostButton('Full Overview', { type: 'run', analysis: 'overview', folder: position })}
      ${hostButton('Architecture', { type: 'run', analysis: 'architecture', folder: position })}
      ${hostButton('Search', { type: 'run', analysis: 'search', folder: position })}
      ${hostButton('Ask a Question', { type: 'run', analysis: 'ask', folder: position })}
    </div>
    ${details ? html`<div>${measuredFolds(view, details, position, lists(view, details, position))}</div>` : nothing}
    ${details ? html`${languageBar(details.languages)} ${sizeTreemap(view, folder.name, details, position)}` : nothing}
  </section>`;
}

function status({ report, failure }: Folder): Content {
  if (failure !== undefined) {
    return html`<div class="banner tone-error" role="alert">
      ${icon('error')}
      <div class="banner-text">
        <p>${failure}</p>
        <div>${hostButton('Show Log', { type: 'showLog' })}</div>
      </div>
    </div>`;
  }
  if (!report) {
    return html`<p class="row muted">${spinner()} Reading the folder…</p>`;
  }
  if (report.outcome !== 'complete') {
    return html`<p class="muted">${describeOutcome(report)}</p>`;
  }
  return report.analyzedFiles.length === 0
    ? html`<p class="muted">There is nothing to read here. Add source files, or check what is ignored or excluded.</p>`
    : nothing;
}

function lists(view: Navigable, details: OverviewDetails, position: number): Content[] {
  return OVERVIEW_SECTION_KEYS.map((name) => {
    const key = `${position}:${name}`;
    const items = details[name];
    return disclosure(view, {
      key,
      title: OVERVIEW_SECTIONS[name],
      count: items.length,
      body: () => pagedList(view, key, items, (item) => renderItem(item, position), FIRST_ITEMS),
    });
  });
}

function renderItem({ name, description, files, origin }: OverviewItem, folder: number): TemplateResult {
  const [file] = files;
  return html`<div class="sidebar-item" title=${description}>
    ${file === undefined ? html`<span>${name}</span>` : hostLink(name, { type: 'openFile', file, folder })}
    ${origin === 'model' ? modelTag() : nothing} <span class="muted">${description}</span>
  </div>`;
}
