import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { tempFolder } from './temp-folder';

/** For each path, the texts that it may have. */
export type Versions = Record<string, readonly string[]>;

const SEED = 20_261_231;
const PROJECTS = 8;
const STEPS = 7;
/** A file gets a stamp only once it is older than a tick of the file system's clock. */
const SETTLING_MS = 120;

/**
 * Edits seeded projects side by side. `start` is called once for each, and what it returns after every step of
 * edits. Most steps let the files settle first, so that they are told by their stamps.
 */
export async function whileEditing(
  versions: Versions,
  start: (root: string) => Promise<() => Promise<void>>,
): Promise<void> {
  const editOf = (path: string) =>
    fc.tuple(fc.constant(path), fc.option(fc.constantFrom(...(versions[path] ?? [])), { freq: 6 }));
  const paths = Object.keys(versions);
  const edits = fc.array(fc.oneof(...paths.map(editOf)), { maxLength: 3 });
  const later = fc.array(edits, { minLength: STEPS, maxLength: STEPS });
  const scripts = fc.sample(fc.tuple(fc.tuple(...paths.map(editOf)), later), {
    seed: SEED,
    numRuns: PROJECTS,
    unbiased: true,
  });
  await Promise.all(
    scripts.map(async ([first, rest]) => {
      const root = await tempFolder({});
      const check = await start(root);
      for (const [index, step] of [first, ...rest].entries()) {
        for (const [path, text] of step) {
          write(join(root, path), text);
        }
        await setTimeout(index % 3 === 2 ? 0 : SETTLING_MS);
        await check();
      }
    }),
  );
}

function write(path: string, text: string | null): void {
  if (text === null) {
    rmSync(path, { force: true });
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
