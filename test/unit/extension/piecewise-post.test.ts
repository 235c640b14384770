import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces } from '../../../src/base/json';
import { piecewisePost } from '../../../src/extension/webviews/piecewise-post';
import type { HostMessage } from '../../../src/report/messages';
import { joiningParcels } from '../../../src/report/parcels';

const changedFiles = Array.from({ length: 20_001 }, (_, index) => `src/"😀"/${index}.ts`);
const LARGE: HostMessage = {
  type: 'report',
  state: { key: 'k', type: 'architecture', report: undefined, changedFiles, staleFindings: [] },
};
const SMALL: HostMessage = { type: 'reveal', findingId: 'f' };

function openPage() {
  const received: unknown[] = [];
  return { received, deliver: joiningParcels((message) => received.push(message)) };
}

test('the pieces add up to the JSON', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect([...jsonPieces(value)].join('')).toBe(JSON.stringify(value));
    }),
  );
  const pieces = [...jsonPieces(LARGE)];
  expect(pieces.join('')).toBe(JSON.stringify(LARGE));
  expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(100_000);
});

test('a page gets whole messages, in order', async () => {
  const page = openPage();
  const post = piecewisePost(page.deliver);
  await Promise.all([post(LARGE), post(SMALL)]);
  expect(page.received).toEqual([LARGE, SMALL]);
});

test('a page that loads in the middle of a message gets the next one', async () => {
  const page = openPage();
  let parcels = 0;
  const post = piecewisePost((parcel) => ++parcels > 3 && page.deliver(parcel));
  await Promise.all([post(LARGE), post(SMALL)]);
  expect(page.received).toEqual([SMALL]);
});
