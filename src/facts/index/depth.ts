import type { Depth } from '../../report/details/depth';
import { languageOf } from '../../workspace/languages';

/** `parsed` is what the index gave; `paths` are the files in scope. */
export function depthOf(
  paths: readonly string[],
  parsed: ReadonlyMap<string, { hasErrors: boolean }>,
): Depth {
  const languages = new Map<string, Depth['languages'][number]>();
  for (const path of paths) {
    const { name, kind } = languageOf(path);
    if (kind === 'code') {
      const depth = parsed.has(path) ? 'syntax' : 'text';
      const key = `${name} ${depth}`;
      languages.set(key, { name, depth, files: (languages.get(key)?.files ?? 0) + 1 });
    }
  }
  return {
    languages: [...languages.values()].sort((a, b) => b.files - a.files),
    partlyParsed: paths.filter((path) => parsed.get(path)?.hasErrors),
  };
}
