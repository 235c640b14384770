import type { Point } from '@dagrejs/dagre';
import { describeSize, type FileGroup, shortName } from '../common/file-groups';
import type { FoldedGraph, Link } from './fold-graph';
import { type Arrow, BOX_HEIGHT, GAP, MARGIN, placeBoxes, type Slot, widthOf, wrap } from './place-boxes';
import { orderByDependency, thinLinks, touches } from './thin-links';

export interface Box extends Slot {
  height: number;
  label: string;
  caption: string;
}

export interface MapLayout {
  width: number;
  height: number;
  boxes: Map<FileGroup, Box>;
  /** Only for the links that are always drawn. */
  routes: Map<Link, Point[]>;
}

const NARROWEST_BOX = 84;
/** What the largest part of a project adds to that. */
const WIDEST_PART = 130;
const BOX_PADDING = 22;
const LABEL_CHARACTER = 7.3;
const CAPTION_CHARACTER = 5.2;
const LONGEST_LABEL = 31;
const LONGEST_PARENT = 17;
const PORT_GAP = 20;
const PATH_ENDS = [
  { end: 0, next: 1, side: 1 },
  { end: -1, next: -2, side: -1 },
];

/** Importers above what they import, and boxes without arrows in rows beneath. */
export function layoutGraph(graph: FoldedGraph): MapLayout {
  const links = thinLinks(graph.links);
  const heaviest = Math.max(1, ...graph.groups.map(({ weight }) => weight));
  const boxes = new Map(graph.groups.map((group) => [group, boxFor(group, graph.folder, heaviest)]));
  const { routes, width, height } = placeLinked(boxes, links);
  const loose = [...boxes].filter(([group]) => !links.some((link) => touches(link, group)));
  const rows = wrap(loose.map(([, box]) => box));
  const fullWidth = Math.max(width, ...rows.map((row) => widthOf(row) + 2 * MARGIN));
  for (const point of [...boxes.values(), ...[...routes.values()].flat()]) {
    point.x += (fullWidth - width) / 2;
  }
  rows.forEach((row, index) => {
    let left = (fullWidth - widthOf(row)) / 2;
    for (const box of row) {
      box.x = left + box.width / 2;
      box.y = height + index * (BOX_HEIGHT + GAP) + BOX_HEIGHT / 2;
      left += box.width + GAP;
    }
  });
  const looseHeight = rows.length > 0 ? rows.length * (BOX_HEIGHT + GAP) - GAP + MARGIN : 0;
  return { width: fullWidth, height: height + looseHeight, boxes, routes };
}

/** The last part of the path is the label, and the rest goes into the caption, which keeps boxes narrow. */
function boxFor(group: FileGroup, folder: string, heaviest: number): Box {
  const path = shortName(group, folder);
  const parent = path.slice(0, path.slice(0, -1).lastIndexOf('/') + 1);
  const label = shorten(group.part ? path : path.slice(parent.length), LONGEST_LABEL);
  const caption = [group.part ? '' : shorten(parent, LONGEST_PARENT), describeSize(group)]
    .filter(Boolean)
    .join(' · ');
  const bySize = group.part ? WIDEST_PART * Math.sqrt(group.weight / heaviest) : 0;
  const textWidth = Math.max(label.length * LABEL_CHARACTER, caption.length * CAPTION_CHARACTER);
  const width = Math.round(Math.max(NARROWEST_BOX + bySize, textWidth + BOX_PADDING));
  return { label, caption, width, height: BOX_HEIGHT, x: 0, y: 0 };
}

function shorten(text: string, longest: number): string {
  const half = Math.floor((longest - 1) / 2);
  return text.length > longest ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

/** Moves the linked boxes to their places. */
function placeLinked(boxes: ReadonlyMap<FileGroup, Box>, links: readonly Link[]): Omit<MapLayout, 'boxes'> {
  if (links.length === 0) {
    return { width: 0, height: MARGIN, routes: new Map() };
  }
  const order = orderByDependency(links);
  const linked = order.flatMap((group) => boxes.get(group) ?? []);
  const arrows = links.map(({ from, to }): Arrow => {
    const ends = [order.indexOf(from), order.indexOf(to)];
    return [Math.min(...ends), Math.max(...ends)];
  });
  const { width, height, passes } = placeBoxes(linked, arrows);
  const paths = arrows.map(([upper, lower], index) => {
    const through = (passes[index] ?? []).flatMap(({ x, y }) => [
      { x, y: y - BOX_HEIGHT / 2 },
      { x, y: y + BOX_HEIGHT / 2 },
    ]);
    return [linked[upper], ...through, linked[lower]].filter((point) => point !== undefined);
  });
  const ported = withPorts(linked, paths);
  const routes = links.map((link, index): [Link, Point[]] => {
    const points = ported[index] ?? [];
    return [link, order.indexOf(link.from) > order.indexOf(link.to) ? points.toReversed() : points];
  });
  return { width, height, routes: new Map(routes) };
}

/** Each path runs down from a box to a box. Its ends move to places of their own on the boxes' borders. */
function withPorts(boxes: readonly Box[], paths: readonly Point[][]): Point[][] {
  const ported = paths.map((path) => [...path]);
  for (const box of boxes) {
    for (const { end, next, side } of PATH_ENDS) {
      const meeting = ported
        .filter((path) => path.at(end) === box)
        .sort((a, b) => (a.at(next)?.x ?? 0) - (b.at(next)?.x ?? 0));
      const step = Math.min(PORT_GAP, box.width / (meeting.length + 1));
      meeting.forEach((path, index) => {
        const x = box.x + (index - (meeting.length - 1) / 2) * step;
        path.splice(end, 1, { x, y: box.y + (side * box.height) / 2 });
      });
    }
  }
  return ported;
}
