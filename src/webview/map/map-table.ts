import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import { changeLevel } from '../common/breadcrumb';
import { icon, tag } from '../common/controls';
import type { FileGroup } from '../common/file-groups';
import { fileLink } from '../common/links';
import { chevron } from '../common/sections';
import { groupDetails, linksOf } from './map-details';
import { CYCLE_LABELS, changeMap, type MapView, openGroup } from './map-view';

/** The same level as the drawing, with no arrow left out. */
export function mapTable(view: MapView): TemplateResult {
  return html`<div class="data-table map-table">
    <table aria-label="Architecture table">
      <thead>
        <tr>
          <th>Path</th>
          <th class="number">Files</th>
          <th class="number">Lines</th>
          <th class="number">Dependencies</th>
        </tr>
      </thead>
      <tbody>${view.graph.groups.map((group) => renderRow(view, group))}</tbody>
    </table>
  </div>`;
}

function renderRow(view: MapView, group: FileGroup): TemplateResult {
  const isOpen = group === view.selectedGroup;
  const cycle = view.graph.cycles.get(group);
  const links = [...linksOf(view, group, 'from'), ...linksOf(view, group, 'to')];
  const outgoing = links.filter(({ from }) => from === group);
  const summary = `imports ${outgoing.length}, imported by ${links.length - outgoing.length}`;
  const opener = html`<button class="text-button path" @click=${changeLevel(() => openGroup(view, group))}>${group.name}</button>`;
  return html`<tr>
      <td>
        <span class="row">
          ${icon(group.kind === 'file' ? 'file' : 'folder')} ${group.kind === 'file' ? fileLink(group.id) : opener}
          ${cycle ? tag(CYCLE_LABELS[cycle], 'It has a part in a cycle', 'sync') : nothing}
          ${outgoing.some((link) => link.isViolation) ? tag('layer violation', 'It breaks a layer rule', 'error') : nothing}
        </span>
      </td>
      <td class="number">${formatCount(group.files.length)}</td>
      <td class="number">${formatCount(group.lines)}</td>
      <td class="number">
        <button
          class="sort"
          aria-label="${group.name} ${summary}"
          aria-expanded=${isOpen}
          @click=${() => changeMap(view, { selected: isOpen ? undefined : group.id })}
        >
          ${summary}${chevron(isOpen)}
        </button>
      </td>
    </tr>
    ${isOpen ? html`<tr><td class="row-details" colspan="4">${groupDetails(view, group)}</td></tr>` : nothing}`;
}
