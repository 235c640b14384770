import type { Point } from '@dagrejs/dagre';
import type { Box } from './layout-graph';

export interface ArrowShape {
  line: string;
  head: string;
  middle: Point;
}

const HEAD_LENGTH = 7;
const HEAD_WIDTH = 3.5;
const BEND = 26;

/** A smooth line along `points`, with a head at the last. */
export function arrowShape(points: readonly Point[]): ArrowShape {
  const at = (index: number): Point => points.at(index) ?? { x: 0, y: 0 };
  const tip = at(-1);
  const along = direction(at(-2), tip);
  const base = { x: tip.x - along.x * HEAD_LENGTH, y: tip.y - along.y * HEAD_LENGTH };
  const corner = (side: number): Point => ({
    x: base.x - along.y * HEAD_WIDTH * side,
    y: base.y + along.x * HEAD_WIDTH * side,
  });
  const bends = points.slice(1, -1);
  const curves = bends.map((bend, index) => {
    const next = bends[index + 1];
    return `Q${text(bend)} ${text(next ? between(bend, next) : base)}`;
  });
  const half = Math.floor(points.length / 2);
  return {
    line: `M${text(at(0))}${curves.join('')}L${text(base)}`,
    head: `M${text(tip)}L${text(corner(1))}L${text(corner(-1))}Z`,
    middle: between(at(half), between(at(half - 1), at(half + 1))),
  };
}

/** For an arrow that the layout left out. It bends, so that it does not hide the one coming back. */
export function directRoute(from: Box, to: Box): Point[] {
  const along = direction(from, to);
  const centre = between(from, to);
  const reach = from.y === to.y ? 2 * BEND : BEND;
  const bend = { x: centre.x - along.y * reach, y: centre.y + along.x * reach };
  return [borderPoint(from, bend), bend, borderPoint(to, bend)];
}

function borderPoint(box: Box, towards: Point): Point {
  const { x, y } = direction(box, towards);
  const distance = Math.min(box.width / 2 / Math.abs(x), box.height / 2 / Math.abs(y));
  return { x: box.x + x * distance, y: box.y + y * distance };
}

function direction(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return length === 0 ? { x: 0, y: 1 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

function between(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function text({ x, y }: Point): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}
