import { expect, test } from 'vitest';
import { answer, INJECTION } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { polluxTool, type Step } from '../../support/gemini-stand-in';
import { terminalIn } from '../../support/pollux-cli';

const FILES = { 'src/db.js': DB_JS };
const WHOLE = answer([INJECTION]);
const START = WHOLE.slice(0, 60);

test.each<[string, Step, string, string, RegExp, number]>([
  [
    'a rate limit that lasts',
    { fail: 'rate-limit', retryAfterSeconds: 1 },
    'failed',
    'rate-limited',
    /too many|rate/i,
    3,
  ],
  [
    'a rate limit with a very long wait',
    { fail: 'rate-limit', retryAfterSeconds: 200 },
    'failed',
    'rate-limited',
    /too many|rate/i,
    1,
  ],
  ['a spent daily quota', { fail: 'daily-quota' }, 'failed', 'quota-exhausted', /quota/i, 1],
  ['an overloaded service', { fail: 'overloaded' }, 'failed', 'service-unavailable', /overloaded/i, 3],
  ['a bad key', { fail: 'bad-key' }, 'failed', 'bad-key', /key/i, 1],
  ['an unknown model', { fail: 'no-model' }, 'failed', 'model-not-found', /model/i, 1],
  [
    'an answer cut at the token limit',
    { text: START, finish: 'MAX_TOKENS' },
    'failed',
    'truncated-answer',
    /cut off/,
    2,
  ],
  ['an answer cut for safety', { text: START, finish: 'SAFETY' }, 'failed', 'truncated-answer', /cut off/, 2],
  [
    'a blocked answer',
    { empty: true, finish: 'SAFETY' },
    'refused',
    'blocked',
    /blocked|declined|refused/i,
    1,
  ],
  ['a blocked prompt', { blocked: 'SAFETY' }, 'refused', 'blocked', /blocked|declined|refused/i, 1],
  ['an empty answer', { empty: true }, 'failed', 'empty-answer', /empty|nothing|no text/i, 1],
  ['prose', { text: 'All is well.' }, 'failed', 'invalid-answer', /not the JSON/, 2],
])('%s', async (_, step, outcome, code, message, requests) => {
  const { ask, google } = await terminalIn(FILES, [step]);
  const { exitCode, report } = await ask('security');
  expect(exitCode).toBe(3);
  expect(report).toMatchObject({ outcome, errors: [{ code, message: expect.stringMatching(message) }] });
  expect(report.errors[0]!.remedy).toBeTruthy();
  expect([google.requests.length, report.activity.requests]).toEqual([requests, requests]);
});

test.each<[string, Step]>([
  ['an internal error', { fail: 'internal' }],
  ['a reset socket', { cut: START }],
  ['a stream that ends early', { eof: START }],
])('%s is retried, and its text is not mixed into the answer', async (_, step) => {
  const { ask } = await terminalIn(FILES, [step, { text: WHOLE }]);
  expect((await ask('security')).report).toMatchObject({
    outcome: 'complete',
    findings: [{ title: 'SQL injection' }],
    // The third request judges the finding.
    activity: { requests: 3, retries: 1 },
  });
});

test('a refused connection', async () => {
  const { ask, google } = await terminalIn(FILES);
  await google.close();
  expect((await ask('security')).report).toMatchObject({ outcome: 'failed', errors: [{ code: 'network' }] });
});

test('a service that never answers', async () => {
  const { ask } = await terminalIn(FILES, [{ hang: true }]);
  expect((await ask('security', '--timeout', '4')).report).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'timeout' }],
  });
});

test('a model that never stops calling tools', async () => {
  let turn = 0;
  const { ask } = await terminalIn(FILES, () => ({
    calls: [{ name: polluxTool('search_text'), args: { query: `try ${turn++}` } }],
  }));
  expect((await ask('security')).report).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'turn-limit' }],
  });
  expect(turn).toBe(30);
});

test('no sign-in', async () => {
  const { ask } = await terminalIn(FILES, undefined, { signedIn: false });
  expect((await ask('security')).report).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'not-signed-in' }],
  });
});

test('the fallback model answers when the first one’s day is spent', async () => {
  const { ask } = await terminalIn(FILES, ({ model }) =>
    model.includes('pro') ? { fail: 'daily-quota' } : { text: WHOLE },
  );
  expect((await ask('security', '--model', 'pro', '--fallback-model', 'flash')).report).toMatchObject({
    outcome: 'complete',
    models: [expect.stringContaining('flash')],
    notices: [{ code: 'fallback-model' }],
  });
});
