// Which files belong to a module that is meant to be imported. Every module can be, so it goes by the layout.
import { posix } from 'node:path';
import { type Exposure, type PublishedProject, withNearest } from '../../code/published';
import { directivesOf } from '../../platform/go-mod';

const PROGRAM = /(^|\/)(main\.go$|cmd\/)/;
const INTERNAL = /(^|\/)internal\//;
const EXPORTED_FUNCTION = /^func (?:\([^)]*\) )?[A-Z]/gm;
/** An application's root package often holds no more than its version or its embedded files. */
const MIN_EXPORTS = 5;

export async function published({ paths, read }: PublishedProject): Promise<Map<string, Exposure>> {
  const modules = withNearest(await read((path) => posix.basename(path) === 'go.mod'), paths);
  const roots = new Set([...modules.keys()].map(({ path }) => posix.dirname(path)));
  const atRoots = await read((path) => path.endsWith('.go') && roots.has(posix.dirname(path)));
  const found = new Map<string, Exposure>();
  for (const [{ path, text }, files] of modules) {
    const root = posix.dirname(path);
    const below = (file: string): string => file.slice(root === '.' ? 0 : root.length + 1);
    const atRoot = atRoots.filter((file) => posix.dirname(file.path) === root);
    const programs = atRoot.filter((file) => /^package main\b/m.test(file.text));
    const exports = atRoot.flatMap((file) =>
      programs.includes(file) ? [] : (file.text.match(EXPORTED_FUNCTION) ?? []),
    );
    const hasProgram = programs.length > 0 || files.some((file) => PROGRAM.test(below(file)));
    if (!canBeFetched(text) || (hasProgram && exports.length < MIN_EXPORTS)) {
      continue;
    }
    for (const file of files.filter((other) => !PROGRAM.test(below(other)))) {
      // Beside a program, the packages below the root may be only its own.
      const isFront = hasProgram ? posix.dirname(file) === root : !INTERNAL.test(below(file));
      found.set(file, isFront ? 'front' : 'inner');
    }
  }
  return found;
}

/** Its path starts with a host. */
function canBeFetched(manifest: string): boolean {
  const { directives } = directivesOf(manifest);
  return directives.some(({ verb, words }) => verb === 'module' && /^[^/]+\.[^/]+\//.test(words[0] ?? ''));
}
