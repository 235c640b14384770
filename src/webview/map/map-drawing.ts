import type { Point } from '@dagrejs/dagre';
import { nothing, svg, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { changeLevel } from '../common/breadcrumb';
import { type Content, onActivate } from '../common/controls';
import { describeSize, type FileGroup } from '../common/file-groups';
import { directArrow, routedArrow } from './arrow-shape';
import { type CycleKind, type Link, sizeOf } from './fold-graph';
import type { Box, MapLayout } from './layout-graph';
import {
  CYCLE_LABELS,
  changeMap,
  describeCounts,
  describeMarks,
  isTypesOnly,
  type MapView,
  openGroup,
  verbOf,
} from './map-view';
import { touches } from './thin-links';

type Mark = CycleKind | 'violation';

const THICKEST_LINE = 3.5;
const BADGE_SIGNS: Record<Mark, TemplateResult> = {
  runtime: svg`<path d="M3.2,1.4A3.5,3.5 0 1 1 2.6,-2.4M3.2,-4.4V-1.8H0.6" />`,
  types: svg`<path d="M-3,-3H3M0,-3V4" />`,
  violation: svg`<path d="M0,-4V1M0,3.6V3.8" />`,
};

export function drawMap(view: MapView, layout: MapLayout): TemplateResult {
  const links = view.graph.links.filter((link) => layout.routes.has(link) || isStressed(view, link));
  // Boxes come last, so that an arrow never takes a click from one.
  return svg`<g>${repeat(
    links,
    (link) => link.id,
    (link) => drawLink(view, link, layout),
  )}</g>
  <g>${repeat(
    layout.boxes,
    ([group]) => group.id,
    ([group, box]) => drawGroup(view, group, box),
  )}</g>`;
}

export function badge(mark: Mark, { x, y }: Point): TemplateResult {
  return svg`<g class="map-badge mark-${mark}" transform="translate(${x},${y})">
    <circle r="7.5" />${BADGE_SIGNS[mark]}
  </g>`;
}

function hasEmphasis({ selectedGroup, selectedLink, navigation }: MapView): boolean {
  return selectedGroup !== undefined || selectedLink !== undefined || navigation.map.highlightsCycles;
}

function isStressed({ selectedGroup, selectedLink, navigation }: MapView, link: Link): boolean {
  if (selectedGroup || selectedLink) {
    return link === selectedLink || touches(link, selectedGroup);
  }
  return navigation.map.highlightsCycles && link.cycle !== undefined;
}

function isGroupStressed(view: MapView, group: FileGroup): boolean {
  if (view.selectedGroup || view.selectedLink) {
    const isNeighbour = view.graph.links.some((link) => touches(link, group) && isStressed(view, link));
    return group === view.selectedGroup || isNeighbour;
  }
  return view.graph.cycles.has(group);
}

function drawLink(view: MapView, link: Link, { routes, boxes }: MapLayout): Content {
  const from = boxes.get(link.from);
  const to = boxes.get(link.to);
  if (!from || !to) {
    return nothing;
  }
  const route = routes.get(link);
  const back = [...routes].find(([other]) => other.from === link.to && other.to === link.from)?.[1];
  const { line, head, middle } = route ? routedArrow(route, back) : directArrow(from, to);
  const stressed = isStressed(view, link);
  const mark = link.isViolation ? 'violation' : link.cycle;
  const label = [
    `${link.from.name} ${verbOf(link)} ${link.to.name}`,
    describeCounts(link),
    ...describeMarks(link),
  ].join(', ');
  const classes = {
    stressed,
    faded: hasEmphasis(view) && !stressed,
    incoming: link.to === view.selectedGroup,
    dashed: isTypesOnly(link),
    request: link.requests.length > 0,
    [`mark-${mark}`]: mark !== undefined,
  };
  const select = (): void => changeMap(view, { selected: link.id });
  return svg`<g
    class="map-link ${classMap(classes)}"
    role="button"
    tabindex="-1"
    aria-label=${label}
    aria-pressed=${link === view.selectedLink}
    @click=${select}
    @keydown=${onActivate(select)}
  >
    <title>${label}</title>
    <path class="reach" d=${line} />
    <path class="line" d=${line} stroke-width=${Math.min(THICKEST_LINE, 1 + Math.log10(sizeOf(link)))} />
    <path class="head" d=${head} />
    ${mark ? badge(mark, middle) : nothing}
  </g>`;
}

function drawGroup(
  view: MapView,
  group: FileGroup,
  { x, y, width, height, label, caption }: Box,
): TemplateResult {
  const cycle = view.graph.cycles.get(group);
  const name = [group.name, describeSize(group), ...(cycle ? [CYCLE_LABELS[cycle]] : [])].join(', ');
  const classes = { [`kind-${group.kind}`]: true, faded: hasEmphasis(view) && !isGroupStressed(view, group) };
  const isSelected = group === view.selectedGroup;
  const select = (): void => changeMap(view, { selected: group.id });
  const open = (): void => openGroup(view, group);
  const openByUser = group.kind === 'file' ? open : changeLevel(open);
  return svg`<g
    class="map-node ${classMap(classes)}"
    transform="translate(${x},${y})"
    role="button"
    tabindex="0"
    aria-label=${name}
    aria-pressed=${isSelected}
    @click=${select}
    @dblclick=${openByUser}
    @keydown=${onActivate(isSelected ? openByUser : select)}
  >
    <title>${name}</title>
    <rect x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx="5" />
    <text class="name" y="-2">${label}</text>
    <text class="size" y="12">${caption}</text>
    ${cycle ? badge(cycle, { x: width / 2 - 3, y: 3 - height / 2 }) : nothing}
  </g>`;
}
