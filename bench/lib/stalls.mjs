import { setTimeout as sleep } from 'node:timers/promises';

export const MAX_STALL_MS = 50;
const RUN_TIMEOUT_MS = 300_000;

/** Calls `start`, and waits until Pollux's log has `line` once more. */
export async function untilLogged(editor, line, start) {
  const count = () => editor.log().split(line).length;
  const before = count();
  const deadline = Date.now() + RUN_TIMEOUT_MS;
  await start();
  while (count() === before) {
    if (Date.now() > deadline || editor.log().includes('[error]')) {
      throw new Error(`The log never said "${line}":\n${editor.log().slice(-2000)}`);
    }
    await sleep(500);
  }
}

/** Runs in the extension host, as an extension of its own. It logs the gaps between turns of a 1 ms timer. */
export function probeEventLoop(load) {
  const fs = load('node:fs');
  const schedule = '/proc/thread-self/schedstat';
  const hasSchedule = fs.existsSync(schedule);
  const cpuMs = () => (hasSchedule ? Number.parseInt(fs.readFileSync(schedule, 'utf8'), 10) / 1e6 : 0);
  const log = fs.createWriteStream(process.env.PROBE_FILE, { flags: 'a' });
  let last = { time: performance.now(), cpu: cpuMs() };
  let worst = { ms: 0, cpu: 0 };
  setInterval(() => {
    const now = { time: performance.now(), cpu: cpuMs() };
    worst = { ms: Math.max(worst.ms, now.time - last.time), cpu: Math.max(worst.cpu, now.cpu - last.cpu) };
    last = now;
  }, 1);
  setInterval(() => {
    log.write(`${JSON.stringify({ at: Date.now(), ...worst })}\n`);
    worst = { ms: 0, cpu: 0 };
  }, 250);
}

export function reportLongest(bench, { measure, target, gaps }) {
  if (gaps.length === 0) {
    throw new Error(`The probe measured nothing during "${measure}".`);
  }
  const longest = (key) => Math.max(...gaps.map((gap) => gap[key]));
  const onCpu = longest('cpu') > 0 ? ` (on CPU ${Math.round(longest('cpu'))} ms)` : '';
  bench.report({
    measure,
    pollux: `${Math.round(longest('ms'))} ms${onCpu}`,
    target: target && `under ${target} ms`,
    met: longest('ms') < target,
  });
}
