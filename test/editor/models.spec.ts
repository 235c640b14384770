// Choose Model, and the runtime contract for the editor's own models, which `model-provider/` provides.
// The MCP server is here too, as it also needs the editor's AI features.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { answer } from '../support/answers';
import type { Step } from '../support/gemini-stand-in';
import { startOpenAiStandIn } from '../support/openai-stand-in';
import { CONTRACT, CONTRACT_FILES, CONTRACT_QUESTION, NEVER_SENT } from '../support/runtime-contract';
import { agents } from './parts/agents';
import { editor, env, useEditor } from './shared-editor';

const SERVER_KEY = 'made-up-server-key';
const TABLE = Array.from(
  { length: 400 },
  (_, row) => `[${`${row * 7919}${row * 104_729},`.repeat(4)}],`,
).join('\n');
const inEditor = (...path: string[]) => join(env.HOME, 'code-server', ...path);
const inProvider = (name = '') => inEditor('extensions', 'pollux-tests.test-models-1.0.0', name);

useEditor({
  needs: { version: '1.104.0', feature: 'Providing a model from an extension' },
  project: {
    name: 'contract',
    files: { ...CONTRACT_FILES, 'zz/table.js': `export default [\n${TABLE}\n];\n` },
  },
  settings: { 'chat.disableAIFeatures': false, 'pollux.cache.enabled': false },
  prepare() {
    cpSync(join(__dirname, 'model-provider'), inProvider(), { recursive: true });
    return { env: { ...env, GEMINI_API_KEY: '' } };
  },
});

const settingsText = () =>
  ['User', 'Machine'].map((scope) => readFileSync(inEditor('data', scope, 'settings.json'), 'utf8'));
const settings = () => Object.assign({}, ...settingsText().map((text) => JSON.parse(text)));
const requests = () => readFileSync(inProvider('requests.jsonl'), 'utf8').split('\n').slice(0, -1);
const row = (text: string) => editor.workbench.quickRows.filter({ hasText: text });

/** Level by level: a lock is a folder that can go between a listing and the look inside it. */
function reportFiles() {
  const history = join(env.POLLUX_HOME, 'history');
  const projects = existsSync(history) ? readdirSync(history) : [];
  return projects
    .flatMap((project) => readdirSync(join(history, project)).map((name) => join('history', project, name)))
    .filter((path) => path.endsWith('.report.json'));
}

async function configure(changes: object) {
  writeFileSync(inProvider('settings.json'), JSON.stringify(changes));
  await editor.workbench.run('Apply Test Settings');
  await expect.poll(() => existsSync(inProvider('settings.json'))).toBe(false);
}

/** Asks the contract's question, and gives the report that was stored. */
async function ask(steps: Step[], meanwhile?: () => Promise<void>) {
  writeFileSync(inProvider('script.json'), JSON.stringify(steps));
  writeFileSync(inProvider('requests.jsonl'), '');
  const earlier = reportFiles();
  const newReport = () => reportFiles().find((path) => !earlier.includes(path));
  await editor.workbench.run('Pollux: Ask About the Code');
  await editor.workbench.answer('Ask about', CONTRACT_QUESTION);
  await meanwhile?.();
  await expect.poll(newReport, { intervals: [100] }).toBeDefined();
  return JSON.parse(readFileSync(join(env.POLLUX_HOME, newReport()!), 'utf8')).data.report;
}

function answerConsent(destination: string, button: string) {
  return async () => {
    await expect(editor.workbench.dialog).toContainText(destination);
    expect(requests()).toEqual([]);
    await editor.workbench.press(button);
  };
}

test('Choose Model tells what each choice needs, and clears names that belong to another', async () => {
  const { workbench } = editor;
  await configure({ model: 'flash', fallbackModel: 'pro', lightModel: 'acme/plain_text' });
  await workbench.run('Pollux: Check Setup');
  await expect(workbench.dialog).toContainText(/No model is ready.*Gemini CLI is not ready.*server/s);
  await workbench.screenshot('check-setup-nothing-ready');
  await workbench.press('Choose Model');
  await expect(row('The editor’s model')).toContainText('provider “acme”');
  await expect(row('nothing to install')).toContainText('Enter an API key');
  await workbench.screenshot('choose-runtime');
  await workbench.pick('The editor’s model');
  await expect(row('acme/large')).toContainText('128,000 tokens');
  await workbench.screenshot('choose-model');
  await workbench.pick('acme/large');
  await expect(workbench.notifications).toContainText(/now uses acme\/large.*fallbackModel/);
  expect(settings()).toMatchObject({
    'pollux.runtime': 'vscode',
    'pollux.model': 'acme/large',
    'pollux.lightModel': 'acme/plain_text',
  });
  expect(settings()['pollux.fallbackModel']).toBeUndefined();
});

test('a model without tools is offered none, once its vendor has consent', async () => {
  await configure({ model: 'acme/plain_text', lightModel: '' });
  const report = await ask([{ text: answer() }], answerConsent('provider “acme”', 'Send'));
  expect(report).toMatchObject({ outcome: 'complete', models: ['acme/plain_text'] });
  expect(JSON.parse(requests()[0]!).tools).toEqual([]);
  await configure({ model: 'acme/large' });
});

for (const { name, steps, cancel, timeoutSeconds, sent = [], ...expected } of CONTRACT) {
  test(`contract: ${name}`, async () => {
    if (timeoutSeconds) {
      await configure({ timeoutSeconds: timeoutSeconds + 2 });
    }
    const report = await ask(steps, async () => {
      if (cancel) {
        await expect.poll(requests).toHaveLength(1);
        await editor.workbench.run('Pollux: Cancel Analysis');
      }
    });
    expect(report).toMatchObject({ runtime: 'vscode', ...expected.report });
    expect([requests().length, report.activity.requests]).toEqual([expected.requests, expected.requests]);
    expect(sent.filter((text) => !requests().at(-1)!.includes(text))).toEqual([]);
    expect(NEVER_SENT.filter((text) => requests().join().includes(text))).toEqual([]);
    if (timeoutSeconds) {
      await configure({ timeoutSeconds: 300 });
    }
  });
}

test('the API’s own errors keep their meaning', async () => {
  const codes = { forbidden: 'permission-denied', 'daily-quota': 'quota-exhausted' } as const;
  for (const [fail, code] of Object.entries(codes)) {
    expect(await ask([{ fail } as Step])).toMatchObject({ outcome: 'failed', errors: [{ code }] });
  }
});

test('another vendor gets nothing without consent of its own', async () => {
  await configure({ model: 'other/small' });
  await ask([{ text: answer() }], answerConsent('provider “other”', 'Keep Local'));
  expect(requests()).toEqual([]);
});

test('a question whose consent was declined has not failed', async () => {
  await expect(editor.report.outcome).toContainText(/Cancelled.*Nothing was sent.*you chose/s);
  await expect(editor.workbench.page.locator('.monaco-workbench')).not.toContainText('Failed');
  await editor.workbench.screenshot('consent-declined');
});

test('of Copilot’s models only its own default is taken unasked, and the consent says what it costs', async () => {
  await configure({ model: '', copilot: ['dear', 'auto'] });
  const report = await ask([{ text: answer() }], async () => {
    await expect(editor.workbench.dialog).toContainText(
      /copilot\/auto.*each round of tool calls.*may train/s,
    );
    await editor.workbench.screenshot('consent-copilot');
    await editor.workbench.press('Send');
  });
  expect(report).toMatchObject({ outcome: 'complete', models: ['copilot/auto'] });
});

test('a request that the provider would cut is not sent', async () => {
  const read = { name: 'read_file', args: { path: 'zz/table.js' } };
  const report = await ask([{ calls: [read] }, { text: answer() }]);
  const last = requests().at(-1)!;
  expect(report.outcome).toBe('complete');
  expect(last).toContain('left out to fit your window');
  expect(last.match(/\d/g)!.length).toBeLessThan(10_000);
  expect(report.activity.requests).toBeGreaterThan(requests().length);
});

test('without that default, Copilot’s model must be chosen', async () => {
  await configure({ copilot: ['dear'] });
  expect((await ask([{ text: answer() }])).errors[0].message).toContain('No model is chosen');
  expect(requests()).toEqual([]);
});

test('a report leads to a server, whose key goes to no other address, setting or log', async () => {
  const { workbench, report } = editor;
  const servers = await Promise.all(
    [0, 1].map(() => startOpenAiStandIn([{ calls: [{ name: 'list_files' }] }, { text: 'OK' }])),
  );
  const [first, second] = servers;
  const checkLive = async () => {
    await workbench.run('Pollux: Check Setup');
    await workbench.press('Run Live Check');
    await expect(workbench.dialog).toContainText(/server is ready, and the model answered.*called a tool/s);
    await workbench.screenshot('check-setup-ready');
    await workbench.press('Close');
  };
  try {
    await expect(report.button('Choose Model')).toBeVisible();
    await workbench.screenshot('report-without-model');
    await report.button('Choose Model').click();
    await workbench.pick('OpenAI-compatible server');
    await workbench.answer('Server Address', `${first!.url}?key=${SERVER_KEY}`);
    await expect(workbench.quickInput).toContainText('Leave out the password or query');
    await workbench.answer('Server Address', first!.url);
    await workbench.pick('Enter an API key');
    await workbench.answer('Server API Key', SERVER_KEY);
    await workbench.pick('small');
    await expect(workbench.notifications).toContainText('now uses small');
    await checkLive();
    await configure({ 'openai.baseUrl': second!.url });
    await checkLive();

    expect(first!.requests.map(({ authorization }) => authorization)).toEqual(
      Array(2).fill(`Bearer ${SERVER_KEY}`),
    );
    expect(second!.requests).toHaveLength(2);
    expect(JSON.stringify([second!.requests, settingsText(), editor.log()])).not.toContain(SERVER_KEY);
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
});

test('an address without /v1 is named as the fault, and is in the box to be corrected', async () => {
  const { workbench } = editor;
  const server = await startOpenAiStandIn([{ text: 'OK' }]);
  const bare = server.url.replace('/v1', '');
  try {
    await configure({ 'openai.baseUrl': '', env: { OPENAI_BASE_URL: bare } });
    await workbench.run('Pollux: Check Setup');
    await expect(workbench.dialog).toContainText(`The server’s API is at ${server.url},`);
    await workbench.screenshot('check-setup-address');
    await workbench.press('Choose Model');
    await workbench.pick('OpenAI-compatible server');
    await workbench.pick('Enter the server’s address');
    await expect(workbench.quickInput.locator('.quick-input-box input')).toHaveValue(bare);
    await workbench.screenshot('server-address');
    await workbench.answer('Server Address', server.url);
    await workbench.pick('small');
    await expect
      .poll(settings)
      .toMatchObject({ 'pollux.openai.baseUrl': server.url, 'pollux.model': 'small' });
  } finally {
    await server.close();
  }
});

test('Gemini API asks for its key and lists its models', async () => {
  const { workbench } = editor;
  await workbench.run('Pollux: Choose Model');
  await workbench.pick('Gemini API');
  await workbench.answer('Gemini API Key', 'made-up-stored-key');
  await workbench.pick('gemini-small');
  await expect
    .poll(settings)
    .toMatchObject({ 'pollux.runtime': 'gemini-api', 'pollux.model': 'gemini-small' });
});

test('a missing Gemini CLI leads to a terminal, and changes no setting', async () => {
  const { workbench } = editor;
  await workbench.run('Pollux: Choose Model');
  await workbench.pick('Gemini CLI');
  await workbench.pick('Install or update Gemini CLI');
  await expect(workbench.notifications).toContainText('Press Enter in the terminal');
  await expect(workbench.page.locator('.part.panel')).toContainText('Gemini CLI');
  await workbench.screenshot('install-gemini-cli');
  expect(settings()['pollux.runtime']).toBe('gemini-api');
});

test.describe('agents', agents);
