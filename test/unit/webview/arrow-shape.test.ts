import { expect, it } from 'vitest';
import { routedArrow } from '../../../src/webview/map/arrow-shape';

it.each([200, -200])('keeps apart the arrows of a two-way pair that slants by %i', (slant) => {
  const route = (x: number) => [
    { x, y: 0 },
    { x: x + slant, y: 34 },
  ];
  const left = route(0);
  const right = route(20).toReversed();
  const gap = routedArrow(left, right).middle.y - routedArrow(right, left).middle.y;
  // The arrow on the outside of the first bend must be the lower one, or the two would cross.
  expect(gap * Math.sign(slant)).toBeGreaterThan(12);
});
