import { type HierarchyRectangularNode, hierarchy, treemap } from 'd3-hierarchy';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { memoise } from '../../base/collections';
import { plural } from '../../base/format';
import type { OverviewDetails } from '../../report/details/overview';
import { breadcrumb, changeLevel } from '../common/breadcrumb';
import { type Content, onActivate } from '../common/controls';
import {
  contentOf,
  descend,
  type FileGroup,
  firstGroups,
  foldSmallest,
  shortName,
  trailOf,
} from '../common/file-groups';
import { seriesOf } from '../common/language-bar';
import { host } from '../host';
import type { Navigable } from '../navigation';

type CodeFile = OverviewDetails['sizes'][number];
type Group = FileGroup<CodeFile>;

/** In pixels. The real width may differ: tiles are placed in percent, so that their text is never scaled. */
interface Frame {
  width: number;
  height: number;
  mostTiles: number;
}

/** A tile's place as SVG lengths, and its size in the frame. */
interface Tile {
  group: Group;
  place: Record<'x' | 'y' | 'width' | 'height', string>;
  width: number;
  height: number;
}

const REPORT_FRAME: Frame = { width: 880, height: 340, mostTiles: 40 };
const SIDEBAR_FRAME: Frame = { width: 246, height: 130, mostTiles: 12 };
/** The area that a folder's tile needs for each of the parts that show through it. */
const AREA_OF_A_PART = 700;
const MOST_PARTS = 24;
const CHARACTER_WIDTH = 6.8;

const levelOf = memoise((sizes: CodeFile[], { trail, most }: { trail: string[]; most: number }) =>
  descend(firstGroups(sizes.filter(({ lines }) => lines > 0)), trail, most),
);

/** `folder` is the workspace folder's position, and is given only in the sidebar. */
export function sizeTreemap(
  view: Navigable,
  root: string,
  details: OverviewDetails,
  folder?: number,
): Content {
  const frame = folder === undefined ? REPORT_FRAME : SIDEBAR_FRAME;
  const key = `${folder ?? 'report'}`;
  const level = levelOf(details.sizes, {
    trail: view.navigation.treemapTrails[key] ?? [],
    most: frame.mostTiles,
  });
  if (level.groups.length === 0) {
    return nothing;
  }
  const go = (trail: string[]): void =>
    view.navigate({ treemapTrails: { ...view.navigation.treemapTrails, [key]: trail } });
  const drawTiles = (): TemplateResult[] =>
    tile(level.groups, frame).map((entry) => {
      const { id, kind } = entry.group;
      const open =
        kind === 'file'
          ? (): void => host().post({ type: 'openFile', file: id, folder })
          : changeLevel(() => go([...trailOf(level), id]));
      return drawTile(entry, shortName(entry.group, level.folder), details, open);
    });
  return html`<div class="explorer">
    ${folder === undefined || level.opened.length > 0 ? breadcrumb(`Treemap level of ${root}`, root, level, go) : nothing}
    <svg class="treemap" role="group" aria-label="Code by size" height=${frame.height}>${guard([level, folder], drawTiles)}</svg>
  </div>`;
}

function tile(groups: readonly Group[], { width, height }: Omit<Frame, 'mostTiles'>): Tile[] {
  type Datum = Group | undefined;
  const root = hierarchy<Datum>(undefined, (group) => (group ? undefined : groups));
  const laidOut = treemap<Datum>().size([width, height])(root.sum((group) => group?.lines ?? 0));
  const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;
  return (laidOut.children ?? []).flatMap(({ data, x0, y0, x1, y1 }: HierarchyRectangularNode<Datum>) => {
    const place = {
      x: percent(x0, width),
      y: percent(y0, height),
      width: percent(x1 - x0, width),
      height: percent(y1 - y0, height),
    };
    return data ? { group: data, place, width: x1 - x0, height: y1 - y0 } : [];
  });
}

function drawTile(
  entry: Tile,
  name: string,
  { languages }: OverviewDetails,
  open: (event: Event) => void,
): TemplateResult {
  const { group, width, height } = entry;
  const parts = drawParts(entry, languages);
  const size = plural(group.lines, 'line');
  const label = `${group.name}, ${size}, ${group.kind === 'file' ? '' : 'mostly '}${mainLanguage(group)}`;
  const room = Math.floor((width - 10) / CHARACTER_WIDTH);
  const hasName = room >= 4 && height >= 20;
  const canOpen = group.kind !== 'file' || host().handles('openFile');
  const button = svg`<g class="treemap-tile" role=${canOpen ? 'button' : 'img'} tabindex=${canOpen ? 0 : nothing} aria-label=${label} @click=${open} @keydown=${onActivate(open)}>
      <title>${label}</title>
      ${parts}
      <rect class="frame" width="100%" height="100%" />
      ${hasName ? svg`<text class="name" x="6" y="16">${shorten(name, room)}</text>` : nothing}
      ${height >= 38 && size.length <= room ? svg`<text x="6" y="31">${size}</text>` : nothing}
    </g>`;
  return placed(entry, button);
}

/** What shows through a tile: its content, split again for as long as there is room. */
function drawParts(whole: Tile, languages: OverviewDetails['languages']): TemplateResult[] {
  const most = Math.min(MOST_PARTS, Math.floor((whole.width * whole.height) / AREA_OF_A_PART));
  if (whole.group.files.length === 1 || most < 2) {
    return [
      svg`<rect class="part ${seriesOf(languages, mainLanguage(whole.group))}" width="100%" height="100%" />`,
    ];
  }
  return tile(foldSmallest(contentOf(whole.group), most), whole).map((part) =>
    placed(part, drawParts(part, languages)),
  );
}

function placed({ place }: Tile, content: unknown): TemplateResult {
  return svg`<svg x=${place.x} y=${place.y} width=${place.width} height=${place.height}>${content}</svg>`;
}

/** The end of a path says more than its start. */
function shorten(path: string, room: number): string {
  const name = path.length <= room ? path : path.replace(/^.*\/(?=.)/, '');
  return name.length <= room ? name : `${name.slice(0, room - 1)}…`;
}

function mainLanguage({ files }: Group): string {
  const linesOf = new Map<string, number>();
  for (const { language, lines } of files) {
    linesOf.set(language, (linesOf.get(language) ?? 0) + lines);
  }
  return [...linesOf].sort(([, a], [, b]) => b - a)[0]?.[0] ?? '';
}
