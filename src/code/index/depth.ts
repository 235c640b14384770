import { plural } from '../../base/format';
import { firstFew } from '../../base/text';
import type { Depth } from '../../report/details/depth';
import type { Problem } from '../../report/report';
import { languageOf } from '../../workspace/languages';
import type { Language } from '../language';

const FILES_NAMED = 2;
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

/** `parsed` is what the index gave; `paths` are the files in scope. `isRead` says in which languages a tree was of use. */
export function depthOf(
  paths: readonly string[],
  parsed: ReadonlyMap<string, { language: Language; hasErrors: boolean }>,
  isRead: (language: Language) => boolean = () => true,
): Depth {
  const languages = new Map<string, Depth['languages'][number]>();
  for (const path of paths) {
    const file = parsed.get(path);
    // A script without an extension is named like its language's other files.
    const isScript = file !== undefined && languageOf(path).kind === 'other';
    const { name, kind } = languageOf(isScript ? `${path}${file.language.extensions?.[0] ?? ''}` : path);
    if (kind === 'code') {
      const depth = file && isRead(file.language) ? 'syntax' : 'text';
      const key = `${name} ${depth}`;
      languages.set(key, { name, depth, files: (languages.get(key)?.files ?? 0) + 1 });
    }
  }
  return {
    languages: [...languages.values()].sort((a, b) => b.files - a.files),
    partlyParsed: paths.filter((path) => {
      const file = parsed.get(path);
      return file?.hasErrors && isRead(file.language);
    }),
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
