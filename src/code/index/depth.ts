import { plural } from '../../base/format';
import { firstFew } from '../../base/text';
import type { Depth } from '../../report/details/depth';
import type { Problem } from '../../report/report';
import { languageOf } from '../../workspace/languages';

const FILES_NAMED = 5;
/** Nobody looks for these on a map of imports. */
const WITHOUT_MODULES = [
  'CSS',
  'HTML',
  'Templates',
  'SQL',
  'GraphQL',
  'Protocol Buffers',
  'Shell',
  'Batch',
  'PowerShell',
  'Terraform',
];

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

export function describeLanguages(languages: Depth['languages']): string {
  return languages.map(({ name, files }) => `${name} (${plural(files, 'file')})`).join(', ');
}

export function partlyParsedNotices(files: readonly string[]): Problem[] {
  const message = `Parts of ${plural(files.length, 'file')} did not parse, and were not analysed: ${firstFew(files, FILES_NAMED)}.`;
  return files.length > 0 ? [{ code: 'not-covered', message }] : [];
}

/** For an analysis that rests on imports and symbols. */
export function depthNotices({ languages, partlyParsed }: Depth): Problem[] {
  const unparsed = languages.filter(({ name, depth }) => depth === 'text' && !WITHOUT_MODULES.includes(name));
  const message = `Imports and symbols were not read in ${describeLanguages(unparsed)}.`;
  return [
    ...(unparsed.length > 0 ? [{ code: 'not-covered', message }] : []),
    ...partlyParsedNotices(partlyParsed),
  ];
}
