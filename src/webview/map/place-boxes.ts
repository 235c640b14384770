import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';

/** Something that takes room in a row: a box, or an arrow passing between boxes. `x` and `y` are its centre. */
export interface Slot extends Point {
  width: number;
}

/** An arrow between two positions in the list of boxes. `upper` is the smaller. */
export type Arrow = [upper: number, lower: number];

export interface Placement {
  width: number;
  height: number;
  /** For each arrow, where it passes the rows between its ends. */
  passes: Slot[][];
}

export const BOX_HEIGHT = 38;
export const GAP = 16;
export const MARGIN = 24;
const ROW_GAP = 34;
/** Wider rows are wrapped and wider drawings squeezed, so that a fitted map still has legible text. */
const WIDEST_ROW = 780;
const WIDEST_DRAWING = 820;

/** Moves `boxes` into rows, such that every arrow points down. */
export function placeBoxes(boxes: readonly Slot[], arrows: readonly Arrow[]): Placement {
  let passes = runDagre(boxes, arrows, []);
  const rows = rowsOf(boxes);
  const wrapped = rows.flatMap(wrap);
  if (wrapped.length > rows.length) {
    passes = runDagre(boxes, arrows, wrapped);
  }
  const width = squeeze([...boxes, ...passes.flat()]);
  return { width, height: Math.max(...boxes.map(({ y }) => y)) + BOX_HEIGHT / 2 + MARGIN, passes };
}

export function wrap<Item extends Slot>(slots: readonly Item[]): Item[][] {
  const rows: Item[][] = [];
  for (const slot of slots) {
    const row = rows.at(-1);
    if (row && widthOf([...row, slot]) <= WIDEST_ROW) {
      row.push(slot);
    } else {
      rows.push([slot]);
    }
  }
  return rows;
}

export function widthOf(row: readonly Slot[]): number {
  return row.reduce((sum, slot) => sum + roomOf(slot), -GAP);
}

function runDagre(boxes: readonly Slot[], arrows: readonly Arrow[], rows: readonly Slot[][]): Slot[][] {
  const rowOf = boxes.map((box) => rows.findIndex((row) => row.includes(box)));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: GAP, edgesep: GAP, ranksep: ROW_GAP, marginy: MARGIN });
  // Names are positions: a path such as `__proto__` is no safe key for the library's plain objects.
  for (const [index, { width }] of boxes.entries()) {
    graph.setNode(`${index}`, { width, height: BOX_HEIGHT });
  }
  for (const [index, [upper, lower]] of arrows.entries()) {
    const minlen = Math.max(1, (rowOf[lower] ?? 0) - (rowOf[upper] ?? 0));
    graph.setEdge(`${upper}`, `${lower}`, { minlen }, `${index}`);
  }
  layout(graph);
  for (const [index, box] of boxes.entries()) {
    const { x = 0, y = 0 } = graph.node(`${index}`);
    Object.assign(box, { x, y });
  }
  // Between its two ends, a route has a point in each gap and in each row, in turn.
  return arrows.map(([upper, lower], index) =>
    (graph.edge(`${upper}`, `${lower}`, `${index}`).points ?? [])
      .slice(1, -1)
      .filter((_, step) => step % 2 === 1)
      .map(({ x, y }) => ({ x, y, width: 0 })),
  );
}

/** Dagre spreads rows far apart to keep arrows straight. This keeps its order, and returns the new width. */
function squeeze(slots: readonly Slot[]): number {
  const rows = rowsOf(slots);
  const natural = Math.max(...slots.map(({ x, width }) => x + width / 2));
  const fullWidth = Math.max(Math.min(natural, WIDEST_DRAWING), ...rows.map(widthOf));
  for (const row of rows) {
    let left = -GAP / 2;
    for (const slot of row) {
      slot.x = Math.max((slot.x * fullWidth) / natural, left + roomOf(slot) / 2);
      left = slot.x + roomOf(slot) / 2;
    }
    let right = fullWidth + GAP / 2;
    for (const slot of row.toReversed()) {
      const x = Math.min(slot.x, right - roomOf(slot) / 2);
      right = x - roomOf(slot) / 2;
      slot.x = x + MARGIN;
    }
  }
  return fullWidth + 2 * MARGIN;
}

function roomOf({ width }: Slot): number {
  return width === 0 ? GAP / 2 : width + GAP;
}

function rowsOf(slots: readonly Slot[]): Slot[][] {
  const heights = [...new Set(slots.map(({ y }) => y))].sort((a, b) => a - b);
  return heights.map((y) => slots.filter((slot) => slot.y === y).sort((a, b) => a.x - b.x));
}
