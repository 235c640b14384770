import { expect, test } from 'vitest';
import { osvRecord } from '../../../support/package-services';
import { many, npm, servicesWith } from './harness';

const flawsIn = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => osvRecord(`GHSA-${name}-${index}`, { name }));

test('OSV gets 1,000 queries a batch, each once, and only unfinished ones are paged', async () => {
  const osv = await servicesWith({ advisories: [...flawsIn('p3', 5), ...flawsIn('p1200', 1)], pageSize: 2 });
  const { answers, state } = await osv.open().advisories([...many(1675), npm('p3')]);
  expect(osv.sentTo('querybatch').map(({ body }) => JSON.parse(body).queries.length)).toEqual([
    1000, 1, 1, 675,
  ]);
  expect([0, 3, 1200, 1675].map((index) => answers[index]?.length)).toEqual([0, 5, 1, 5]);
  expect(osv.sentTo('vulns')).toHaveLength(6);
  expect(state).toEqual({ state: 'checked', answered: 1676, leftOut: 0, asOf: '2026-01-01T00:00:00.000Z' });
});

test('a page may hold only a token', async () => {
  const osv = await servicesWith({ advisories: flawsIn('a', 1) });
  osv.data.intercept = () =>
    osv.requests.length === 1 ? { status: 200, body: { results: [{ next_page_token: '0' }] } } : undefined;
  expect((await osv.open().advisories([npm('a')])).answers).toMatchObject([[{ id: 'GHSA-a-0' }]]);
});

test.each([400, 500])('one query that causes HTTP %i does not sink its batch', async (status) => {
  const osv = await servicesWith({
    advisories: flawsIn('p1', 1),
    intercept: ({ body }) => (/"p(0|700)"/.test(body) ? { status } : undefined),
  });
  const { answers, state, failure } = await osv.open().advisories(many(1000));
  expect([0, 1, 2, 700].map((index) => answers[index]?.length)).toEqual([undefined, 1, 0, undefined]);
  expect(state).toMatchObject({
    state: 'partly',
    answered: 998,
    reason: expect.stringContaining('2 of 1,000'),
  });
  expect(failure?.message).toContain(`HTTP ${status}`);
});

test.each([
  [{ status: 400 }, 'HTTP 400', 45],
  [{ status: 403 }, 'HTTP 403', 1],
  [{ status: 503 }, 'HTTP 503', 3],
  [{ status: 429 }, 'limiting requests', 4],
  [{ status: 429, headers: { 'retry-after': '3600' } }, 'wait 3600 s', 1],
  [{ status: 307, headers: { location: '/elsewhere' } }, 'redirected', 1],
  [{ status: 200, body: '<html>Sign in</html>' }, 'not JSON', 3],
  [{ status: 200, body: { results: [{}] } }, 'not as expected at results', 3],
  ['drop' as const, 'closed the connection', 3],
])(
  'a service that always answers %j is "not checked", and is soon left alone',
  async (reply, cause, most) => {
    const osv = await servicesWith({ intercept: () => reply });
    const { answers, state, failure } = await osv.open().advisories(many(3000));
    expect(new Set(answers)).toEqual(new Set([undefined]));
    expect(state).toMatchObject({ state: 'not-checked', reason: expect.stringContaining(cause) });
    expect(failure).toMatchObject({ code: 'lookup-failed', message: expect.stringContaining(osv.url) });
    expect(osv.requests.length).toBeLessThanOrEqual(most);
  },
);

test('a retry comes no sooner than Retry-After asks', async () => {
  let openAt: number | undefined;
  const osv = await servicesWith({
    intercept() {
      openAt ??= Date.now() + 1000;
      return Date.now() < openAt ? { status: 429, headers: { 'retry-after': '1' } } : undefined;
    },
  });
  expect((await osv.open().advisories([npm('a')])).state.state).toBe('checked');
  expect(osv.requests).toHaveLength(2);
});

test('a service that hangs, or is not there, is given up after one request', async () => {
  const osv = await servicesWith({ intercept: () => 'hang' });
  let calls = 0;
  const counted = (url: string | URL, init?: RequestInit) => {
    calls++;
    return fetch(url, init);
  };
  const hung = await osv.open({ fetch: counted, timing: { timeoutMs: 50 } }).advisories(many(3000));
  expect(hung.state.reason).toContain('did not answer within 0.05 s');
  await osv.close();
  const gone = await osv.open({ fetch: counted }).advisories(many(3000));
  expect(gone.state.reason).toMatch(/could not be reached \(.*ECONNREFUSED/);
  expect(calls).toBe(2);
});

test.each(['hang' as const, { status: 429, headers: { 'retry-after': '50' } }])(
  'cancelling ends a wait on %j',
  async (reply) => {
    const canceller = new AbortController();
    const osv = await servicesWith({
      intercept() {
        setTimeout(() => canceller.abort(), 20);
        return reply;
      },
    });
    const looking = osv.open({ signal: canceller.signal }).advisories([npm('a')]);
    await expect(looking).rejects.toMatchObject({ name: 'AbortError' });
  },
);

test('an advisory whose record cannot be had is still reported', async () => {
  const osv = await servicesWith({
    advisories: flawsIn('a', 2),
    intercept: ({ path }) => (path.endsWith('a-0') ? { status: 404 } : undefined),
  });
  const { answers, state } = await osv.open().advisories([npm('a')]);
  expect(answers[0]).toMatchObject([{ id: 'GHSA-a-0', severity: null }, { summary: 'A flaw in a' }]);
  expect(answers[0]![0]!.affects('9.0.0')).toBe(true);
  expect(state.state).toBe('partly');
});

test('deps.dev gives licences, deprecation and the latest version, over pages', async () => {
  const deps = await servicesWith({
    pageSize: 2,
    packages: [
      { name: '@s/a', latest: '2.0.0', versions: { '1.0.0': { licenses: ['MIT'], deprecated: 'Use b.' } } },
      {
        name: 'b',
        latest: '3.0.0',
        versions: { '1.0.0': { licenses: ['MIT OR ISC', 'Zlib'], deprecated: '' } },
      },
      { name: 'c', latest: '1.0.0', versions: { '1.0.0': { licenses: ['non-standard'] } } },
    ],
  });
  const asked = ['@s/a', 'b', 'c', 'unknown'].map((name) => ({ ...npm(name), wantsLatest: name !== 'b' }));
  const { answers, state } = await deps.open().registry(asked);
  expect(answers).toEqual([
    { license: 'MIT', deprecated: 'Use b.', latest: '2.0.0' },
    { license: '(MIT OR ISC) AND Zlib', deprecated: '' },
    { latest: '1.0.0' },
    {},
  ]);
  expect(state.state).toBe('checked');
  expect(deps.sentTo('versionbatch')).toHaveLength(2);
  expect(deps.sentTo('/systems/npm/packages/%40s%2Fa')).toHaveLength(1);
});

test('deps.dev gets 5,000 versions a batch, and a bad one is split off', async () => {
  const deps = await servicesWith({
    pageSize: 5000,
    intercept: ({ body }) => (body.includes('"p5001"') ? { status: 400 } : undefined),
  });
  const { state } = await deps.open().registry(many(5002).map((entry) => ({ ...entry, wantsLatest: false })));
  expect(deps.requests.map(({ body }) => JSON.parse(body).requests.length)).toEqual([5000, 2, 1, 1]);
  expect(state).toMatchObject({ state: 'partly', answered: 5001 });
});

test('a password in a mirror’s address is sent as a header, and is never shown', async () => {
  const osv = await servicesWith({ intercept: () => ({ status: 401 }) });
  const headers: unknown[] = [];
  const lookups = osv.open({
    settings: { lookups: { osvUrl: osv.settings.osvUrl.replace('//', '//me:p%40ss@') } },
    fetch(url, init) {
      headers.push(init?.headers);
      return fetch(url, init);
    },
  });
  const { failure } = await lookups.advisories([npm('a')]);
  expect(headers).toMatchObject([{ authorization: `Basic ${btoa('me:p@ss')}` }]);
  expect(failure?.message).toBe(`OSV at ${osv.settings.osvUrl} refused the request (HTTP 401).`);
});
