// An environment in which the real Gemini CLI knows nothing of this machine's user and talks only to a stand-in.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { withoutSystemSettings } from './package-tools';

export const MADE_UP_KEY = 'made-up-key-for-the-stand-in';

export interface GeminiEnvOptions {
  /** `false` leaves the key and the base URL out. */
  signedIn?: boolean;
  /** `false` leaves Gemini CLI off the PATH. */
  installed?: boolean;
  /** Top-level keys to add to the user's `~/.gemini/settings.json`. */
  settings?: Record<string, unknown>;
  /** Variables to add or replace. */
  env?: Record<string, string>;
}

export type GeminiEnv = Record<string, string> & { HOME: string; POLLUX_HOME: string; TMPDIR: string };

/** Tests run from the repository or a folder inside it. */
function findBinFolder(folder = resolve()): string {
  const bin = join(folder, 'node_modules', '.bin');
  if (existsSync(join(bin, 'gemini'))) {
    return bin;
  }
  if (dirname(folder) === folder) {
    throw new Error('Gemini CLI is not in node_modules. Run `npm ci`.');
  }
  return findBinFolder(dirname(folder));
}

/** Git is not among the system's own programs there. */
function windowsFolders(): string[] {
  const withGit = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => existsSync(join(folder, 'git.exe')));
  return [join(process.env.SystemRoot ?? '', 'System32'), ...withGit];
}

/** HOME, POLLUX_HOME and TMPDIR are fresh sibling folders. `removeGeminiEnv` deletes them. */
export function geminiEnv(standInUrl: string, options: GeminiEnvOptions = {}): GeminiEnv {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pollux-env-')));
  const home = join(root, 'home');
  const temp = join(root, 'tmp');
  mkdirSync(join(home, '.gemini'), { recursive: true });
  mkdirSync(temp);
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    ...options.settings,
  };
  writeFileSync(join(home, '.gemini', 'settings.json'), JSON.stringify(settings));

  const onWindows = process.platform === 'win32';
  const path = [
    ...(options.installed === false ? [] : [findBinFolder()]),
    dirname(process.execPath),
    ...(onWindows ? windowsFolders() : ['/usr/bin', '/bin']),
  ];
  return {
    PATH: path.join(delimiter),
    HOME: home,
    POLLUX_HOME: join(root, 'pollux'),
    TMPDIR: temp,
    LANG: 'C.UTF-8',
    ...withoutSystemSettings(root),
    ...(onWindows && { USERPROFILE: home, TEMP: temp, TMP: temp, SystemRoot: process.env.SystemRoot ?? '' }),
    ...(options.signedIn !== false && { GEMINI_API_KEY: MADE_UP_KEY, GOOGLE_GEMINI_BASE_URL: standInUrl }),
    ...options.env,
  };
}

export function removeGeminiEnv(env: GeminiEnv): void {
  const root = dirname(env.HOME);
  if (!root.includes('pollux-env-')) {
    throw new Error(`${root} was not made by geminiEnv.`);
  }
  rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
