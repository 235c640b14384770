import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MADE_UP_KEY } from '../../support/gemini-env';
import { ask, collect, filesHolding, liveCheck, modelCall, READ_FILE, setUp } from './harness';
import { isRunning, PATIENCE, STUBBORN, withScript } from './scripted-cli';

describe('readiness', () => {
  it('names a missing executable', async () => {
    const { runtime, root } = await setUp();
    const missing = runtime({ executable: join(root, 'nothing') });
    expect((await missing.readiness()).problem?.message).toContain(join(root, 'nothing'));
    expect((await collect(missing.run(modelCall()))).failure?.code).toBe('not-installed');
  });

  it('gives no prompt to a version that is too old', async () => {
    const { runtime, starts } = await withScript('answer("no")', { version: '0.9.0' });
    expect((await runtime().readiness()).problem?.code).toBe('version-too-old');
    expect((await collect(runtime().run(modelCall()))).failure?.code).toBe('version-too-old');
    expect(new Set(starts())).toEqual(new Set(['--version']));
  });

  it('probes a hidden sign-in once, and again when asked afresh', async () => {
    const { runtime, starts } = await withScript('process.exit(42)', { signedIn: false });
    expect((await runtime().readiness()).problem).toBeUndefined();
    expect((await runtime().readiness()).problem).toBeUndefined();
    expect(starts()).toHaveLength(2);
    await runtime().readiness({ fresh: true });
    expect(starts()).toHaveLength(4);
  });

  it('does not remember a missing sign-in', async () => {
    const script = 'process.exit(fs.existsSync(__dirname + "/signed-in") ? 42 : 41)';
    const { runtime, root } = await withScript(script, { signedIn: false });
    expect((await runtime().readiness()).problem?.code).toBe('not-signed-in');
    writeFileSync(join(root, 'signed-in'), '');
    expect((await runtime().readiness()).problem).toBeUndefined();
  });

  it('starts the CLI once a task when a key is in sight and the version is known', async () => {
    const { runtime, starts } = await withScript('answer("hi")');
    for (const _ of [1, 2]) {
      await runtime().readiness();
      await collect(runtime().run(modelCall()));
    }
    expect(starts()).toEqual(['--version', ...Array(2).fill('--output-format=stream-json')]);
  });

  it('tells an ineligible account apart, also when the CLI then stalls', async () => {
    const { runtime } = await withScript(
      'console.error("Error authenticating: IneligibleTierError: This client is no longer supported."); setTimeout(() => {}, 600000)',
    );
    expect((await liveCheck(runtime())).problem?.code).toBe('account-ineligible');
    expect((await runtime().readiness({ fresh: true })).problem?.code).toBe('account-ineligible');
  });
});

describe('a run', () => {
  it('stops when a foreign tool succeeds', async () => {
    const { runtime } = await withScript(`
      say({ type: 'init' });
      say({ type: 'tool_use', tool_id: '1', tool_name: 'run_shell_command' });
      say({ type: 'tool_result', tool_id: '1', status: 'success' });
      setTimeout(() => {}, 600000);`);
    const { failure } = await collect(runtime().run(modelCall()));
    expect(failure).toMatchObject({
      code: 'tool-lock-broken',
      message: expect.stringContaining('run_shell'),
    });
  });

  it.each([
    ['never lists the tools', 'answer("No findings.")'],
    [
      'loses the tool server',
      `await listTools(process.env.POLLUX_TOOL_TOKEN);
       say({ type: 'init' });
       say({ type: 'tool_use', tool_id: '1', tool_name: 'mcp_pollux_read_file' });
       say({ type: 'tool_result', tool_id: '1', status: 'error', error: { type: 'mcp_tool_error' } });
       answer("No findings.")`,
    ],
  ])('fails if the CLI %s', async (_name, script) => {
    const { runtime } = await withScript(script);
    const { failure } = await collect(runtime().run(modelCall({ tools: [READ_FILE] })));
    expect(failure?.message).toContain("could not use Pollux's read-only tools");
  });

  it('serves tools only for its own token, which is on no disk', async () => {
    const { runtime } = await withScript(`
      const token = process.env.POLLUX_TOOL_TOKEN;
      const onDisk = fs.readFileSync('.gemini/settings.json', 'utf8').includes(token);
      answer(JSON.stringify([await listTools('wrong'), await listTools(token), onDisk]));`);
    expect((await collect(runtime().run(modelCall({ tools: [READ_FILE] })))).text).toBe('[403,200,false]');
  });

  it.each([
    ['floods its output', 'for (;;) fs.writeSync(1, "x".repeat(1 << 20))', 'more than 64 MiB'],
    ['floods it with short lines', 'for (;;) fs.writeSync(1, "y\\n".repeat(1 << 16))', 'lines of output'],
    ['floods its errors', 'for (;;) fs.writeSync(2, "y\\n".repeat(1 << 16))', 'lines of output'],
    [
      'is killed mid-line',
      'say({ type: "init" }); fs.writeSync(1, \'{"type":"mess\'); process.kill(process.pid, "SIGKILL")',
      process.platform === 'win32' ? 'exit code was 1' : 'was ended by SIGKILL',
    ],
    ['ends mid-line', 'say({ type: "init" }); fs.writeSync(1, \'{"type":"resu\')', 'ended before the result'],
    ['crashes', 'console.error("Out of memory"); process.exit(7)', 'exit code was 7. It said: Out of memory'],
  ])('fails if the CLI %s', async (_name, script, message) => {
    const { runtime } = await withScript(script);
    const { failure } = await collect(runtime().run(modelCall({ messages: ask('x'.repeat(1 << 20)) })));
    expect(failure).toMatchObject({ code: 'runtime-error', message: expect.stringContaining(message) });
  });

  it('keeps the key out of messages and the log', async () => {
    const { runtime, logged } = await withScript(
      'console.error("Rejected " + process.env.GEMINI_API_KEY); process.exit(1)',
    );
    const { failure } = await collect(runtime().run(modelCall()));
    expect(failure?.message).toContain('Rejected ***');
    expect(logged.join()).not.toContain(MADE_UP_KEY);
  });

  it('refuses a prompt that the CLI would cut short', async () => {
    const { runtime, starts } = await withScript('answer("hi")');
    const { failure } = await collect(runtime().run(modelCall({ messages: ask('é'.repeat(5 << 20)) })));
    expect(failure?.code).toBe('prompt-too-large');
    expect(starts()).toEqual(['--version']);
  });

  it('shares no folder with a concurrent run, and reuses it later', async () => {
    const { runtime } = await withScript(`
      fs.appendFileSync(__dirname + '/arrived', 'x');
      while (fs.readFileSync(__dirname + '/arrived').length < 3) await new Promise((go) => setTimeout(go, 20));
      answer(process.cwd());`);
    const cwd = async () => (await collect(runtime().run(modelCall()))).text;
    await runtime().readiness();
    const together = await Promise.all([cwd(), cwd(), cwd()]);
    expect(new Set(together).size).toBe(3);
    expect(together).toContain(await cwd());
  });
});

describe.skipIf(process.platform === 'win32')('the process tree', () => {
  it('is gone when a cancelled run ends, though it ignores SIGTERM', async () => {
    const { runtime, pids, root } = await withScript(STUBBORN);
    const cancel = new AbortController();
    const run = collect(runtime().run(modelCall({ signal: cancel.signal })));
    const tree = await pids();
    expect(tree.filter(isRunning)).toHaveLength(2);
    cancel.abort();
    expect((await run).failure?.code).toBe('aborted');
    await vi.waitFor(() => expect(tree.filter(isRunning)).toEqual([]));
    expect(filesHolding(root, 'What does it do?')).toEqual([]);
  });

  it('dies with a killed host, whose records another process spares until then', async () => {
    const { runtime, pids, root, env, executable } = await withScript(STUBBORN);
    const hostFile = join(root, 'host.cjs');
    await build({
      stdin: {
        resolveDir: resolve('src/runtimes/gemini-cli'),
        contents: `import { GeminiCliRuntime } from './gemini-cli-runtime';
          const runtime = new GeminiCliRuntime({ home: process.env.POLLUX_HOME, executable: process.argv[2], log: console });
          const call = { ...JSON.parse(process.argv[3]), signal: new AbortController().signal, admitRequest: async () => {} };
          void runtime.run(call).next();`,
      },
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
      define: { 'import.meta.url': '"file:///host.cjs"' },
      outfile: hostFile,
    });
    const host = spawn(process.execPath, [hostFile, executable, JSON.stringify(modelCall())], { env });
    onTestFinished(() => void host.kill('SIGKILL'));
    const tree = await pids();
    await runtime().readiness();
    expect(filesHolding(root, 'What does it do?')).toHaveLength(1);

    host.kill('SIGKILL');
    await once(host, 'exit');
    await vi.waitFor(() => expect(tree.filter(isRunning)).toEqual([]), PATIENCE);
    await runtime().readiness();
    expect(filesHolding(root, 'What does it do?')).toEqual([]);
    expect(filesHolding(root, 'You review code.')).toEqual([]);
  });
});
