// Servers whose window is not the one that Pollux planned for: some refuse, and some cut the prompt without a word.
import { describe, expect, test } from 'vitest';
import { answer, DB_JS } from '../../support/answers';
import type { ChatRequest, Play } from '../../support/openai-stand-in';
import { servedProject } from './served-project';

const ASK = { type: 'ask', question: 'Where is the query?' } as const;
const ANSWER = { text: answer() };
const LARGE = [{ id: 'large', context_length: 128_000 }];
const LINES = 900;
const linesOf = (write: (line: number) => string, count = LINES) =>
  Array.from({ length: count }, (_, line) => write(line)).join('\n');
const CODE = linesOf((line) => `shipping.prepare(order.mark${line}z, customer);`);
const CHINESE = linesOf((line) => `run(mark${line}z); // 根据用户编号查询订单，如果不存在则返回空列表`, 300);

/** Three and a half ASCII characters a token, and a token for any other character. */
const tokensIn = (texts: string[], density = 1) =>
  Math.ceil(
    density * Array.from(texts.join('')).reduce((sum, character) => sum + (character > '~' ? 1 : 1 / 3.5), 0),
  );
const sizeOf = ({ body }: ChatRequest, density = 1) =>
  tokensIn(
    body.messages.map(({ content }) => content),
    density,
  );
const marksIn = (requests: ChatRequest[]) =>
  new Set(requests.flatMap(({ raw }) => raw.match(/mark\d+z/g) ?? [])).size;

const ollama = (context_length: number) => ({
  '/api/show': () => ({ details: {}, capabilities: ['completion', 'tools'] }),
  '/api/generate': () => ({}),
  '/api/ps': () => ({ models: [{ name: 'small', context_length }] }),
});

describe('a limit that a refusal names', () => {
  const overAllowance = (limit: number, size: number) =>
    `Request too large for large-2025-04-14 in organization org-1 on tokens per min (TPM): Limit ${limit}, Requested ${size}. The input or output tokens must be reduced in order to run successfully.`;

  test.each<[string, (size: number) => Play]>([
    ['a minute’s allowance', (size) => ({ refuse: overAllowance(6000, size), status: 429 })],
    ['the same, under 413', (size) => ({ refuse: overAllowance(6000, size), status: 413 })],
    ['a window', (size) => ({ refuse: `prompt is too long: ${size} tokens > 6000 maximum` })],
    ['no size at all', () => ({ refuse: 'The input exceeds the context window of this model.' })],
  ])('has the work planned again, and all of it done: %s', async (_name, refusal) => {
    const script = (request: ChatRequest) => (sizeOf(request) > 6000 ? refusal(sizeOf(request)) : ANSWER);
    const { run, requests } = await servedProject({ 'a.js': CODE }, script, LARGE);
    const report = await run();

    expect(report).toMatchObject({ outcome: 'complete', errors: [], skippedFiles: [] });
    expect(report.notices.map(({ code }) => code)).toContain('planned-again');
    expect(report.activity.requests).toBe(requests.length);
    expect(marksIn(requests.filter((request) => sizeOf(request) <= 6000))).toBe(LINES);
  });

  test('is kept in a conversation too', async () => {
    const script = (request: ChatRequest) =>
      sizeOf(request) > 6000 ? { refuse: overAllowance(6000, sizeOf(request)), status: 429 } : ANSWER;
    const { run, say } = await servedProject({ 'a.js': CODE }, script, LARGE);
    expect(await say(await run(), 'What does @a.js do?')).toMatchObject({ outcome: 'complete' });
  });

  test('shortens tool results, and keeps the task’s earlier rounds', async () => {
    const script = (request: ChatRequest): Play => {
      if (!request.raw.includes('tool_call_id')) {
        return { calls: [{ name: 'read_file', args: { path: 'zz.js' } }] };
      }
      return sizeOf(request) > 6000 ? { refuse: overAllowance(6000, sizeOf(request)), status: 429 } : ANSWER;
    };
    const { run, requests } = await servedProject({ 'db.js': DB_JS, 'zz.js': CODE }, script, LARGE);
    expect(
      await run({ scope: { paths: ['db.js'] }, settings: { security: { judge: false } } }),
    ).toMatchObject({ outcome: 'complete', notices: [] });
    expect(requests.map(({ raw }) => raw.includes('left out to fit your window'))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test('is reported, and not waited for, if no request can keep it', async () => {
    const { run, requests } = await servedProject(
      { 'db.js': DB_JS },
      [{ refuse: overAllowance(1000, 1900), status: 429 }],
      LARGE,
    );
    const { outcome, errors } = await run(ASK);
    expect([outcome, requests.length]).toEqual(['failed', 1]);
    expect(errors).toMatchObject([
      { code: 'prompt-too-large', message: expect.stringContaining('waiting does not help') },
    ]);
  });

  test('is waited for inside the task if it is only spent for now', async () => {
    const refuse =
      'Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000, Requested 3000. Please try again in 20ms.';
    const script = [{ calls: [{ name: 'list_files' }] }, { refuse, status: 429 }, ANSWER];
    const { run, requests } = await servedProject({ 'db.js': DB_JS }, script, LARGE);
    expect(await run(ASK)).toMatchObject({ outcome: 'complete', activity: { requests: 3, retries: 1 } });
    expect(requests[2]!.raw).toBe(requests[1]!.raw);
  });
});

describe('a server that cuts a prompt', () => {
  const toHalf = (window: number) => window - Math.floor((window - 5) / 2);

  test.each([
    ['Ollama, to half its window', ollama(8192), [{ id: 'small' }], toHalf(8192)],
    ['an older Ollama, to its window', ollama(8192), [{ id: 'small' }], 8192],
    ['Ollama behind a gateway that states the model’s maximum', {}, LARGE, toHalf(8192)],
    ['another server, to its window', {}, LARGE, 8192],
  ])('has no answer to it used: %s', async (_name, pages, models, left) => {
    const whole: ChatRequest[] = [];
    const script = (request: ChatRequest): Play => {
      const size = sizeOf(request, 'small' === models[0]!.id ? 2.2 : 1.2);
      if (size >= 8192) {
        return { text: answer([], { summary: 'From a part.' }), counted: left };
      }
      whole.push(request);
      return { ...ANSWER, counted: size };
    };
    const { run, requests } = await servedProject({ 'a.js': CODE }, script, models, pages);
    const report = await run({ settings: { openai: { tools: false } } });

    expect(requests.length).toBeGreaterThan(whole.length);
    expect(report.outcome).toBe('complete');
    expect(JSON.stringify(report)).not.toContain('From a part.');
    expect(marksIn(whole)).toBe(LINES);
  });

  test('leaves the run failed if every prompt is cut', async () => {
    const { run } = await servedProject(
      { 'a.js': CODE },
      [{ ...ANSWER, counted: toHalf(4096) }],
      [{ id: 'small' }],
      ollama(4096),
    );
    const report = await run();
    expect(report).toMatchObject({ outcome: 'failed', skippedFiles: [{ file: 'a.js' }] });
    expect(report.errors[0]!.message).toContain('The server cut it');
  });

  test('is noticed when it drops the task’s own message for a dense tool result', async () => {
    const digits = linesOf((line) => `${line * 7919}${line * 104_729},`.repeat(3), 250);
    const seen: number[] = [];
    const script = ({ body }: ChatRequest): Play => {
      const count = (messages) =>
        messages.reduce(
          (sum, { content }) => sum + tokensIn([content]) + (content.match(/\d/g)?.length ?? 0),
          0,
        );
      const fits = count(body.messages) < 12_000;
      const counted = count(fits ? body.messages : body.messages.toSpliced(1, 1));
      if (body.messages.length === 2) {
        return { calls: [{ name: 'read_file', args: { path: 'zz.js' } }], counted };
      }
      seen.push(count(body.messages));
      return { text: answer([], { summary: fits ? 'From all.' : 'From a part.' }), counted };
    };
    const { run } = await servedProject(
      { 'db.js': DB_JS, 'zz.js': digits },
      script,
      [{ id: 'small' }],
      ollama(12_000),
    );
    const report = await run({ ...ASK, scope: { paths: ['db.js'] } });
    expect(seen[0]).toBeGreaterThan(12_000);
    expect(report).toMatchObject({ outcome: 'complete', summary: 'From all.' });
  });

  test('is not blamed for a whole prompt that happens to be half its window', async () => {
    const script = [toHalf(4096), toHalf(4096) + 40].map((counted) => ({ ...ANSWER, counted }));
    const { run, requests } = await servedProject(
      { 'db.js': DB_JS },
      script,
      [{ id: 'small' }],
      ollama(4096),
    );
    expect((await run(ASK)).outcome).toBe('complete');
    expect(requests[1]!.body.max_tokens).toBe(16);
  });

  test('gets Chinese comments in requests that fit', async () => {
    const script = (request: ChatRequest) => ({ ...ANSWER, counted: sizeOf(request) });
    const { run, requests } = await servedProject(
      { 'a.js': CHINESE },
      script,
      [{ id: 'small' }],
      ollama(4096),
    );
    expect((await run()).outcome).toBe('complete');
    expect(Math.max(...requests.map((request) => sizeOf(request)))).toBeLessThan(3072);
    expect(marksIn(requests)).toBe(300);
  });
});

describe('a gateway on this machine', () => {
  const refuse =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";

  test.each([
    ['the window that it lists', { max_input_tokens: 272_000 }, 1],
    ['the owner that it lists', { owned_by: 'openai' }, 1],
    ['its refusal of max_tokens', {}, 2],
  ])('is told from a small model by %s', async (_name, listed, count) => {
    const script = ({ body }: ChatRequest) => (body.max_tokens ? { refuse } : ANSWER);
    const { run, requests } = await servedProject({ 'db.js': DB_JS }, script, [{ id: 'next', ...listed }]);
    expect(await run(ASK)).toMatchObject({ outcome: 'complete', errors: [], notices: [] });
    expect(requests).toHaveLength(count);
    expect(requests.at(-1)!.body).toHaveProperty('tools');
    expect(requests.at(-1)!.body).not.toHaveProperty('max_completion_tokens');
  });
});
