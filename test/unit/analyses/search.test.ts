import { expect, test } from 'vitest';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = {
  'src/guard.ts': `import { rateLimit } from 'limits';

export class LoginRateLimiter {
  reset() {}
}

/** Slows down repeated logins. */
export function delay() {
  return 5;
}
`,
  'src/lockout.py': 'def lockout(user):\n    return attempts[user] < 3\n',
  'src/other.ts': 'export function generate() {}\n',
  'lib/gate.lua': '# Nothing here.\nrate_limit :login\n',
  'test/guard.test.ts': 'function loginRateLimiter() {}\n',
};
const request = { type: 'search', question: 'Where do we rate-limit logins?' } as const;
const widening = { text: answer([], { details: { words: ['lockout', 7] } }) };
const LOCKOUT = { file: 'src/lockout.py', line: 1, snippet: 'attempts[user] < 3', reason: 'Three tries.' };
const places = (matches: { file: string; line: number; symbol: string | null }[]) =>
  matches.map(({ file, line, symbol }) => `${file}:${line} ${symbol}`);

test('ranks names first, reads comments and unparsed languages, and needs no model', async () => {
  const { details, outcome, findings } = await (await projectWith(FILES)).run(request);
  const found = places(details.matches);
  expect([outcome, findings]).toEqual(['complete', []]);
  expect(found[0]).toBe('src/guard.ts:3 LoginRateLimiter');
  expect(found.toSorted()).toEqual([
    'lib/gate.lua:2 null',
    'src/guard.ts:3 LoginRateLimiter',
    'src/guard.ts:8 delay',
    'test/guard.test.ts:1 loginRateLimiter',
  ]);
  expect(details.depth.languages).toContainEqual({ name: 'Lua', files: 1, depth: 'text' });
});

test('finds a place deep in a long function, a file by its path, and a word written in two parts', async () => {
  const project = await projectWith({
    'a.js': `function setUp() {\n${'  step();\n'.repeat(200)}  openWebSocket();\n}\n`,
    'billing/index.js': 'function one() {}\nfunction two() {}\n',
  });
  const find = async (question: string) =>
    places((await project.run({ ...request, question })).details.matches);
  expect(await find('websockets')).toEqual(['a.js:202 setUp']);
  expect(await find('billing')).toEqual(['billing/index.js:1 one']);
  expect(await find('(.*?')).toEqual([]);
});

test('ranks code above its tests, follows routes, callers and synonyms, and splits Chinese and Japanese', async () => {
  const project = await projectWith({
    'shop/bucket.py': 'def allow_login(email):\n    # 20 attempts a day\n    return take(email, 20)\n',
    'tests/test_login.py': 'def test_it_rate_limits_login_attempts(client):\n    pass\n',
    'server.js': "const app = require('express')();\napp.use('/api', require('./bills'));\n",
    'bills.js': "module.exports = require('express').Router()\n  .get('/bills/:id', (q, s) => s.end());\n",
    'a.js': 'function oldTotal() { return invoice; }\n',
    'b.js': 'function newTotal() { return invoice; }\n',
    'c.js': '// Prints an invoice.\nfunction run() { newTotal(); }\n',
    'd.js': 'function purgeCoupon() {}\nfunction coupon() {}\n',
    'zh.js': '// 校验上传文件的大小\nfunction a() {}\n',
    'ja.js': '// パスワードリセットのメールを送信する\nfunction a() {}\n',
  });
  const find = async (question: string) =>
    places((await project.run({ ...request, question })).details.matches);
  expect((await find('rate limit login attempts'))[0]).toBe('shop/bucket.py:1 allow_login');
  expect((await find('tests of login attempts'))[0]).toMatch(/^tests/);
  expect((await find('GET https://shop.example/api/bills/42'))[0]).toMatch(/^bills\.js:/);
  expect((await find('print invoice')).filter((place) => place.includes('Total'))[0]).toBe('b.js:1 newTotal');
  expect((await find('where are coupons deleted?'))[0]).toBe('d.js:1 purgeCoupon');
  expect(await find('在哪里检查文件大小')).toEqual(['zh.js:2 a']);
  expect(await find('パスワードはどこで送信しますか')).toEqual(['ja.js:2 a']);
});

test('keeps to the scope, and cannot find a secret', async () => {
  const project = await projectWith({ ...FILES, 'src/key.js': `const token = '${GITHUB_TOKEN}';\n` });
  const scoped = await project.run({ ...request, scope: { paths: ['lib'] } });
  expect(places(scoped.details.matches)).toEqual(['lib/gate.lua:2 null']);
  expect((await project.run({ ...request, question: GITHUB_TOKEN.slice(4, 16) })).details.matches).toEqual(
    [],
  );
});

test('a model widens and re-ranks; its quotes are checked, and local matches stay below', async () => {
  const matches = [
    LOCKOUT,
    { ...LOCKOUT, snippet: 'invented(code)' },
    { file: 'lib/gate.lua', line: 2, snippet: 'rate_limit :login', reason: 'Out of scope.' },
    { file: 'src/guard.ts', line: 9, snippet: 'return 5;', reason: 'Waits.' },
  ];
  const project = await projectWith(FILES, [widening, { text: answer([], { details: { matches } }) }]);
  const { details, rejected, findings } = await project.run({ ...request, scope: { paths: ['src'] } });
  expect(project.runtime.prompts[0]).not.toContain('attempts[user]');
  expect(project.runtime.prompts[1]).toContain('attempts[user]');
  expect(details.widenedWith).toEqual(['lockout']);
  expect(details.matches).toMatchObject([
    { file: 'src/lockout.py', line: 2, symbol: 'lockout', origin: 'model', reason: 'Three tries.' },
    { symbol: 'delay', origin: 'model' },
    { symbol: 'LoginRateLimiter', origin: 'local' },
  ]);
  expect(rejected.map(({ reason }) => reason)).toContain('quote-not-found');
  expect(findings).toEqual([]);
});

test('the local matches stand when the model fails', async () => {
  const local = await (await projectWith(FILES)).run(request);
  const failed = await (await projectWith(FILES, [{ text: 'No JSON here.' }])).run(request);
  expect(failed.outcome).toBe('failed');
  expect(failed.details.matches).toEqual(local.details.matches);
});
