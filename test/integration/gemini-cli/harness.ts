import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import { checkLive } from '../../../src/executor/models/check-live';
import { assumeMasked } from '../../../src/report/masked';
import { type GeminiCliOptions, GeminiCliRuntime } from '../../../src/runtimes/gemini-cli/gemini-cli-runtime';
import type { ModelCall, Runtime, RuntimeEvent } from '../../../src/runtimes/runtime';
import { type GeminiEnvOptions, geminiEnv, removeGeminiEnv } from '../../support/gemini-env';
import { type Script, startGeminiStandIn } from '../../support/gemini-stand-in';

export const READ_FILE = {
  name: 'read_file',
  description: 'Reads a file.',
  parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
};

export function ask(text: string): ModelCall['messages'] {
  return [{ role: 'user', text: assumeMasked(text) }];
}

export function modelCall(overrides: Partial<ModelCall> = {}): ModelCall {
  return {
    system: assumeMasked('You review code.'),
    messages: ask('What does it do?'),
    tools: [],
    model: 'flash',
    contextWindow: 1_000_000,
    temperature: undefined,
    maxTurns: 5,
    timeoutMs: 60_000,
    signal: new AbortController().signal,
    callTool: async () => ({ text: assumeMasked('the file'), isError: false }),
    admitRequest: async () => {},
    ...overrides,
  };
}

/** A stand-in and a home of this test's own. */
export async function setUp(script?: Script, envOptions?: GeminiEnvOptions) {
  const standIn = await startGeminiStandIn(script);
  const env = geminiEnv(standIn.url, envOptions);
  onTestFinished(async () => {
    await standIn.close();
    removeGeminiEnv(env);
  });
  const logged: string[] = [];
  const write = (message: string) => void logged.push(message);
  const log = { info: write, warn: write, error: write };
  const runtime = (options: Partial<GeminiCliOptions> = {}) =>
    new GeminiCliRuntime({ home: env.POLLUX_HOME, env, log, ...options });
  return { standIn, env, root: dirname(env.HOME), logged, runtime };
}

export function liveCheck(runtime: Runtime, settings: object = {}) {
  return checkLive(runtime, settingsSchema.parse(settings), new AbortController().signal);
}

export async function collect(stream: AsyncIterable<RuntimeEvent>) {
  const events: RuntimeEvent[] = [];
  for await (const event of stream) {
    events.push(event);
  }
  const end = events.at(-1);
  if (end?.type !== 'end' || events.filter(({ type }) => type === 'end').length > 1) {
    throw new Error('A run must finish with exactly one end event.');
  }
  const text = events.map((event) => (event.type === 'text' ? event.text : '')).join('');
  return { events, text, failure: end.failure };
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export function filesHolding(folder: string, text: string): string[] {
  return filesUnder(folder).filter((path) => readFileSync(path, 'utf8').includes(text));
}
