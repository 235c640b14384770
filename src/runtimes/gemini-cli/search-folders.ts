import { readdir, readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { isInside } from '../../platform/paths';
import { ifPresent } from './optional-files';

/** Windows ignores the case of variable names, but a copy of its environment does not. */
export function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return env[name] ?? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

export function userHome(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** Relative entries are left out: they would name a folder of whatever is being analysed. */
export function pathFolders(env: NodeJS.ProcessEnv): string[] {
  return (variable(env, 'PATH') ?? '')
    .split(delimiter)
    .map((entry) => entry.replace(/^"(.*)"$/, '$1'))
    .filter((entry) => isAbsolute(entry));
}

/** Where Node and global packages usually live. A GUI application's PATH often lacks them. */
export async function usualFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): Promise<string[]> {
  const home = userHome(env);
  const prefix = variable(env, 'NPM_CONFIG_PREFIX') ?? (await npmrcPrefix(home));
  const under = (base: string | undefined, ...parts: string[]): string | undefined =>
    base && join(base, ...parts);
  const onWindows = [
    prefix,
    under(env.APPDATA, 'npm'),
    env.PNPM_HOME,
    env.NVM_SYMLINK,
    under(env.LOCALAPPDATA, 'pnpm'),
    under(env.LOCALAPPDATA, 'Volta', 'bin'),
    under(variable(env, 'PROGRAMFILES'), 'nodejs'),
  ];
  const elsewhere = [
    under(prefix, 'bin'),
    env.NVM_BIN,
    env.PNPM_HOME,
    join(env.VOLTA_HOME || join(home, '.volta'), 'bin'),
    ...(await newestFirst(join(env.NVM_DIR || join(home, '.nvm'), 'versions', 'node'), 'bin')),
    ...(await newestFirst(join(home, '.local/share/fnm/node-versions'), 'installation/bin')),
    ...(await newestFirst(join(home, '.local/share/mise/installs/node'), 'bin')),
    ...(await newestFirst(join(home, '.asdf/installs/nodejs'), 'bin')),
    ...['.npm-global/bin', '.local/bin', '.local/share/pnpm', 'Library/pnpm', '.bun/bin'].map((folder) =>
      join(home, folder),
    ),
    '/opt/homebrew/bin',
    '/home/linuxbrew/.linuxbrew/bin',
    '/opt/local/bin',
    '/usr/local/bin',
    '/usr/bin',
  ];
  const folders = platform === 'win32' ? onWindows : elsewhere;
  return folders.filter((folder): folder is string => folder !== undefined && isAbsolute(folder));
}

/** True if the path lies in one of the folders, as written or once links are followed. */
export async function isInsideAny(path: string, folders: readonly string[]): Promise<boolean> {
  const paths = await spellingsOf(path);
  const roots = (await Promise.all(folders.map(spellingsOf))).flat();
  return roots.some((root) => paths.some((candidate) => isInside(root, candidate)));
}

async function spellingsOf(path: string): Promise<string[]> {
  return [path, (await ifPresent(realpath(path))) ?? path];
}

async function npmrcPrefix(home: string): Promise<string | undefined> {
  const text = (await ifPresent(readFile(join(home, '.npmrc'), 'utf8'))) ?? '';
  const prefix = /^\s*prefix\s*=\s*"?([^"\r\n]+)/m.exec(text)?.[1];
  return prefix?.trim().replace(/^(~|\$\{HOME\})/, () => home);
}

async function newestFirst(versionsFolder: string, bin: string): Promise<string[]> {
  const versions = (await ifPresent(readdir(versionsFolder))) ?? [];
  return versions
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((version) => join(versionsFolder, version, bin));
}
