import { expect, test } from 'vitest';
import { showWhenKnown } from '../../../src/extension/editor/show-when-known';

test.each([
  ['at once', 1, [1]],
  ['again once the editor has listed it', 3, [1, 3]],
])('a log is shown %s', async (_, knownAt, expected) => {
  let looks = 0;
  const shownAt: number[] = [];
  await showWhenKnown(
    () => void shownAt.push(looks),
    async () => ++looks >= knownAt,
  );
  expect(shownAt).toEqual(expected);
});
