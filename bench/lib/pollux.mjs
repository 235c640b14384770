import { join } from 'node:path';
import { measure } from './measure.mjs';

export const DIST = join(import.meta.dirname, '../../dist');
export const CLI = join(DIST, 'cli.js');
/** The exit code of a run that left something unfinished. */
const PARTIAL = 3;
/** What `time` exits with after SIGKILL or SIGXCPU, one of which ends a process at its limit. */
const STOPPED = [128 + 9, 128 + 24];

const argumentsFor = (args, root) => [CLI, ...args, '--root', root, '--format', 'json'];

/** A cold scan without a model, whose `report` is undefined if it was stopped after `cpuSeconds`. */
export async function scanWithin(cpuSeconds, { root, home }) {
  const scan = [process.execPath, ...argumentsFor(['security', '--runtime', 'none'], root)];
  const { stdout, usage, exitCode } = await measure(
    'sh',
    ['-c', `ulimit -c 0; ulimit -t ${cpuSeconds}; exec "$@"`, 'sh', ...scan],
    { exitCodes: [0, PARTIAL, ...STOPPED], env: { POLLUX_HOME: home } },
  );
  return { report: STOPPED.includes(exitCode) ? undefined : JSON.parse(stdout), usage };
}

/** Runs the built command line. `home` holds its cache, so a new folder gives a cold run. */
export async function runPollux(args, { root, home, mayBePartial, ...options }) {
  const { stdout, usage, exitCode } = await measure(process.execPath, argumentsFor(args, root), {
    exitCodes: mayBePartial ? [0, PARTIAL] : [0],
    ...options,
    env: { ...options.env, POLLUX_HOME: home },
  });
  return { report: JSON.parse(stdout), usage, exitCode };
}
