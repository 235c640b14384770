import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import { type FileGroup, shortName } from '../common/file-groups';
import type { FoldedGraph, Link } from './fold-graph';
import { orderByDependency, thinLinks, touches } from './thin-links';

/** `x` and `y` are its centre. */
export interface Box extends Point {
  width: number;
  height: number;
  label: string;
}

export interface MapLayout {
  width: number;
  height: number;
  boxes: Map<FileGroup, Box>;
  /** Only for the links that are always drawn. */
  routes: Map<Link, Point[]>;
}

type Drawing = Graph<GraphLabel, NodeLabel, EdgeLabel>;

const BOX_HEIGHT = 38;
const NARROWEST_BOX = 84;
const BOX_PADDING = 24;
const CHARACTER_WIDTH = 7.3;
const LONGEST_LABEL = 28;
const GAP = 16;
const ROW_GAP = 34;
const MARGIN = 24;
/** Wider rows are wrapped, so that a map still has legible text when it is fitted. */
const WIDEST_ROW = 780;

/** Importers above what they import, and boxes without arrows in rows beneath. */
export function layoutGraph(graph: FoldedGraph): MapLayout {
  const links = thinLinks(graph.links);
  const boxes = new Map(graph.groups.map((group) => [group, boxFor(shortName(group, graph.folder))]));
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

function boxFor(name: string): Box {
  const label = name.length > LONGEST_LABEL ? `${name.slice(0, 9)}…${name.slice(10 - LONGEST_LABEL)}` : name;
  const width = Math.max(NARROWEST_BOX, Math.round(label.length * CHARACTER_WIDTH) + BOX_PADDING);
  return { label, width, height: BOX_HEIGHT, x: 0, y: 0 };
}

/** Moves the linked boxes to their places. */
function placeLinked(boxes: ReadonlyMap<FileGroup, Box>, links: readonly Link[]): Omit<MapLayout, 'boxes'> {
  if (links.length === 0) {
    return { width: 0, height: MARGIN, routes: new Map() };
  }
  const order = orderByDependency(links);
  const linked = order.flatMap((group) => boxes.get(group) ?? []);
  // Names are positions: a path such as `constructor` is no safe key for the library's plain objects.
  const arrows = links.map((link, index) => {
    const from = order.indexOf(link.from);
    const to = order.indexOf(link.to);
    return {
      link,
      isUpward: from > to,
      v: `${Math.min(from, to)}`,
      w: `${Math.max(from, to)}`,
      name: `${index}`,
    };
  });
  const draw = (rows: readonly Box[][]): Drawing => {
    const rowOf = (name: string): number =>
      rows.findIndex((row) => row.some((box) => box === linked[Number(name)]));
    const drawing: Drawing = new Graph({ multigraph: true });
    drawing.setGraph({ nodesep: GAP, edgesep: 10, ranksep: ROW_GAP, marginx: MARGIN, marginy: MARGIN });
    linked.forEach(({ width, height }, index) => void drawing.setNode(`${index}`, { width, height }));
    for (const { v, w, name } of arrows) {
      drawing.setEdge(v, w, { minlen: Math.max(1, rowOf(w) - rowOf(v)) }, name);
    }
    layout(drawing);
    linked.forEach((box, index) => {
      const { x = 0, y = 0 } = drawing.node(`${index}`);
      Object.assign(box, { x, y });
    });
    return drawing;
  };

  let drawing = draw([]);
  const heights = [...new Set(linked.map(({ y }) => y))].sort((a, b) => a - b);
  const rows = heights.flatMap((y) => wrap(linked.filter((box) => box.y === y).sort((a, b) => a.x - b.x)));
  if (rows.length > heights.length) {
    drawing = draw(rows);
  }
  const routes = arrows.map(({ link, isUpward, v, w, name }): [Link, Point[]] => {
    const points = (drawing.edge(v, w, name).points ?? []).map(({ x, y }) => ({ x, y }));
    return [link, isUpward ? points.reverse() : points];
  });
  const { width = 0, height = 0 } = drawing.graph();
  return { width, height, routes: new Map(routes) };
}

function wrap(boxes: readonly Box[]): Box[][] {
  const rows: Box[][] = [];
  for (const box of boxes) {
    const row = rows.at(-1);
    if (row && widthOf([...row, box]) <= WIDEST_ROW) {
      row.push(box);
    } else {
      rows.push([box]);
    }
  }
  return rows;
}

function widthOf(row: readonly Box[]): number {
  return row.reduce((sum, box) => sum + box.width + GAP, -GAP);
}
