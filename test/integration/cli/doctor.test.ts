import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MADE_UP_KEY } from '../../support/gemini-env';
import { startOpenAiStandIn } from '../../support/openai-stand-in';
import { terminalIn } from '../../support/pollux-cli';

/** Gemini CLI is missing, and the other two runtimes are ready. */
async function twoReady(settings: object = {}) {
  const server = await startOpenAiStandIn([{ text: 'OK' }]);
  onTestFinished(() => server.close());
  const options = { installed: false, env: { OPENAI_BASE_URL: server.url } };
  const { pollux, google, env } = await terminalIn({}, undefined, options);
  await mkdir(env.POLLUX_HOME, { recursive: true });
  await writeFile(join(env.POLLUX_HOME, 'settings.json'), JSON.stringify(settings));
  return { pollux, requests: () => [google.requests.length, server.requests.length] };
}

test('doctor leads with what is ready and lists models, and only --live asks them', async () => {
  const { pollux, requests } = await twoReady();
  const { exitCode, stdout } = await pollux('doctor');
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^Ready: gemini-api, openai\./);
  expect(stdout).toMatch(/npm install.*Models: gemini-large, gemini-small.*Models: small/s);
  expect(stdout).not.toContain(MADE_UP_KEY);
  expect(requests()).toEqual([0, 0]);
  await pollux('doctor', '--live');
  // Gemini has another model for light tasks.
  expect(requests()).toEqual([2, 1]);
});

test.each([
  ['openai', 0, [0, 1]],
  ['gemini-cli', 3, [0, 0]],
])('with %s in the settings, it alone is tried and decides the exit code', async (runtime, code, sent) => {
  const { pollux, requests } = await twoReady({ runtime });
  expect((await pollux('doctor', '--live')).exitCode).toBe(code);
  expect(requests()).toEqual(sent);
});

test('a model that the server does not list is not ready, until it has answered', async () => {
  const { pollux } = await twoReady({ runtime: 'openai', model: 'large' });
  expect(await pollux('doctor')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('“large” is not among the models'),
  });
  expect((await pollux('doctor', '--live')).exitCode).toBe(0);
});

test.each(['', '/v1/chat/completions'])(
  'an address that ends in "%s" is named as the fault',
  async (ending) => {
    const server = await startOpenAiStandIn([{ text: 'OK' }]);
    onTestFinished(() => server.close());
    const env = { OPENAI_BASE_URL: server.url.replace('/v1', ending) };
    const { pollux } = await terminalIn({ 'a.js': 'run();' }, undefined, { installed: false, env });
    const flags = ['--runtime', 'openai', '--format', 'json'];
    const problem = { code: 'bad-address', message: expect.stringContaining(`API is at ${server.url},`) };
    expect(JSON.parse((await pollux('doctor', ...flags)).stdout).runtimes).toMatchObject([{ problem }]);
    expect(JSON.parse((await pollux('ask', 'Why?', ...flags)).stdout).errors).toMatchObject([problem]);
  },
);
