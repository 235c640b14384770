import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { TEAM_FILES } from '../../support/team-project';
import { tempFolder } from '../../support/temp-folder';
import { filesHolding } from './harness';
import { isRunning, PATIENCE, STUBBORN, withScript } from './scripted-cli';

/** The analysis that can delegate does so, and waits. Every other task hangs. */
const DELEGATES_OR_HANGS = `
  await listTools(process.env.POLLUX_TOOL_TOKEN);
  say({ type: 'init' });
  fs.appendFileSync(__dirname + '/tasks', process.pid + '\\n');
  if (fs.readFileSync(process.env.GEMINI_SYSTEM_MD, 'utf8').includes('mcp_pollux_delegate')) {
    process.on('SIGTERM', () => {});
    setTimeout(() => {}, 60000);
    const params = { name: 'delegate', arguments: { analysis: 'guards', question: 'Who checks?' } };
    await callServer(process.env.POLLUX_TOOL_TOKEN, 'tools/call', params).catch(() => {});
  } else {
    ${STUBBORN}
  }`;

const bundleFolder = mkdtempSync(join(tmpdir(), 'pollux-host-'));
const hostFile = join(bundleFolder, 'host.cjs');
beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'closing-host.ts')],
    bundle: true,
    // Otherwise a module that is also loaded lazily may be used before zod has been set up.
    ignoreAnnotations: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: {
      'import.meta.url': '"file:///host.cjs"',
      'import.meta.dirname': JSON.stringify(resolve('src/security/rules')),
    },
    outfile: hostFile,
  });
});
afterAll(() => rmSync(bundleFolder, { recursive: true }));

async function hostAt(work: string, timeoutSeconds = 300) {
  const cli = await withScript(DELEGATES_OR_HANGS);
  const job = {
    root: await tempFolder(TEAM_FILES),
    executable: cli.executable,
    workerScript: resolve('dist/worker.js'),
    work,
    timeoutSeconds,
  };
  const host = fork(hostFile, [JSON.stringify(job)], { env: cli.env, execArgv: [] });
  onTestFinished(() => void host.kill('SIGKILL'));
  const report = once(host, 'message').then(([message]) => message);
  const hanging = await cli.pids();
  const tasks = readFileSync(join(cli.root, 'tasks'), 'utf8').trim().split('\n').map(Number);
  const running = () => [...new Set([...tasks, ...hanging])].filter(isRunning);
  return { ...cli, host, report, running };
}

describe.skipIf(process.platform === 'win32')('a CLI that hangs and ignores SIGTERM', () => {
  describe.each([
    ['run', 2],
    ['turn', 2],
    ['delegation', 3],
  ])('during a %s', (work, processes) => {
    it('ends when the editor shuts down, and the result says so', async () => {
      const { host, report, running, root } = await hostAt(work);
      expect(running()).toHaveLength(processes);
      host.send('shut down');
      expect(await report).toMatchObject({ outcome: 'cancelled' });
      await vi.waitFor(() => expect(running()).toEqual([]));
      expect(filesHolding(root, 'Request from Pollux')).toEqual([]);
    });

    it('ends when the editor is killed, and its prompt goes at the next start', async () => {
      const { host, running, root, runtime } = await hostAt(work);
      expect(running()).toHaveLength(processes);
      host.kill('SIGKILL');
      await once(host, 'exit');
      await vi.waitFor(() => expect(running()).toEqual([]), PATIENCE);
      await runtime().readiness();
      expect(filesHolding(root, 'Request from Pollux')).toEqual([]);
    });
  });

  it('ends at the time limit, which the report names', async () => {
    const { report, running } = await hostAt('run', 6);
    expect((await report).errors).toMatchObject([
      { code: 'timeout', message: expect.stringContaining('6 s') },
    ]);
    await vi.waitFor(() => expect(running()).toEqual([]));
  });
});
