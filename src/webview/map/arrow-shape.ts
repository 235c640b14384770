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
const LANE_OFFSET = 10;
const FULL_SLANT = 40;

/** Follows a route of the layout, leaving and reaching each of its points upright. `back` is the opposite arrow's. */
export function routedArrow(route: readonly Point[], back?: readonly Point[]): ArrowShape {
  const at = (index: number): Point => route.at(index) ?? { x: 0, y: 0 };
  const tip = at(-1);
  const down = Math.sign(tip.y - at(0).y);
  const { base, head } = headAt(tip, { x: 0, y: down });
  const curves = [...route.slice(1, -1), base].map((end, index) => {
    const start = at(index);
    // Side by side, a slanting pair would run together at half height. So one crosses higher and one lower.
    const side = Math.sign((back?.at(-1 - index)?.x ?? start.x) - start.x);
    const slant = Math.max(-1, Math.min(1, (end.x - start.x) / FULL_SLANT));
    const y = between(start, at(index + 1)).y + side * slant * down * LANE_OFFSET;
    return {
      path: `C${text({ x: start.x, y })} ${text({ x: end.x, y })} ${text(end)}`,
      middle: { x: between(start, end).x, y: (start.y + 6 * y + end.y) / 8 },
    };
  });
  const line = `M${text(at(0))}${curves.map(({ path }) => path).join('')}`;
  return { line, head, middle: curves[Math.floor(route.length / 2) - 1]?.middle ?? tip };
}

/** For an arrow that the layout left out. It bends, so that it does not hide the one coming back. */
export function directArrow(from: Box, to: Box): ArrowShape {
  const along = direction(from, to);
  const centre = between(from, to);
  const reach = from.y === to.y ? 3 * BEND : BEND;
  const bend = { x: centre.x - along.y * reach, y: centre.y + along.x * reach };
  const start = borderPoint(from, bend);
  const { base, head } = headAt(borderPoint(to, bend), direction(bend, to));
  return {
    line: `M${text(start)}Q${text(bend)} ${text(base)}`,
    head,
    middle: between(bend, between(start, base)),
  };
}

function headAt(tip: Point, along: Point): { base: Point; head: string } {
  const base = { x: tip.x - along.x * HEAD_LENGTH, y: tip.y - along.y * HEAD_LENGTH };
  const corner = (side: number): string =>
    text({ x: base.x - along.y * HEAD_WIDTH * side, y: base.y + along.x * HEAD_WIDTH * side });
  return { base, head: `M${text(tip)}L${corner(1)}L${corner(-1)}Z` };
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
