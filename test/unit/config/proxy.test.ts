import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { chooseProxy } from '../../../src/platform/http/choose-proxy';
import { proxyAwareFetch } from '../../../src/platform/http/proxy-aware-fetch';
import { npm, servicesWith } from '../packages/lookups/harness';

const P = 'http://proxy.invalid:1';

test.each([
  ['https://api.osv.invalid', { HTTPS_PROXY: P }, P],
  ['https://api.osv.invalid', { http_proxy: 'proxy.invalid:1' }, P],
  ['http://api.osv.invalid', { HTTPS_PROXY: P }, undefined],
  ['https://api.osv.invalid', { HTTPS_PROXY: P, NO_PROXY: 'a.invalid, osv.invalid' }, undefined],
  ['https://api.osv.invalid', { HTTPS_PROXY: P, no_proxy: '*.OSV.invalid:443' }, undefined],
  ['https://api.osv.invalid', { HTTPS_PROXY: P, NO_PROXY: 'sv.invalid,osv.invalid:80,' }, P],
  ['https://api.osv.invalid', { HTTPS_PROXY: P, NO_PROXY: '*' }, undefined],
  ['http://127.0.0.1:8080', { HTTP_PROXY: P }, undefined],
])('%s with %j goes through %s', (url, env, proxy) => {
  expect(chooseProxy(new URL(url), env)).toBe(proxy);
});

/** Whatever host is asked for, its tunnels lead to the stand-in. */
async function lookUpThroughProxy(behaviour: 'tunnel' | 'refuse' | 'close') {
  const osv = await servicesWith();
  const seen: object[] = [];
  const sockets: Duplex[] = [];
  const proxy = createServer().on('connect', (request, socket) => {
    seen.push({ target: request.url, login: request.headers['proxy-authorization'] });
    if (behaviour !== 'tunnel') {
      socket.end(behaviour === 'refuse' ? 'HTTP/1.1 407 Sign in\r\n\r\n' : '');
      return;
    }
    const upstream = connect(Number(new URL(osv.url).port), '127.0.0.1');
    sockets.push(socket, upstream);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) {
      socket.destroy();
    }
    proxy.close();
  });
  const env = { HTTP_PROXY: `http://me:word@127.0.0.1:${(proxy.address() as AddressInfo).port}` };
  const lookups = osv.open({
    settings: { lookups: { osvUrl: 'http://osv.invalid/osv' } },
    fetch: (url, init) => proxyAwareFetch(url, init, env),
  });
  return { seen, ...(await lookups.advisories([npm('a')])) };
}

test('a look-up goes through the proxy, and signs in', async () => {
  const { state, seen } = await lookUpThroughProxy('tunnel');
  expect(state.state).toBe('checked');
  expect(seen).toEqual([{ target: 'osv.invalid:80', login: `Basic ${btoa('me:word')}` }]);
});

test.each([
  ['refuse', '407'],
  ['close', 'closed the connection'],
] as const)('a proxy that answers with "%s" is given up, with the cause', async (behaviour, cause) => {
  const { state, seen } = await lookUpThroughProxy(behaviour);
  expect(state).toMatchObject({ state: 'not-checked', reason: expect.stringContaining(cause) });
  expect(seen.length).toBeLessThanOrEqual(3);
});

test('a proxy of another kind is an error, not a reason to go direct', async () => {
  await expect(
    proxyAwareFetch('https://osv.invalid', {}, { HTTPS_PROXY: 'socks5://127.0.0.1:1' }),
  ).rejects.toThrow('not an http or https address');
});
