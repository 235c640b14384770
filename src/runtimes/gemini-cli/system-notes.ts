// System-wide settings outrank Pollux's, and can lead the CLI to notes outside its private home.
import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { FailureError } from '../failures';
import { ifPresent } from './optional-files';
import type { SignIn } from './sign-in';

/** Rejects if the CLI would add a note to each request. `home` is Pollux's, below which the CLI runs. */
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
