import { expect, test } from 'vitest';
import { inPages } from '../../../src/extension/sidebar/pages';

test.each([
  [200, []],
  [201, ['page 2: 1 more']],
  [450, ['page 2: 250 more', 'page 3: 50 more']],
])('%i files are all reached, in order', (length, labels) => {
  const files = Array.from({ length }, (_, index) => index);
  const seen: string[] = [];
  const rows = inPages<number, unknown>(
    files,
    (file) => file,
    (count, page, children) => seen.push(`page ${page}: ${count} more`) && children(),
  );
  expect(rows.length).toBeLessThanOrEqual(201);
  expect(rows.flat(Infinity)).toEqual(files);
  expect(seen).toEqual(labels);
});
