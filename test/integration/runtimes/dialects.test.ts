// Servers that refuse a request's form, in the words that the real services are reported to use.
import { describe, expect, onTestFinished, test } from 'vitest';
import { assumeMasked } from '../../../src/report/masked';
import { OpenAiRuntime } from '../../../src/runtimes/openai/openai-runtime';
import { type ChatRequest, type Play, startOpenAiStandIn } from '../../support/openai-stand-in';
import { ask, collect, liveCheck, modelCall, READ_FILE } from '../gemini-cli/harness';

type Script = Parameters<typeof startOpenAiStandIn>[0];

const log = { info() {}, warn() {}, error() {} };
const CALL = { calls: [{ name: 'read_file', args: { path: 'a.js' } }] };
const DONE = { text: 'Done.' };
const NEEDS_RESPONSES =
  "Function tools with reasoning_effort are not supported for next in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";

const earlierCall = ({ body }: ChatRequest) => body.messages.find(({ tool_calls }) => tool_calls);
const callThenAnswer = (request: ChatRequest, opening: object[] = []): Play =>
  earlierCall(request) ? DONE : { ...CALL, opening };

/** With `asOpenAi`, the runtime has OpenAI's address, and its requests are handed to the stand-in. */
async function serve(script: Script, { asOpenAi = false } = {}) {
  const server = await startOpenAiStandIn(script);
  onTestFinished(() => server.close());
  const runtime = new OpenAiRuntime({
    baseUrl: asOpenAi ? undefined : server.url,
    env: { OPENAI_API_KEY: 'made-up' },
    fetch: (url, init) => fetch(`${server.url}${new Request(url).url.split('/v1')[1]}`, init),
    log,
  });
  const run = (overrides = {}) => collect(runtime.run(modelCall({ tools: [READ_FILE], ...overrides })));
  return { runtime, run, requests: server.requests };
}

describe('the Responses API', () => {
  const THOUGHT = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
  const FUNCTION_CALL = {
    type: 'function_call',
    id: 'fc_1',
    call_id: 'c1',
    name: 'read_file',
    arguments: '{"path":"a.js"}',
  };
  const ending = (type: string, response: object) => ({ type: `response.${type}`, response });
  const completed = (output: object[]) =>
    ending('completed', { model: 'next-1', output, usage: { input_tokens: 90, output_tokens: 30 } });
  const saying = (delta: string) => ({ type: 'response.output_text.delta', delta });
  const responding = ({ raw }: ChatRequest): Play => ({
    events: raw.includes('function_call_output')
      ? [saying('Done.'), completed([])]
      : [completed([THOUGHT, FUNCTION_CALL])],
  });

  test('is OpenAI’s own way: nothing is stored, and the reasoning goes back with its call', async () => {
    const { run, requests } = await serve(responding, { asOpenAi: true });
    const { text, failure, events } = await run();

    expect({ text, failure }).toEqual({ text: 'Done.', failure: undefined });
    expect(requests.map(({ path }) => path)).toEqual(['/v1/responses', '/v1/responses']);
    expect(requests[1]!.body).toMatchObject({
      instructions: 'You review code.',
      store: false,
      include: ['reasoning.encrypted_content'],
      tools: [{ ...READ_FILE, type: 'function', strict: false }],
      input: [
        { role: 'user' },
        THOUGHT,
        FUNCTION_CALL,
        { type: 'function_call_output', call_id: 'c1', output: 'the file' },
      ],
    });
    expect(events).toContainEqual({
      type: 'usage',
      model: 'next-1',
      usage: { prompt: 90, completion: 30, total: 120 },
    });
  });

  test('is taken at a gateway once a refusal names it, and each attempt is admitted and counted', async () => {
    const { run, requests } = await serve((request) =>
      request.body.messages ? { refuse: NEEDS_RESPONSES } : responding(request),
    );
    let admitted = 0;
    const { text, events } = await run({
      admitRequest: async () => {
        admitted += 1;
      },
    });
    expect([text, admitted, events.filter(({ type }) => type === 'request').length]).toEqual(['Done.', 3, 3]);
    await run();
    expect(requests.filter(({ body }) => body.messages)).toHaveLength(1);
  });

  test('gives way to the refusal’s other advice where a gateway lacks it', async () => {
    const { run, requests } = await serve((request) => {
      if (!request.body.messages) {
        return { refuse: 'Not found', status: 404 };
      }
      return request.body.reasoning_effort === 'none' ? callThenAnswer(request) : { refuse: NEEDS_RESPONSES };
    });
    expect(await run()).toMatchObject({ text: 'Done.', failure: undefined });
    expect(requests.filter(({ path }) => path === '/v1/responses').map(({ body }) => body)).toEqual([
      { model: 'flash', store: false },
    ]);
  });

  test('asks a model without reasoning for none', async () => {
    const error = { message: 'Encrypted content is not supported with this model.', param: 'include' };
    const { run } = await serve(
      (request) => (request.body.include ? { refuse: { error } } : responding(request)),
      { asOpenAi: true },
    );
    expect((await run()).text).toBe('Done.');
  });

  test.each([
    ['empty-answer', [ending('incomplete', { incomplete_details: { reason: 'max_output_tokens' } })]],
    ['blocked', [saying('{'), ending('incomplete', { incomplete_details: { reason: 'content_filter' } })]],
    ['blocked', [{ type: 'response.refusal.delta', delta: 'No.' }, completed([])]],
    ['service-unavailable', [ending('failed', { error: { code: 'server_error', message: 'Sorry.' } })]],
    ['rate-limited', [{ type: 'error', code: 'rate_limit_exceeded', message: 'Slow down.' }]],
    ['network', [saying('{"summ')]],
  ])('ends as %s', async (code, events) => {
    const { run } = await serve([{ events }], { asOpenAi: true });
    expect((await run()).failure?.code).toBe(code);
  });
});

describe('what the model thought', () => {
  test.each(['reasoning_content', 'reasoning'])(
    'goes back whole in %s, and is not the answer',
    async (field) => {
      const { run, requests } = await serve((request) =>
        callThenAnswer(request, [{ [field]: 'Read ' }, { [field]: 'it.' }, { [field]: null }]),
      );
      expect((await run()).text).toBe('Done.');
      expect(earlierCall(requests[1]!)).toMatchObject({ [field]: 'Read it.' });
    },
  );

  test('goes back in blocks, each with its whole text and its signature', async () => {
    const text = { type: 'reasoning.text', index: 0 };
    const sealed = (id: string) => ({ type: 'reasoning.encrypted', index: 0, id, data: id });
    const pieces = [
      { ...text, text: 'Read ', signature: '' },
      { ...text, text: 'it.' },
      { ...text, signature: 'signed' },
      sealed('a'),
      sealed('b'),
    ];
    const { run, requests } = await serve((request) =>
      callThenAnswer(
        request,
        pieces.map((piece) => ({ reasoning_details: [piece] })),
      ),
    );
    await run();
    expect(earlierCall(requests[1]!)!.reasoning_details).toEqual([
      { ...text, text: 'Read it.', signature: 'signed' },
      sealed('a'),
      sealed('b'),
    ]);
  });

  test('is left out of an answer that comes in parts', async () => {
    const content = [
      { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
      { type: 'text', text: 'All ' },
    ];
    const { run } = await serve([{ text: 'done.', opening: [{ content }] }]);
    expect((await run()).text).toBe('All done.');
  });
});

const mistral = (message: unknown) => ({ object: 'error', message, type: 'invalid_request_error' });

test.each<[string, (request: ChatRequest) => unknown, string | object]>([
  [
    'a temperature',
    ({ body }) => 'temperature' in body,
    "Unsupported value: 'temperature' does not support 0.2 with this model. Only the default (1) value is supported.",
  ],
  [
    'stream options',
    ({ body }) => body.stream_options,
    mistral({ detail: [{ type: 'extra_forbidden', loc: ['body', 'stream_options'] }] }),
  ],
  [
    'its own reasoning',
    ({ raw }) => raw.includes('reasoning_content'),
    "'messages.2' : property 'reasoning_content' is unsupported",
  ],
  [
    'the system role',
    ({ body }) => body.messages[0]!.role === 'system',
    [{ error: { message: 'Developer instruction is not enabled for models/small' } }],
  ],
  [
    'an earlier answer without reasoning',
    ({ body }) =>
      body.messages.some((message) => message.role === 'assistant' && !('reasoning_content' in message)),
    'The `reasoning_content` in the thinking mode must be passed back to the API.',
  ],
])('a server that refuses %s is asked in its own way', async (_name, isRefused, refuse) => {
  const { run, requests } = await serve((request) =>
    isRefused(request) ? { refuse } : callThenAnswer(request, [{ reasoning_content: 'Hm.' }]),
  );
  const messages = [...ask('First?'), { role: 'model', text: assumeMasked('Yes.') }, ...ask('Second?')];
  expect(await run({ temperature: 0.2, messages })).toMatchObject({ text: 'Done.', failure: undefined });
  expect(requests).toHaveLength(3);
  expect(requests[2]!.raw).toContain('You review code.');
});

test('no user message follows a tool result, and the last turn is still announced', async () => {
  const { run, requests } = await serve(callThenAnswer);
  await run({ maxTurns: 2 });
  const { messages } = requests[1]!.body;
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool']);
  expect(messages[3]!.content).toMatch(/^the file\n\nThis is your last turn/);
});

test.each<[Play, string, string]>([
  [
    { refuse: { error: { message: 'Provider returned error', metadata: { raw: 'The region is closed.' } } } },
    'runtime-error',
    'The region is closed.',
  ],
  [{ refuse: mistral('Invalid model: large') }, 'runtime-error', 'Invalid model: large'],
  [{ refuse: "Unsupported parameter: 'seed'" }, 'runtime-error', 'seed'],
  [
    { refuse: { detail: 'Not Found' }, status: 404 },
    'bad-address',
    'no OpenAI-compatible API at this address',
  ],
  [{ refuse: "model 'large' not found", status: 404 }, 'model-not-found', 'large'],
])('the refusal %j is passed on in its own words, after one request', async (step, code, words) => {
  const { run, requests } = await serve([step]);
  expect((await run()).failure).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(requests).toHaveLength(1);
});

test('a refusal that nothing cures is not tried for ever', async () => {
  const { run, requests } = await serve([{ refuse: NEEDS_RESPONSES }]);
  expect((await run()).failure?.message).toContain('reasoning_effort');
  expect(requests.filter(({ raw }) => raw.includes('What does it do?'))).toHaveLength(4);
});

describe('the live check', () => {
  test('fails where only a tool result is refused', async () => {
    const { runtime } = await serve((request) =>
      earlierCall(request) ? { refuse: 'A signature is missing.' } : CALL,
    );
    expect((await liveCheck(runtime)).problem?.message).toContain('A signature is missing.');
  });

  test('has a run’s tools and temperature, and tries each of its models', async () => {
    const { runtime, requests } = await serve(callThenAnswer);
    const { facts } = await liveCheck(runtime, {
      temperature: 0.3,
      fallbackModel: 'spare',
      contextWindow: 20_000,
    });
    expect(facts.map(({ value }) => value)).toEqual(
      ['small', 'spare'].map((name) => `${name} called a tool, took its result and answered`),
    );
    expect(requests[0]!.body.temperature).toBe(0.3);
    expect(requests[0]!.body.tools!.map((tool) => tool.function.name)).toContain('search_text');
  });

  test('says what it could not try', async () => {
    const idle = await serve([DONE]);
    expect((await liveCheck(idle.runtime)).facts[0]!.value).toContain('tool results are untested');
    const toolless = await serve(({ body }) =>
      body.tools ? { refuse: 'small does not support tools' } : DONE,
    );
    expect((await liveCheck(toolless.runtime)).facts[0]!.value).toContain('It gets no tools');
  });
});
