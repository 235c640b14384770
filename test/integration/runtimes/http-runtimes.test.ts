import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type PatientInit, proxyAwareFetch } from '../../../src/platform/http/proxy-aware-fetch';
import { GeminiApiRuntime } from '../../../src/runtimes/gemini-api/gemini-api-runtime';
import { OpenAiRuntime } from '../../../src/runtimes/openai/openai-runtime';
import { answer } from '../../support/answers';
import { MADE_UP_KEY } from '../../support/gemini-env';
import { type Step, startGeminiStandIn } from '../../support/gemini-stand-in';
import { startOpenAiStandIn } from '../../support/openai-stand-in';
import { allTextIn } from '../../support/pollux-cli';
import { collect, modelCall, READ_FILE } from '../gemini-cli/harness';
import { terminalFor } from './services';

const log = { info() {}, warn() {}, error() {} };
const signal = new AbortController().signal;
const apiKey = async () => MADE_UP_KEY;
const SERVICES = {
  'gemini-api': { start: startGeminiStandIn, Runtime: GeminiApiRuntime },
  openai: { start: startOpenAiStandIn, Runtime: OpenAiRuntime },
};

async function connect(name: string, steps: Step[], options = {}) {
  const service = await SERVICES[name].start(steps);
  onTestFinished(() => service.close());
  return {
    service,
    runtime: new SERVICES[name].Runtime({ baseUrl: service.url, apiKey, env: {}, log, ...options }),
  };
}

describe.each(['gemini-api', 'openai'])('%s', (name) => {
  test('waits past Node’s own limit only for a task whose limit is longer', async () => {
    const patience: unknown[] = [];
    const watched = (url: string, init: PatientInit) => {
      patience.push(init.patient);
      return proxyAwareFetch(url, init, {});
    };
    const { runtime } = await connect(name, [{ text: 'Yes.' }], { fetch: watched });
    for (const timeoutMs of [300_000, 900_000]) {
      expect(await collect(runtime.run(modelCall({ timeoutMs })))).toMatchObject({ text: 'Yes.' });
    }
    expect(patience).toEqual([false, true]);
  });

  test.each<[Step, object]>([
    [
      { fail: 'rate-limit', retryAfterSeconds: 7 },
      { code: 'rate-limited', retryAfterMs: 7000 },
    ],
    [{ fail: 'daily-quota' }, { code: 'quota-exhausted' }],
    [{ fail: 'overloaded' }, { code: 'service-unavailable' }],
    [{ fail: 'bad-key' }, { code: 'bad-key' }],
    [{ fail: 'forbidden' }, { code: 'permission-denied' }],
    [{ fail: 'no-model' }, { code: 'model-not-found' }],
    [{ fail: 'too-many-tokens' }, { code: 'prompt-too-large' }],
    [{ cut: '{"summ' }, { code: 'network' }],
    [{ eof: '{"summ' }, { code: 'network' }],
    [{ empty: true }, { code: 'empty-answer' }],
    [{ text: '{"summ', finish: 'SAFETY' }, { code: 'blocked' }],
  ])('%j ends after one request as %j', async (step, expected) => {
    const { service, runtime } = await connect(name, [step]);
    const { failure } = await collect(runtime.run(modelCall()));
    expect(failure).toMatchObject({ ...expected, remedy: expect.any(String) });
    expect(failure!.message).not.toContain(MADE_UP_KEY);
    expect(service.requests).toHaveLength(1);
  });

  test('follows no redirect', async () => {
    const { service: elsewhere } = await connect(name, [{ text: 'OK' }]);
    const server = createServer((request, response) => {
      response.writeHead(307, { location: elsewhere.url + request.url }).end();
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const runtime = new SERVICES[name].Runtime({
      baseUrl: `http://127.0.0.1:${server.address().port}`,
      apiKey,
      log,
    });

    expect((await collect(runtime.run(modelCall()))).failure).toBeDefined();
    expect(elsewhere.requests).toEqual([]);
  });

  test('is not ready without a set-up, or with a bad address', async () => {
    const { Runtime } = SERVICES[name];
    expect((await new Runtime({ env: {}, log }).readiness()).problem.remedy).toMatch(/_API_KEY|_BASE_URL/);
    expect((await new Runtime({ baseUrl: 'ftp://x', apiKey, log }).readiness()).problem.message).toContain(
      'address',
    );
  });

  test('the key is in no report, log or stored file', async () => {
    const { start, env } = await terminalFor(name, [{ fail: 'bad-key' }]);
    const { stdout, stderr } = await start('--verbose');
    expect(stdout).toContain('bad-key');
    expect(stdout + stderr + (await allTextIn(env.POLLUX_HOME))).not.toContain(MADE_UP_KEY);
  });

  test('a model that repeats a call is told once, and then stopped', async () => {
    const { report, requests } = await terminalFor(name, [{ calls: [{ name: 'list_files' }] }]);
    expect(await report()).toMatchObject({ outcome: 'failed', errors: [{ code: 'tool-loop' }] });
    expect(requests.map(({ raw }) => raw.includes('repeating it ends the task'))).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
  });

  test('a fallback model is asked at the same destination', async () => {
    const { start, report, requests } = await terminalFor(name, [
      { fail: 'daily-quota' },
      { text: answer() },
    ]);
    const result = await report(start('--model', 'first', '--fallback-model', 'second'));
    expect(result).toMatchObject({ outcome: 'complete', models: ['second'] });
    expect(requests).toHaveLength(2);
  });
});

test('Gemini gets its thought signatures back, and the tools as JSON Schema', async () => {
  const { service, runtime } = await connect('gemini-api', [
    { calls: [{ name: 'read_file' }] },
    { text: 'OK' },
  ]);
  const { events } = await collect(runtime.run(modelCall({ tools: [READ_FILE] })));
  const { body, apiKey: sentKey } = service.requests[1];

  expect(sentKey).toBe(MADE_UP_KEY);
  expect(body.tools[0].functionDeclarations[0].parametersJsonSchema).toEqual(READ_FILE.parameters);
  expect(body.contents.slice(1).map(({ parts }) => parts)).toEqual([
    [{ functionCall: { name: 'read_file', args: {} }, thoughtSignature: btoa('stand-in') }],
    [{ functionResponse: { name: 'read_file', response: { output: 'the file' } } }],
  ]);
  expect(events.find(({ type }) => type === 'usage').usage.completion).toBe(25);
});

test('Gemini’s models and their windows are read from the service', async () => {
  const { runtime } = await connect('gemini-api', []);
  const describeModel = (name: string, tier = 'review') =>
    runtime.describeModel({ name, tier, mayAsk: true, signal });

  expect((await runtime.listModels(signal)).map(({ name }) => name)).toEqual([
    'gemini-large',
    'gemini-small',
  ]);
  expect((await describeModel('gemini-small')).contextWindow).toBe(65_536);
  expect((await describeModel('pro')).name).toBe('gemini-pro-latest');
  expect((await describeModel('', 'light')).name).toBe('gemini-flash-lite-latest');
});

test('a local server needs no key and no model name', async () => {
  const { report, openai } = await terminalFor('openai', [{ text: answer() }], { OPENAI_API_KEY: '' });
  expect(await report()).toMatchObject({ outcome: 'complete', models: ['small'] });
  expect(openai.requests[0]!.authorization).toBeUndefined();
});

test('a local server that does not run is named as the cause', async () => {
  const { service, runtime } = await connect('openai', []);
  await service.close();
  expect((await runtime.readiness()).problem).toMatchObject({
    code: 'network',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});
