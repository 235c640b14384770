import { execFile } from 'node:child_process';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { codeOf } from '../base/errors';
import { isInside, untrustedPlaces } from '../platform/paths';

const TIMEOUT_MS = 10_000;

/** Tells the command line where git is, as the editor's `git.path` tells the extension. */
export const GIT_VARIABLE = 'POLLUX_GIT';

let preferred: () => readonly string[] = () => [];

/** For a host whose user can say where git is. These paths are tried first, in order. */
export function preferGit(paths: () => readonly string[]): void {
  preferred = paths;
}

/** Searches PATH by hand, since the system would also look in relative entries and in `root`. */
export async function findGit(root: string, platform = process.platform): Promise<string | undefined> {
  const places = untrustedPlaces(await realpath(root));
  const isTrusted = (path: string): boolean => !places.some((place) => isInside(place, path));
  const name = platform === 'win32' ? 'git.exe' : 'git';
  const candidates = [
    ...preferred(),
    ...(process.env[GIT_VARIABLE] ?? '').split(delimiter),
    ...(process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
  ];
  for (const candidate of candidates.filter(isAbsolute)) {
    const target = await executableAt(candidate);
    const isAllowed = target && isTrusted(target) && isTrusted(await realpath(dirname(candidate)));
    if (isAllowed && !(platform === 'darwin' && (await offersToInstall(target)))) {
      return candidate;
    }
  }
  return undefined;
}

/**
 * The `git` that macOS keeps beside `xcode-select` only hands on to the developer tools. Without them it opens a
 * dialog, which asking for their folder does not.
 */
async function offersToInstall(git: string): Promise<boolean> {
  const select = await executableAt(join(dirname(git), 'xcode-select'));
  if (select === undefined) {
    return false;
  }
  const tools = await new Promise<string | undefined>((resolve) => {
    execFile(select, ['-p'], { timeout: TIMEOUT_MS }, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    );
  });
  return tools === undefined || (await executableAt(join(tools, 'usr/bin/git'))) === undefined;
}

async function executableAt(path: string): Promise<string | undefined> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile() ? await realpath(path) : undefined;
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return undefined;
  }
}
