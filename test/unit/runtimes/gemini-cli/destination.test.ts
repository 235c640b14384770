import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import {
  type GeminiCliOptions,
  GeminiCliRuntime,
} from '../../../../src/runtimes/gemini-cli/gemini-cli-runtime';
import { geminiEnv, removeGeminiEnv } from '../../../support/gemini-env';

const LOCAL = 'http://127.0.0.1:8080';
const selecting = (selectedType: string) => ({ security: { auth: { selectedType } } });

interface Case extends Pick<GeminiCliOptions, 'baseUrl' | 'apiKey'> {
  env?: Record<string, string>;
  settings?: Record<string, unknown>;
  system?: object;
  dotEnv?: string;
}

function runtimeFor({ env: variables, settings, system = {}, dotEnv = '', ...options }: Case) {
  const env = geminiEnv('', { signedIn: false, env: variables, settings });
  onTestFinished(() => removeGeminiEnv(env));
  env.GEMINI_CLI_SYSTEM_SETTINGS_PATH = join(env.HOME, 'system.json');
  writeFileSync(env.GEMINI_CLI_SYSTEM_SETTINGS_PATH, JSON.stringify(system));
  writeFileSync(join(env.HOME, '.gemini', '.env'), dotEnv);
  return new GeminiCliRuntime({ home: env.POLLUX_HOME, env, log: console, ...options });
}

it.each<[string, Case, string, boolean]>([
  ['a key', { env: { GEMINI_API_KEY: 'k' } }, 'gemini-api', false],
  ['a login', { settings: selecting('oauth-personal') }, 'code-assist', false],
  ['Vertex', { env: { GOOGLE_GENAI_USE_VERTEXAI: 'true', GOOGLE_CLOUD_PROJECT: 'p' } }, 'vertex:p', false],
  ['a stored key', { settings: selecting('oauth-personal'), apiKey: async () => 'k' }, 'gemini-api', false],
  ['a local base URL', { env: { GOOGLE_GEMINI_BASE_URL: LOCAL } }, `endpoint:${LOCAL}`, true],
  ["a base URL in the user's .env", { dotEnv: `GOOGLE_GEMINI_BASE_URL=${LOCAL}` }, `endpoint:${LOCAL}`, true],
  [
    'a base URL that a login ignores',
    { env: { GOOGLE_GEMINI_BASE_URL: LOCAL }, settings: selecting('oauth-personal') },
    'code-assist',
    false,
  ],
  [
    'the setting, over a login',
    { baseUrl: LOCAL, settings: selecting('oauth-personal') },
    `endpoint:${LOCAL}`,
    true,
  ],
  [
    'a login that the system imposes',
    { baseUrl: LOCAL, system: selecting('oauth-personal') },
    'code-assist',
    false,
  ],
  [
    'a host that only looks local',
    { baseUrl: 'https://user:pass@127.0.0.1.example/v/?key=k' },
    'endpoint:https://127.0.0.1.example/v',
    false,
  ],
])('names the destination of %s', async (_name, setup, id, loopback) => {
  expect(await runtimeFor(setup).destination()).toMatchObject({ id: `gemini-cli:${id}`, loopback });
});

it('is not ready with an endpoint that is no URL', async () => {
  const { problem } = await runtimeFor({ baseUrl: 'localhost:8080' }).readiness();
  expect(problem?.message).toContain('not an http or https URL');
});

it('says that Google may train on what an unpaid key sends, and nothing of a gateway', async () => {
  const termsOf = async (setup: Case) => (await runtimeFor(setup).destination()).terms;
  expect((await termsOf({ env: { GEMINI_API_KEY: 'k' } }))?.dataUse).toMatch(
    /unpaid key.*train.*people read/,
  );
  expect((await termsOf({ settings: selecting('oauth-personal') }))?.cost).toContain(
    'daily Code Assist quota',
  );
  expect(await termsOf({ baseUrl: LOCAL })).toBeUndefined();
});
