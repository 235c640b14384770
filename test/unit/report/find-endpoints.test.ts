import { expect, test } from 'vitest';
import type { Endpoint } from '../../../src/report/details/endpoints';
import { findEndpoints, requestIn } from '../../../src/report/routes/find-endpoints';
import { shapeOf } from '../../../src/report/routes/notations';
import { endpoint } from '../../views/endpoint-samples';

const all = (...names: string[]): Endpoint[] => names.map((name) => endpoint(name));
const found = (endpoints: Endpoint[], text: string) =>
  findEndpoints(endpoints, text).map(({ endpoint: { method, path }, by }) => `${method} ${path} ${by}`);

test.each([
  ['/bills/:id', '/bills/42 /bills/42/ /bills/a%2Fb', '/bills /bills/42/x'],
  ['/bills/:id?/pdf', '/bills/42/pdf /bills/pdf', '/bills'],
  ['/bills/:id(\\d+)', '/bills/42', '/bills/x'],
  ['/bills/:id{[0-9]+}', '/bills/42', '/bills/x'],
  ['/bills/:id<int>', '/bills/42', '/bills/x'],
  ['/trips/:from-:to.:type', '/trips/a-b.json', '/trips/ab'],
  ['/files/:name{.:type}', '/files/a /files/a.txt', '/files'],
  ['/files{/:name}', '/files /files/a', '/files/a/b'],
  ['/files/:rest*', '/files /files/a/b', '/filesystem'],
  ['/files/:rest+', '/files/a/b', '/files'],
  ['/bills/{id}', '/bills/42', '/bills/4/2'],
  ['/bills/{id:[0-9]{2}}/{kind: pdf|csv}', '/bills/42/csv', '/bills/420/csv /bills/42/doc'],
  ['/files/{name:path}', '/files/a/b', '/files'],
  ['/files/{rest...}', '/files/ /files/a/b', '/file'],
  ['/files/{*rest}', '/files/a/b', '/file'],
  ['/files/{$}', '/files/', '/files/a'],
  ['/v1/{name=users/*/notes/*}:archive', '/v1/users/1/notes/2:archive', '/v1/users/1/notes/2:delete'],
  ['/bills/<int:id>/', '/bills/42 /bills/42/', '/bills/x'],
  ['/wiki/<slug>/<path:rest>', '/wiki/a/b/c', '/wiki/a'],
  ['/bills/[id]/[line-id]', '/bills/42/7', '/bills/42'],
  ['/docs/[...slug]', '/docs/a/b', '/docs'],
  ['/docs/[[...slug]]', '/docs /docs/a/b', '/doc'],
  ['/[[lang]]/about', '/about /de/about', '/de/x/about'],
  ['/bills/$id', '/bills/42', '/bills'],
  ['/static/*', '/static/a/b.css /static/', '/statics'],
  ['/static/*path', '/static/a/b.css', '/statics'],
  ['/a/**/z', '/a/z /a/b/c/z', '/a/b'],
  ['/img/*.png', '/img/a.png', '/img/apng'],
  ['*', '/ /a/b', ''],
  ['/robots.txt', '/robots.txt', '/robotsXtxt'],
  ['/c++/größe', '/c++/gr%C3%B6%C3%9Fe', '/cc/größe'],
  ['/bills/(?P<year>[0-9]{4})/(?P<slug>[-\\w]+)/?', '/bills/2031/a-b', '/bills/31/a'],
  ['/(?:bills|invoices)/(\\d+)(\\.pdf)?', '/bills/1 /invoices/12.pdf', '/bills/x'],
  ['/files/[a-z]+/(.*)', '/files/ab/c/d', '/files/1/c'],
  ['/users/[^/]+/feed', '/users/x/feed', '/users/x/y/feed'],
  [`$\{base}/bills/:id`, '/bills/1 /api/v1/bills/1', '/api/users/1'],
])('%s serves %s', (path, served, others) => {
  const serves = (url: string) => findEndpoints(all(`GET ${path}`), url)[0]?.by === 'url';
  expect(served.split(' ').filter((url) => !serves(url))).toEqual([]);
  expect(others.split(' ').filter(serves)).toEqual([]);
});

test.each([
  ['https://user@host.example:8443/api/bills/42?x=/1#top', undefined, '/api/bills/42'],
  ['  get /bills/42 ', 'GET', '/bills/42'],
  ['localhost:3000/bills//42', undefined, '/bills/42'],
  ['shop.example/bills', undefined, '/bills'],
  ['https://shop.example', undefined, '/'],
  ['PUT bills/42', 'PUT', '/bills/42'],
  ['{{base}}/bills/100%', undefined, '/bills/100%'],
  ["curl -X DELETE 'https://shop.example/bills/42'", 'DELETE', '/bills/42'],
  ['127.0.0.1:5123 - [31/Dec/2031:10:00:00] "POST /bills?x=1 HTTP/1.1" 200', 'POST', '/bills'],
])('the request in %s', (text, method, path) => {
  expect(requestIn(text)).toEqual({ method, path });
});

test('the most exact comes first, a missing or extra prefix is told, and words find the rest', () => {
  const endpoints = all(
    'ANY /*',
    'GET /api/bills/*',
    'GET /api/bills/:id',
    'PUT /api/bills/:id',
    'GET /api/bills/mine',
  );
  expect(found(endpoints, 'GET /api/bills/mine')).toEqual([
    'GET /api/bills/mine url',
    'GET /api/bills/:id url',
    'GET /api/bills/* url',
    'ANY /* url',
  ]);
  expect(found(endpoints, 'PUT /bills/42')).toEqual(['PUT /api/bills/:id end', 'ANY /* url']);
  expect(found(endpoints, 'PUT https://host/shop/api/bills/42')).toEqual([
    'PUT /api/bills/:id end',
    'ANY /* url',
  ]);
  expect(found(endpoints.slice(2).reverse(), '/api/bills/42')).toEqual([
    'GET /api/bills/:id url',
    'PUT /api/bills/:id url',
  ]);
  expect(found(endpoints.slice(4), 'bills/mine')).toEqual(['GET /api/bills/mine words']);
  expect(found(endpoints, 'MINE public')).toEqual(['GET /api/bills/mine words']);
  expect(found(endpoints.slice(1), 'DELETE /api/bills/42')).toEqual([]);
});

test('a path that backtracks or is malformed is still answered', () => {
  const endpoints = all(
    'GET /((a+)+)+b',
    `GET /${'(.*)'.repeat(30)}b`,
    'GET /(a',
    'GET /[z-a]+)\\',
    'GET /((((a*)*)*)*)*b',
  );
  expect(found(endpoints, `/${'a'.repeat(60)}`)).toEqual([]);
});

test('a path’s shape leaves out the names of its variables, and no more', () => {
  expect(new Set(['/a/:id', '/a/:key', '/a/{id}', '/a/<x>', '/a/[id]'].map(shapeOf)).size).toBe(1);
  expect(new Set(['/a/:id', '/a/id', '/a/*', '/a/:id/b', '/a/<int:id>'].map(shapeOf)).size).toBe(5);
});
