import { join } from 'node:path';
import { measure } from './measure.mjs';

export const CLI = join(import.meta.dirname, '../../dist/cli.js');

/** Runs the built command line. `home` holds its cache, so a new folder gives a cold run. */
export async function runPollux(args, { root, home, ...options }) {
  const { stdout, usage } = await measure(
    process.execPath,
    [CLI, ...args, '--root', root, '--format', 'json'],
    {
      ...options,
      env: { ...options.env, POLLUX_HOME: home },
    },
  );
  return { report: JSON.parse(stdout), usage };
}
