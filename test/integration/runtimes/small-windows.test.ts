import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../src/runtimes/tokens';
import { answer } from '../../support/answers';
import { startBranch } from '../../support/branch';
import type { ChatRequest } from '../../support/openai-stand-in';
import { SHOP } from '../../support/shop-project';
import { servedProject } from './served-project';

const many = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');
const prices = (name: string) =>
  many(
    120,
    (n) => `function ${name}Price${n}(order) {\n  return order.total > ${n} ? order.discount * ${n} : 0;\n}`,
  );

/** Each file is larger than a small window. */
const FILES = {
  ...SHOP,
  '.pollux/analyses/cents.md': '---\ntitle: Cents\nfiles: [src/prices.js]\n---\nFind rounding errors.\n',
  'AGENTS.md': many(200, (n) => `Rule ${n}: keep the prices of orders in whole cents.`),
  'src/prices.js': prices('order'),
  'src/routes.js': `const app = require('express')();
const { exec } = require('child_process');
${prices('route')}
${many(3, (n) => `app.get('/run${n}', (req, res) => exec('print ' + req.query.order));`)}
`,
  'test/prices.test.js': many(90, (n) => `test('price ${n}', () => expect(orderPrice${n}({})).toBe(0));`),
};

const question = 'How is the price of an order computed?';
const selection = { line: 200, column: 1, endLine: 340, endColumn: 1 };
const editorContext = {
  openFiles: ['src/prices.js'],
  active: { file: 'src/prices.js', cursor: { line: 200, column: 1 }, selection },
};
const TOOL_WORDS = /\btools?\b|list_files|imports_of/;

const sizeOf = ({ body }: ChatRequest) =>
  estimateTokens(
    JSON.stringify(body.tools),
    ...body.messages.flatMap(({ content, tool_calls }) => [content, JSON.stringify(tool_calls)]),
  );
const sourceLines = ({ body }: ChatRequest) => body.messages[1]!.content.match(/^\d+\|/gm)?.length ?? 0;

/** It reads too much if it can, then rambles, and answers only when asked again. */
function wastefulModel({ body }: ChatRequest) {
  if (body.messages.at(-1)!.content.includes('Give it again')) {
    const requirements = [{ id: 1, text: 'An order has a price', implemented: 'no' }];
    return { text: answer([], { details: { requirements } }) };
  }
  if (body.tools && body.messages.length < 5) {
    return {
      calls: ['src/prices.js', 'src/routes.js'].map((path) => ({ name: 'read_file', args: { path } })),
    };
  }
  return { text: many(400, (n) => `Thought ${n} on this code.`) };
}

const windowOf = (size: number, id = 'small') => ({ id, max_model_len: size });

describe.each([
  [4096, true],
  [4096, false],
  [8192, true],
  [8192, false],
])('a window of %i tokens, tools: %s', (size, tools) => {
  test('holds every request of every analysis, and a reply', async () => {
    const project = await servedProject(FILES, wastefulModel, [windowOf(size)]);
    const local = await project.run({ settings: { runtime: 'none' } });
    const [finding] = local.findings;
    const file = { paths: ['src/prices.js'], selection };
    const analyses: Record<string, [overrides: object, expected: string]> = {
      security: [{ type: 'security' }, 'Judge each finding'],
      overview: [{ type: 'overview' }, 'Describe this project'],
      'one file': [{ type: 'overview', scope: file }, '\\n200|'],
      architecture: [{ type: 'architecture' }, 'Explain the architecture'],
      search: [{ type: 'search', question }, 'Find the code'],
      ask: [{ type: 'ask', question }, '\\n200|'],
      fix: [{ type: 'fix', finding }, 'Propose an edit'],
      dependencies: [{ type: 'dependencies' }, 'stencil'],
      coverage: [{ type: 'coverage' }, 'G1:'],
      custom: [{ type: 'custom', name: 'cents' }, 'Find rounding errors'],
      verify: [{ type: 'verify', question: 'An order has a price' }, 'An order has a price'],
      conversation: [{}, question],
    };

    for (const [name, [overrides, expected]] of Object.entries(analyses)) {
      const settings = { openai: { tools }, quota: { perMinute: 9999 } };
      const request = { ...overrides, editorContext, settings };
      const report = await (name === 'conversation'
        ? project.say(local, question, request)
        : project.run(request));
      const sent = project.requests.splice(0);
      const hasTools = tools && size > 4096;

      expect.soft(report.errors, name).toEqual([]);
      expect
        .soft(
          report.notices.map(({ code }) => code),
          name,
        )
        .toContain('small-model');
      expect.soft(sent.map(({ raw }) => raw).join(), name).toContain(expected);
      expect.soft(Math.max(...sent.map(sizeOf)), name).toBeLessThanOrEqual(size * 0.8);
      expect.soft(Math.min(...sent.map(sourceLines)), name).toBeGreaterThan(0);
      expect.soft(sent.at(-1)?.raw, name).toContain('Give it again');
      expect.soft(new Set(sent.map(({ raw }) => TOOL_WORDS.test(raw))), name).toEqual(new Set([hasTools]));
    }
  }, 120_000);
});

const answering = [{ text: answer() }];

test('a model without tools gets more source', async () => {
  const { run, requests } = await servedProject(FILES, answering, [windowOf(8192)]);
  await run({ type: 'ask', question });
  await run({ type: 'ask', question, settings: { openai: { tools: false } } });
  expect(sourceLines(requests[1]!)).toBeGreaterThan(sourceLines(requests[0]!) * 1.5);
});

test('a window that holds no task is named as the cause, and nothing is sent', async () => {
  const { run, requests } = await servedProject(FILES, answering, [windowOf(1024)]);
  for (const type of [
    'security',
    'overview',
    'architecture',
    'dependencies',
    'coverage',
    'ask',
    'search',
    'verify',
    'custom',
  ] as const) {
    const report = await run({
      type,
      name: type === 'custom' ? 'cents' : undefined,
      question: ['ask', 'search', 'verify'].includes(type) ? question : undefined,
    });
    expect(report.outcome).toBe('partial');
    expect(report.errors).toMatchObject([
      { code: 'context-window', message: expect.stringMatching(/(small|window) \(1,024 tokens\)/) },
    ]);
  }
  expect(requests).toEqual([]);
});

test('a line that no request can hold is reported, and the rest is reviewed', async () => {
  const long = `${many(80, (n) => `run(${n});`)}\nconst words = [${many(900, (n) => `'word ${n}',`).replaceAll('\n', ' ')}];\n`;
  const files = {
    'long.js': long,
    'short.js': 'run();\n',
    '.pollux/analyses/all.md': '---\ntitle: All\n---\nReview.\n',
  };
  const { run } = await servedProject(files, answering, [windowOf(4096)]);
  for (const analysis of [{ type: 'security' }, { type: 'custom', name: 'all' }] as const) {
    const report = await run({ ...analysis, scope: { paths: ['long.js', 'short.js'] } });
    expect(report).toMatchObject({
      outcome: 'partial',
      skippedFiles: [{ file: 'long.js', reason: 'window' }],
    });
    expect(report.modelFiles).toContain('short.js');
  }
});

test('a diff that fits only in part is reported', async () => {
  const { run, root, requests } = await servedProject({ 'a.js': prices('old') }, answering, [windowOf(4096)]);
  startBranch(root);
  await writeFile(join(root, 'a.js'), 'run();\n');
  const report = await run({ since: 'trunk' });
  expect(report).toMatchObject({ outcome: 'partial', skippedFiles: [{ file: 'a.js', reason: 'window' }] });
  expect(requests[0]!.raw).toContain('-|function oldPrice0');
  expect(sizeOf(requests[0]!)).toBeLessThanOrEqual(3072);
});

test('a light model’s window limits only its own tasks', async () => {
  const { run, requests } = await servedProject(FILES, answering, [
    windowOf(100_000, 'large'),
    windowOf(4096),
  ]);
  await run({ type: 'search', question, settings: { model: 'large', lightModel: 'small' } });
  expect(requests.map((request) => [request.body.model, sizeOf(request) > 3072])).toEqual([
    ['small', false],
    ['large', true],
  ]);
});

test('a task fits the fallback model too', async () => {
  const script = ({ body }: ChatRequest) => (body.model === 'large' ? { fail: 'daily-quota' } : answering[0]);
  const { run, requests } = await servedProject(FILES, script, [windowOf(100_000, 'large'), windowOf(4096)]);
  const report = await run({ type: 'ask', question, settings: { model: 'large', fallbackModel: 'small' } });
  expect(report).toMatchObject({ outcome: 'complete', models: ['small'] });
  expect(report.notices[0]!.message).toContain('the fallback model small (4,096 tokens)');
  expect(sizeOf(requests[1]!)).toBeLessThanOrEqual(3072);
});
