import { join } from 'node:path';
import { measure } from './measure.mjs';

export const DIST = join(import.meta.dirname, '../../dist');
export const CLI = join(DIST, 'cli.js');
/** The exit code of a run that left something unfinished. */
const PARTIAL = 3;

/** Runs the built command line. `home` holds its cache, so a new folder gives a cold run. */
export async function runPollux(args, { root, home, mayBePartial, ...options }) {
  const { stdout, usage, exitCode } = await measure(
    process.execPath,
    [CLI, ...args, '--root', root, '--format', 'json'],
    {
      exitCodes: mayBePartial ? [0, PARTIAL] : [0],
      ...options,
      env: { ...options.env, POLLUX_HOME: home },
    },
  );
  return { report: JSON.parse(stdout), usage, exitCode };
}
