// Runs npm scripts as timed steps. Like shell.mjs, it uses Node's own modules only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { npmScript, root } from './shell.mjs';

/** `{ name, passed, seconds }` for each step that has ended. */
export const steps = [];

/** Gives whether the script passed. `beside` holds its output back, so that it does not mix with another's. */
export async function step(script, { name = script, args = [], env = {}, beside = false } = {}) {
  const heading = `\n== ${name}\n`;
  if (!beside) {
    process.stdout.write(heading);
  }
  const start = performance.now();
  const child = spawn(process.execPath, [npmScript(), 'run', '--silent', script, '--', ...args], {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: beside ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  const output = [];
  for (const stream of beside ? [child.stdout, child.stderr] : []) {
    stream.on('data', (chunk) => output.push(chunk));
  }
  const [status] = await once(child, 'close');
  if (beside) {
    process.stdout.write(heading + Buffer.concat(output).toString());
  }
  const passed = status === 0;
  steps.push({ name, passed, seconds: (performance.now() - start) / 1000 });
  return passed;
}

export function printDurations() {
  const rows = [...steps, { name: 'all', passed: true, seconds: process.uptime() }];
  console.log('\n== durations');
  for (const { name, passed, seconds } of rows) {
    console.log(`${name.padEnd(26)}${seconds.toFixed(0).padStart(5)} s${passed ? '' : '  failed'}`);
  }
}
