import { afterEach, expect, test, vi } from 'vitest';
import { OpenAiRuntime } from '../../../src/runtimes/openai/openai-runtime';

afterEach(() => void vi.unstubAllEnvs());

const [ONE, OTHER] = ['https://one.example/v1', 'https://other.example/v1'];

test.each([
  ['', ONE, true],
  [`${ONE}/`, ONE, true],
  ['http://localhost:4000/v1', '', true],
  [OTHER, '', false],
  [OTHER, ONE, false],
  [ONE.replace('https', 'http'), ONE, false],
])(
  'with the setting %j and the variable %j, the environment’s key is sent: %s',
  async (baseUrl, variable, isSent) => {
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Gateway-Key: made-up');
    vi.stubEnv('OPENAI_ORG_ID', 'made-up');
    let headers = new Headers();
    const runtime = new OpenAiRuntime({
      baseUrl,
      env: { OPENAI_API_KEY: 'made-up', OPENAI_BASE_URL: variable },
      fetch: async (_url, init) => {
        headers = new Headers(init?.headers);
        return Response.json({ data: [{ id: 'small' }] });
      },
      log: console,
    });
    expect(await runtime.listModels(new AbortController().signal)).toHaveLength(1);
    expect([...headers.values()].filter((value) => value.includes('made-up'))).toHaveLength(isSent ? 3 : 0);
    expect((await runtime.readiness()).facts[0]!.value).toMatch(isSent ? /^from/ : /^none.*OPENAI_BASE_URL/);
  },
);
