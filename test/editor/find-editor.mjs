import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** The headless shell draws pages as the others do, but builds no browser window around each. */
const CHROMIUM_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** @returns {string | undefined} */
export function findChromium(env = process.env) {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const candidates = env.CHROMIUM
    ? [env.CHROMIUM]
    : CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find((file) => existsSync(file));
}

/**
 * `codeServer` is the prefix that conda-forge's code-server was installed into.
 * @returns {{ codeServer: string, chromium: string } | { missing: string }}
 */
export function findEditor(env = process.env) {
  const codeServer =
    env.POLLUX_CODE_SERVER || join(homedir(), '.cache', 'pollux-test', 'code-server-4.114.0');
  if (!codeServerCommand(codeServer).every((file) => existsSync(file))) {
    return {
      missing:
        `code-server is not in ${codeServer}. Set POLLUX_CODE_SERVER, or install it with: ` +
        `micromamba create -y -p "${codeServer}" -c conda-forge code-server=4.114.0`,
    };
  }
  const chromium = findChromium(env);
  if (!chromium) {
    return {
      missing: `Chromium is not ${env.CHROMIUM ? `at ${env.CHROMIUM}` : 'on PATH'}. Install it, or set CHROMIUM.`,
    };
  }
  return { codeServer, chromium };
}

/** The `bin/code-server` wrapper would take any `node` from PATH, and splits arguments at spaces. */
export function codeServerCommand(prefix) {
  return [join(prefix, 'bin', 'node'), join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js')];
}
