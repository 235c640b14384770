// The CLI adds the notes in its home to every request, unmasked, and no setting stops it. So it gets a home without any.

import { copyFile, mkdir, readFile, realpath, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import * as z from 'zod';
import { FailureError } from '../failures';
import { ifPresent } from './optional-files';
import type { SignIn } from './sign-in';

/** A Google login, its account's name, the keys that the CLI keeps where there is no keychain, and its own id. */
const SIGN_IN_FILES = [
  'oauth_creds.json',
  'google_accounts.json',
  'gemini-credentials.json',
  'installation_id',
];

const anySettingsSchema = z.record(z.string(), z.unknown()).catch({});

/** The user's sign-in goes along, and their settings, less those that name notes. With the editor's key, nothing does. */
export async function furnishHome(home: string, { usesStoredKey, cliFolder }: SignIn): Promise<void> {
  const folder = join(home, '.gemini');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (usesStoredKey) {
    return;
  }
  const text = await ifPresent(readFile(join(cliFolder, 'settings.json'), 'utf8'));
  const { context: _context, ...settings } = anySettingsSchema.parse(parseJsonc(text ?? ''));
  await writeFile(join(folder, 'settings.json'), JSON.stringify(settings), { mode: 0o600 });
  for (const name of SIGN_IN_FILES) {
    const original = await ifPresent(realpath(join(cliFolder, name)));
    if (original) {
      // On Windows a link needs a privilege that few users have.
      await (process.platform === 'win32' ? copyFile : symlink)(original, join(folder, name));
    }
  }
}

/**
 * System-wide settings outrank Pollux's, and can lead the CLI to notes outside its private home. Rejects if it would
 * add such a note to each request. `home` is Pollux's, below which the CLI runs.
 */
export async function refuseSystemNotes({ systemContext, env }: SignIn, home: string): Promise<void> {
  const { folders, noteNames, searchesUpward } = systemContext;
  // Any other path leads into the private home or the empty working folder.
  const added = folders.map((folder) => expand(folder, env)).filter((folder) => isAbsolute(folder));
  const searched = searchesUpward ? [...added, resolve(home)].flatMap(withParents) : added;
  for (const path of searched.flatMap((folder) => noteNames.map((name) => join(folder, name)))) {
    if ((await ifPresent(stat(path)))?.size) {
      throw new FailureError({
        code: 'permission-denied',
        message: `Gemini CLI was not started: its system-wide settings would make it send ${path}, unmasked.`,
        remedy:
          'Use another runtime, such as gemini-api, or ask your administrator about the “context” settings.',
      });
    }
  }
}

/** The CLI fills in `$NAME`, `${NAME}` and `${NAME:-default}`. */
function expand(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(
    /\$(?:(\w+)|\{([^}:]+)(?::-([^}]*))?\})/g,
    (written, bare?: string, braced?: string, usual?: string) =>
      env[bare ?? braced ?? ''] ?? usual ?? written,
  );
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
