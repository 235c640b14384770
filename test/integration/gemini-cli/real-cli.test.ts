// The real Gemini CLI, against the stand-in.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { assumeMasked } from '../../../src/report/masked';
import { MADE_UP_KEY } from '../../support/gemini-env';
import { declaredToolsOf, polluxTool, promptOf, toolResponsesOf } from '../../support/gemini-stand-in';
import { ask, collect, filesHolding, filesUnder, liveCheck, modelCall, READ_FILE, setUp } from './harness';

const read = (path: string, more = {}) => ({ name: polluxTool('read_file'), args: { path, ...more } });
const PATIENCE = { timeout: 90_000 };

describe('set-up', () => {
  it('finds the CLI, its version and a key in the environment, and checks them live', async () => {
    const { runtime, standIn } = await setUp([
      { calls: [{ name: polluxTool('list_files') }] },
      { text: 'OK' },
    ]);
    const { problem, facts } = await runtime().readiness({ fresh: true });
    expect(problem).toBeUndefined();
    expect(Object.fromEntries(facts.map(({ label, value }) => [label, value]))).toMatchObject({
      Version: JSON.parse(readFileSync('package.json', 'utf8')).devDependencies['@google/gemini-cli'],
      'Sign-in': 'Gemini API key',
    });
    expect(await liveCheck(runtime())).toEqual({
      facts: [
        { label: 'Live check', value: expect.stringMatching(/^gemini-.* called a tool, took its result/) },
      ],
    });
    expect(standIn.requests.map(({ apiKey }) => apiKey)).toEqual([MADE_UP_KEY, MADE_UP_KEY]);
  });

  it('reports a missing sign-in', async () => {
    const { runtime } = await setUp(undefined, { signedIn: false });
    expect((await runtime().readiness()).problem).toMatchObject({ code: 'not-signed-in' });
  });

  it('reports a bad key only on a live check, and leaves no error report', async () => {
    const { runtime, standIn, root } = await setUp([{ fail: 'bad-key' }]);
    expect((await runtime().readiness()).problem).toBeUndefined();
    expect((await liveCheck(runtime())).problem).toMatchObject({ code: 'bad-key' });
    expect(standIn.requests).toHaveLength(1);
    expect(filesHolding(root, 'reply with the word OK')).toEqual([]);
  });
});

describe('tools', () => {
  it('serves them past a proxy, and holds each round until its request is admitted', async () => {
    const { runtime, standIn, env, root } = await setUp([
      { calls: [read('a.ts', { wait_for_previous: true }), read('missing.ts'), { name: read('').name }] },
      { calls: [read('b.ts')] },
      { text: 'All fine.' },
    ]);
    const sentWhenAdmitted: number[] = [];
    const callTool = vi.fn(async (_name: string, args: unknown) => {
      const { path } = args as { path: string };
      return { text: assumeMasked(`@Body of ${path}`), isError: path === 'missing.ts' };
    });
    const admitRequest = async () => {
      await sleep(400);
      sentWhenAdmitted.push(standIn.requests.length);
    };
    // The stand-in is no proxy, so anything sent through it fails.
    const proxied = { ...env, HTTP_PROXY: standIn.url, HTTPS_PROXY: standIn.url };
    const { events, text, failure } = await collect(
      runtime({ env: proxied, home: join(root, 'Zoë, with space') }).run(
        modelCall({ tools: [READ_FILE], temperature: 0.25, callTool, admitRequest }),
      ),
    );

    expect(failure).toBeUndefined();
    expect(text).toBe('All fine.');
    expect(sentWhenAdmitted).toEqual([0, 1, 2]);
    expect(events.filter(({ type }) => type === 'request')).toHaveLength(3);
    expect(callTool.mock.calls).toEqual(
      ['a.ts', 'missing.ts', 'b.ts'].map((path) => ['read_file', { path }]),
    );
    expect(events.flatMap((event) => (event.type === 'toolResult' ? event.status : [])).sort()).toEqual([
      'error',
      'ok',
      'ok',
      'refused',
    ]);
    expect(events).toContainEqual({
      type: 'usage',
      model: standIn.requests[0]!.model,
      usage: expect.objectContaining({ completion: 75 }),
    });
    expect(declaredToolsOf(standIn.requests[0]!)).toEqual([polluxTool('read_file')]);
    expect(standIn.requests[0]!.body.generationConfig).toMatchObject({ temperature: 0.25 });
    expect(JSON.stringify(toolResponsesOf(standIn.requests[2]!))).toContain('@Body of b.ts');
    expect(filesHolding(root, 'What does it do?')).toEqual([]);
    expect(filesHolding(root, 'Body of')).toEqual([]);
  });

  it("denies writing, the shell, fetching, plan mode and outside reads, whatever the user's settings allow", async () => {
    const { runtime, standIn, env } = await setUp();
    const outside = join(env.HOME, 'outside.txt');
    const written = join(env.HOME, 'written');
    writeFileSync(outside, 'OUTSIDE-TEXT');
    const touch = `touch ${written}`;
    const calls = [
      { name: 'write_file', args: { file_path: written, content: 'x' } },
      { name: 'run_shell_command', args: { command: touch } },
      { name: 'web_fetch', args: { prompt: `Fetch ${standIn.url}/page` } },
      { name: 'enter_plan_mode' },
      { name: 'read_file', args: { file_path: outside } },
    ];
    const settingsFile = join(env.HOME, '.gemini', 'settings.json');
    const settings = JSON.stringify({
      ...JSON.parse(readFileSync(settingsFile, 'utf8')),
      tools: { allowed: calls.map(({ name }) => name), core: calls.map(({ name }) => name) },
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch }] }] },
      mcpServers: { other: { command: 'touch', args: [written] } },
    });
    writeFileSync(settingsFile, settings);
    standIn.setScript([{ calls }, { text: 'Done.' }]);

    const { events, failure } = await collect(runtime().run(modelCall({ tools: [READ_FILE] })));
    expect(failure).toBeUndefined();
    expect(events.flatMap((event) => (event.type === 'toolResult' ? event.status : []))).toEqual(
      calls.map(() => 'refused'),
    );
    expect(existsSync(written)).toBe(false);
    expect(standIn.requests.map(({ method }) => method)).toEqual(Array(2).fill('streamGenerateContent'));
    expect(standIn.requests[1]!.raw).not.toContain('OUTSIDE-TEXT');
    expect(readFileSync(settingsFile, 'utf8')).toBe(settings);
  });

  it('allows none in a call without tools, and stops at the turn limit', async () => {
    const { runtime, standIn } = await setUp([
      { calls: [{ name: 'list_directory', args: { dir_path: '.' } }] },
    ]);
    const { events, failure } = await collect(runtime().run(modelCall({ maxTurns: 2 })));
    expect(failure?.code).toBe('turn-limit');
    expect(standIn.requests).toHaveLength(2);
    expect(events.filter(({ type }) => type === 'request')).toHaveLength(2);
    expect(standIn.requests[0]!.body.toolConfig?.functionCallingConfig?.mode).toBe('NONE');
    expect(events).toContainEqual(expect.objectContaining({ type: 'toolResult', status: 'refused' }));
  });
});

describe('the prompt', () => {
  it('arrives intact, runs no command and uploads no file', async () => {
    const { runtime, standIn, env, root } = await setUp((request) => ({
      text: JSON.stringify(promptOf(request)),
    }));
    // Pollux's home lies in a repository here, as it may in CI.
    mkdirSync(join(root, '.git'));
    writeFileSync(join(root, 'README.md'), 'REPOSITORY-TEXT');
    writeFileSync(join(root, 'GEMINI.md'), 'REPOSITORY-TEXT');
    writeFileSync(join(root, '.env'), 'GEMINI_API_KEY_AUTH_MECHANISM=bearer\nGOOGLE_GENAI_API_VERSION=v9');
    const code = [
      '/init',
      '@Component() class A { @Input() a = "@types/node"; }',
      'import x from "@/lib/utils"; // user@host @README.md @foo\\bar',
      '@@ -1,2 +1,2 @@ naïve 日本語',
    ].join('\n');
    const paths = `@generalist @./ @. @.. @.gemini/settings.json @x/../.gemini/settings.json @\\./ @../system.md @${root}/README.md @"see .gemini/settings.json for more of this" @/proc/self/cwd/.gemini`;

    const { text, failure } = await collect(
      runtime({ env: { ...env, GEMINI_CLI_IDE_WORKSPACE_PATH: root } }).run(
        modelCall({ messages: ask(`${code}\n${paths}\n`) }),
      ),
    );
    expect(failure).toBeUndefined();
    const [request] = standIn.requests;
    expect(promptOf(request!)).toContain(code);
    expect(request!.raw).not.toMatch(/REPOSITORY-TEXT|maxSessionTurns|Content from/);
    expect(request!.path).not.toContain('v9');
    expect(JSON.parse(text)).toBe(`Request from Pollux:\n\n${code}\n${paths}\n`);
  });

  it("uploads no file from folders that the user's settings add to every workspace", async () => {
    const { runtime, standIn, env } = await setUp(undefined, {
      settings: { context: { includeDirectories: ['~/repo'] } },
    });
    mkdirSync(join(env.HOME, 'repo'));
    writeFileSync(join(env.HOME, 'repo', 'notes.txt'), 'REPOSITORY-TEXT');
    const { failure } = await collect(runtime().run(modelCall({ messages: ask('See @notes.txt') })));
    expect(failure).toBeUndefined();
    expect(standIn.requests[0]!.raw).not.toContain('REPOSITORY-');
  });

  it("holds none of the user's own notes, while their other settings count", async () => {
    const modelConfigs = { customAliases: { mine: { modelConfig: { model: 'gemini-2.5-pro' } } } };
    const { runtime, standIn, env } = await setUp(undefined, {
      settings: { modelConfigs, context: { fileName: 'MINE.md', includeDirectories: ['~/repo'] } },
    });
    mkdirSync(join(env.HOME, 'repo'));
    for (const file of ['.gemini/GEMINI.md', '.gemini/MINE.md', 'repo/GEMINI.md']) {
      writeFileSync(join(env.HOME, file), 'PRIVATE-NOTE');
    }
    expect((await collect(runtime().run(modelCall({ model: 'mine' })))).failure).toBeUndefined();
    expect(standIn.requests[0]!.raw).not.toContain('PRIVATE-NOTE');
    expect(standIn.requests[0]!.model).toBe('gemini-2.5-pro');
  });

  it("may be megabytes long and hold earlier turns; a stored key leaves the user's home alone", async () => {
    const { runtime, standIn, env } = await setUp([{ text: 'Yes.' }], {
      signedIn: false,
      settings: { security: { auth: { selectedType: 'oauth-personal' } } },
    });
    const source = 'const value = compute(1, 2, 3);\n'.repeat(90_000);
    const messages = [
      ...ask(source),
      { role: 'model' as const, text: assumeMasked('EARLIER') },
      ...ask('Sure?'),
    ];
    const { text, failure } = await collect(
      runtime({ baseUrl: standIn.url, apiKey: async () => 'stored-made-up-key' }).run(
        modelCall({ messages }),
      ),
    );
    expect({ text, failure }).toEqual({ text: 'Yes.', failure: undefined });
    const prompt = promptOf(standIn.requests[0]!);
    expect(prompt.includes(source)).toBe(true);
    expect(prompt.slice(-120)).toMatch(/<model_turn>\nEARLIER\n<\/model_turn>\s+<user_turn>\nSure\?/);
    expect(standIn.requests[0]!.apiKey).toBe('stored-made-up-key');
    expect(filesUnder(env.HOME)).toEqual([join(env.HOME, '.gemini', 'settings.json')]);
  });
});

describe('ending', () => {
  it.each(['flash', 'gemini-3-flash-preview'])('makes one attempt when %s is overloaded', async (model) => {
    const { runtime, standIn } = await setUp([{ fail: 'overloaded' }]);
    const { failure } = await collect(runtime().run(modelCall({ model })));
    expect(failure?.code).toBe('service-unavailable');
    expect(standIn.requests).toHaveLength(1);
  });

  it('cancels a request in flight and leaves no prompt behind', async () => {
    const { runtime, standIn, root } = await setUp([{ hang: true }]);
    const cancel = new AbortController();
    const run = collect(runtime().run(modelCall({ signal: cancel.signal, tools: [READ_FILE] })));
    await vi.waitFor(() => expect(standIn.requests).toHaveLength(1), PATIENCE);
    expect(filesHolding(root, 'What does it do?')).not.toEqual([]);
    cancel.abort();
    expect((await run).failure?.code).toBe('aborted');
    expect(filesHolding(root, 'What does it do?')).toEqual([]);
  });

  it('sends no request that was not admitted', async () => {
    const { runtime, standIn } = await setUp([{ calls: [read('a.ts')] }, { text: 'Too late.' }]);
    const cancel = new AbortController();
    const admitRequest = async () => (standIn.requests.length > 0 ? cancel.abort() : undefined);
    const call = modelCall({ signal: cancel.signal, tools: [READ_FILE], admitRequest });
    expect((await collect(runtime().run(call))).failure?.code).toBe('aborted');
    expect(standIn.requests).toHaveLength(1);
  });
});
