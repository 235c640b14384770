import { expect, test } from 'vitest';
import * as z from 'zod';
import { assumeMasked } from '../../../src/report/masked';
import { DiskCache } from '../../../src/store/disk-cache';
import { tempFolder } from '../../support/temp-folder';

async function openCache() {
  const clock = { now: 1_000_000 };
  const format = { name: 'entry', version: 1, schema: z.string() };
  return { clock, cache: new DiskCache(await tempFolder(), format, () => (clock.now += 1000)) };
}

test('evicts what was used longest ago, not what was stored first', async () => {
  const { cache } = await openCache();
  const limits = { ttlMs: 1e9, maxBytes: 2500 };
  const value = assumeMasked('x'.repeat(1000));
  await cache.set('first', value, limits);
  await cache.set('second', value, limits);
  await cache.get('first', limits);
  await cache.set('third', value, limits);
  const kept = await Promise.all(['first', 'second', 'third'].map((key) => cache.get(key, limits)));
  expect(kept).toEqual([value, undefined, value]);
});

test('an entry expires by its age, however often it is used', async () => {
  const { cache, clock } = await openCache();
  const limits = { ttlMs: 60_000, maxBytes: 1e6 };
  await cache.set('key', assumeMasked('value'), limits);
  clock.now += 40_000;
  expect(await cache.get('key', limits)).toBe('value');
  clock.now += 40_000;
  expect(await cache.get('key', limits)).toBeUndefined();
});
