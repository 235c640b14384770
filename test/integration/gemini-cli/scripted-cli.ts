// Small scripts take the CLI's place, to do what the real one does only on a bad day.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { setUp } from './harness';

export const PATIENCE = { timeout: 30_000 };

const PRELUDE = `
  const fs = require('node:fs');
  const say = (event) => fs.writeSync(1, JSON.stringify(event) + '\\n');
  const answer = (content) => {
    say({ type: 'init' });
    say({ type: 'message', role: 'assistant', content });
    say({ type: 'result', status: 'success' });
  };
  const server = () => JSON.parse(fs.readFileSync('.gemini/settings.json', 'utf8')).mcpServers.pollux.httpUrl;
  const callServer = (token, method, params) => fetch(server(), {
    method: 'POST',
    headers: { authorization: 'Bearer ' + token, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  }).then(async (response) => (await response.text(), response.status));
  const listTools = (token) => callServer(token, 'tools/list');
`;

/** Keeps a transcript, ignores SIGTERM, and starts a child that ignores it too. */
export const STUBBORN = `
  const records = process.env.GEMINI_CLI_HOME + '/.gemini/tmp/some-name';
  fs.mkdirSync(records, { recursive: true });
  fs.writeFileSync(records + '/.project_root', process.cwd());
  fs.writeFileSync(records + '/chat.jsonl', fs.readFileSync(0));
  const stay = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000); console.log('up')";
  eval(stay);
  const child = require('node:child_process').spawn(process.execPath, ['-e', stay]);
  child.stdout.once('data', () => fs.writeFileSync(__dirname + '/pids', JSON.stringify([process.pid, child.pid])));
`;

export async function withScript(body: string, { version = '0.72.0', signedIn = true } = {}) {
  const context = await setUp(undefined, { signedIn });
  const executable = join(context.root, 'gemini.cjs');
  const starts = join(context.root, 'starts');
  writeFileSync(
    executable,
    `${PRELUDE}
    fs.appendFileSync(__dirname + '/starts', process.argv[2] + '\\n');
    if (process.argv[2] === '--version') { console.log('${version}'); process.exit(); }
    (async () => { ${body} })();`,
  );
  return {
    ...context,
    executable,
    runtime: () => context.runtime({ executable }),
    starts: () => (existsSync(starts) ? readFileSync(starts, 'utf8').trim().split('\n') : []),
    pids: (): Promise<number[]> =>
      vi.waitFor(() => JSON.parse(readFileSync(join(context.root, 'pids'), 'utf8')), PATIENCE),
  };
}

/** A zombie that nothing has reaped yet is not running. */
export function isRunning(pid: number): boolean {
  if (existsSync('/proc/self')) {
    const status = `/proc/${pid}/status`;
    return existsSync(status) && !/^State:\s+[ZX]/m.test(readFileSync(status, 'utf8'));
  }
  return new RegExp(`^\\s*${pid} [^Z]`, 'm').test(execFileSync('ps', ['-Ao', 'pid=,stat=']).toString());
}
