import { html, nothing, type TemplateResult } from 'lit';
import { memoise } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import type { ReportOf } from '../../report/report';
import { breadcrumb } from '../common/breadcrumb';
import { type Content, hostButton, icon } from '../common/controls';
import { section } from '../common/sections';
import type { ReportView } from '../report/report-view';
import { type FoldedGraph, foldGraph, trailToShow } from './fold-graph';
import { selectionPanel } from './map-details';
import { badge } from './map-drawing';
import { mapTable } from './map-table';
import { changeMap, goTo, isTypesOnly, type MapView } from './map-view';
import { thinLinks } from './thin-links';

export type ArchitectureView = ReportView<ReportOf<'architecture'>>;

const graphOf = memoise(foldGraph);
const drawnLinks = memoise((graph: FoldedGraph) => thinLinks(graph.links).length);

export function mapSection(reportView: ArchitectureView): TemplateResult {
  const { details, project } = reportView.report;
  if (details.files.length === 0) {
    const text = 'There is no map: no file here is in a language whose imports Pollux parses.';
    return section('Import map', html`<p class="empty">${text}</p>`);
  }
  const view = mapViewOf(reportView);
  const { asTable } = view.navigation.map;
  const totals = `${plural(details.files.length, 'file')} · ${plural(details.imports.length, 'import')}`;
  const unresolved =
    details.unresolved.length > 0 ? ` · ${formatCount(details.unresolved.length)} unresolved` : '';
  const clearOnEscape = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') {
      changeMap(view, { selected: undefined });
    }
  };
  const body = html`<div id="map" class="explorer" @keydown=${clearOnEscape}>
    <div class="row toolbar">
      ${breadcrumb('Map level', project, view.graph, (trail) => goTo(view, trail))} ${toolbar(view)}
    </div>
    ${asTable ? mapTable(view) : html`<pollux-map .view=${view}></pollux-map>${selectionPanel(view)}${legend(view)}`}
  </div>`;
  return section('Import map', body, html`<span class="muted">${totals}${unresolved}</span>`);
}

export function showCycleOnMap(view: ArchitectureView, files: readonly string[]): void {
  goTo(view, trailToShow(view.report.details, files), { asTable: false, highlightsCycles: true });
  requestAnimationFrame(() => {
    document.querySelector('#map')?.scrollIntoView();
    document.querySelector<HTMLElement>('#map [aria-current]')?.focus({ preventScroll: true });
  });
}

function mapViewOf(view: ArchitectureView): MapView {
  const { details } = view.report;
  const { trail, selected } = view.navigation.map;
  const graph = graphOf(details, trail);
  return {
    navigation: view.navigation,
    navigate: (change) => view.navigate(change),
    details,
    graph,
    selectedGroup: graph.groups.find(({ id }) => id === selected),
    selectedLink: graph.links.find(({ id }) => id === selected),
  };
}

function toolbar(view: MapView): TemplateResult {
  const { asTable, highlightsCycles } = view.navigation.map;
  const highlight = html`<button
    class="chip"
    aria-pressed=${highlightsCycles}
    @click=${() => changeMap(view, { highlightsCycles: !highlightsCycles, selected: undefined })}
  >
    ${icon('sync')}Highlight Cycles
  </button>`;
  return html`${!asTable && (view.details.cycles.length > 0 || highlightsCycles) ? highlight : nothing}
    <div class="switch" role="group" aria-label="Show as">
      <button aria-pressed=${!asTable} @click=${() => changeMap(view, { asTable: false })}>Map</button>
      <button aria-pressed=${asTable} @click=${() => changeMap(view, { asTable: true })}>Table</button>
    </div>
    ${hostButton('Export Mermaid', { type: 'exportMermaid' }, { icon: 'export' })}`;
}

function legend({ graph }: MapView): TemplateResult {
  const cycles = graph.groups.map((group) => graph.cycles.get(group));
  const hasTypeCycle = cycles.includes('types') || graph.links.some(({ cycle }) => cycle === 'types');
  const hasDashes = graph.links.some(isTypesOnly);
  const hasRequests = graph.links.some(({ requests }) => requests.length > 0);
  const key = (isShown: boolean, mark: Parameters<typeof badge>[0], text: string): Content =>
    isShown
      ? html`<span class="tag"><svg width="16" height="16" aria-hidden="true">${badge(mark, { x: 8, y: 8 })}</svg>${text}</span>`
      : nothing;
  const drawn = drawnLinks(graph);
  const thinned = html`<p class="muted small">
    ${drawn} of ${plural(graph.links.length, 'arrow')} are drawn: those that a longer path implies, and the lightest,
    are left out. Select a box to see all of its own.
  </p>`;
  return html`<p class="row legend">
      <span class="tag">${icon('arrow-right')}imports${hasDashes ? ' (dashed: types only)' : ''}</span>
      ${hasRequests ? html`<span class="tag">${icon('arrow-right')}calls endpoints (dotted)</span>` : nothing}
      ${key(cycles.includes('runtime'), 'runtime', 'in a cycle, or holds one')} ${key(hasTypeCycle, 'types', 'type-only cycle')}
      ${key(
        graph.links.some((link) => link.isViolation),
        'violation',
        'layer violation',
      )}
      <span class="tag hint">Double-click opens · drag pans · Ctrl/⌘ + wheel zooms</span>
    </p>
    ${drawn < graph.links.length ? thinned : nothing}`;
}
