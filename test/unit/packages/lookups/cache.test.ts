import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { osvRecord } from '../../../support/package-services';
import { HOUR, npm, servicesWith } from './harness';

const V1 = join(import.meta.dirname, '../../../fixtures/formats/v1/lookups');
const A = { ...npm('a'), wantsLatest: true };
const offline = async () => ({ to: 'cache' as const, why: { message: 'This run is offline.' } });

const services = () =>
  servicesWith({
    advisories: [osvRecord('GHSA-1', { name: 'a', fixed: '1.1.0' }), osvRecord('GHSA-2', { name: 'a' })],
    packages: [{ name: 'a', latest: '2.0.0', versions: { '1.0.0': { licenses: ['MIT'] } } }],
  });

test('fresh replies are used again, and later only changed records are fetched', async () => {
  const { open, requests, clock, data } = await services();
  await Promise.all([open().advisories([A]), open().registry([A])]);
  requests.length = 0;
  clock.now += 5 * HOUR;
  expect((await open().advisories([A])).state).toMatchObject({
    state: 'checked',
    asOf: '2026-01-01T00:00:00.000Z',
  });
  expect((await open().registry([A])).answers).toEqual([{ latest: '2.0.0', license: 'MIT' }]);
  expect(requests).toEqual([]);

  clock.now += 2 * HOUR;
  Object.assign(data.advisories![1]!, { modified: '2026-01-01T06:00:00Z', summary: 'Changed' });
  expect((await open().advisories([A])).answers[0]).toMatchObject([{ id: 'GHSA-1' }, { summary: 'Changed' }]);
  expect(requests.map(({ path }) => path)).toEqual(['/osv/v1/querybatch', '/osv/v1/vulns/GHSA-2']);
});

test('stale replies stand in when the service fails or may not be asked, and say so', async () => {
  const { open, clock, data } = await services();
  await open().advisories([A]);
  data.intercept = () => ({ status: 503 });
  clock.now += 72 * HOUR;

  const failed = await open().advisories([A]);
  expect(failed.answers[0]).toHaveLength(2);
  expect(failed.state).toMatchObject({
    state: 'partly',
    reason: expect.stringMatching(/HTTP 503.*2026-01-01/),
  });
  expect(failed.failure).toBeDefined();

  const cached = await open({ access: offline }).advisories([A, npm('new')]);
  expect(cached.answers.map((found) => found?.length)).toEqual([2, undefined]);
  expect(cached.state.reason).toBe(
    'This run is offline. There is no answer for 1 of 2 packages. Cached replies from as early as 2026-01-01 were used for 1 package.',
  );
  expect(cached.failure).toBeUndefined();

  clock.now += 30 * 24 * HOUR;
  expect((await open({ access: offline }).advisories([A])).state.state).toBe('not-checked');
});

test('with the cache off, nothing is read or stored', async () => {
  const { open, cacheFolder, sentTo } = await services();
  const settings = { cache: { enabled: false } };
  expect((await open({ settings }).advisories([A])).answers[0]).toHaveLength(2);
  expect(await readdir(cacheFolder)).toEqual([]);
  await open().advisories([A]);
  await open({ settings }).advisories([A]);
  expect(sentTo('querybatch')).toHaveLength(3);
});

test.each([
  ['{"formatVersion":1,"da', 'corrupt', false],
  ['{"formatVersion":2,"data":0}', 'newer-version', true],
])('a cache file that holds %s costs only a new request', async (text, code, isKept) => {
  const { open, cacheFolder, cacheFaults } = await services();
  await open().advisories([A]);
  const file = join(cacheFolder, (await readdir(cacheFolder))[0]!);
  await writeFile(file, text);
  expect((await open().advisories([A])).answers[0]).toHaveLength(2);
  expect(cacheFaults).toEqual([code]);
  expect((await readFile(file, 'utf8')) === text).toBe(isKept);
});

test('a cache that cannot be written does not lose the answer', async () => {
  const { open, cacheFolder, cacheFaults } = await services();
  await writeFile(join(cacheFolder, 'file'), '');
  const { state } = await open({ cacheFolder: join(cacheFolder, 'file', 'below') }).advisories([A]);
  expect(state.state).toBe('checked');
  expect(cacheFaults).toContain('unwritable');
});

test('a version 1 cache still opens', async () => {
  const { open, cacheFolder, cacheFaults } = await servicesWith();
  await cp(V1, cacheFolder, { recursive: true });
  const lookups = open({ access: offline, settings: { lookups: {} } });
  expect((await lookups.advisories([A])).answers).toMatchObject([[{ id: 'GHSA-1', fixedIn: '1.1.0' }]]);
  expect((await lookups.registry([A])).answers).toEqual([{ latest: '2.0.0', license: 'MIT' }]);
  expect(cacheFaults).toEqual([]);
});
