import { CodeText } from '../code/conventions/code-text';
import type { Conventions } from '../code/conventions/conventions';
import type { Indexed } from '../code/index/index-types';
import { isEmbedded } from '../code/language';
import { LANGUAGES } from '../languages/registry';
import { pacedFilter, pacedFlatMap } from '../platform/paced';
import type { Masker } from '../workspace/snapshot-types';
import { FRAMEWORK_SIGNS } from './entry-table';
import type { ProjectFiles } from './project-files';

export interface CodeFile {
  path: string;
  conventions: Conventions;
  /** Masked. */
  text(): string;
  /** Made anew at each call, since few files need it. */
  code(): CodeText;
}

/** The files that may start a program or read a variable. Few do, and only they need spans. */
export async function filesWithSigns(paths: readonly string[], masker: Masker): Promise<string[]> {
  const conventions = await LANGUAGES.conventions();
  return pacedFilter(paths, (path) => {
    const text = LANGUAGES.mayParse(path) ? (masker.file(path) ?? '') : '';
    const language = LANGUAGES.of(path, text);
    const { entryPoints = [], environment } = (language && conventions.get(language)) ?? {};
    return (
      [...entryPoints, ...FRAMEWORK_SIGNS].some((entry) => entry.path.test(path) && entry.sign.test(text)) ||
      Boolean(environment?.sign.test(text))
    );
  });
}

/** The project's own files among those parsed. Pages are left out: they run in a browser, and their markup is no code. */
export async function parsedCode(
  { own, masker }: ProjectFiles,
  indexed: Indexed<'spans'>,
): Promise<CodeFile[]> {
  const loaded = await LANGUAGES.conventions();
  const files = own.flatMap((path) => indexed.files.get(path) ?? []);
  return pacedFlatMap(files, ({ path, language, spans }) => {
    const conventions = loaded.get(language);
    const text = (): string => masker.file(path) ?? '';
    return conventions && !isEmbedded(language, path)
      ? [{ path, conventions, text, code: () => new CodeText(text(), spans) }]
      : [];
  });
}
