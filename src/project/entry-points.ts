import { posix } from 'node:path';
import { CodeText } from '../code/syntax/code-text';
import { LANGUAGES } from '../languages/registry';
import { pacedFlatMap } from '../platform/paced';
import type { ProjectFiles } from './project-files';

export interface EntryPoint {
  file: string;
  /** Why it counts as one. */
  reason: string;
  /** It is only the main module of one package among others. */
  isInnerLibrary: boolean;
}

const SIGNS: [path: RegExp, code: RegExp, reason: string][] = [
  [/\.go$/, /^func main\(\)/m, 'Has a main function'],
  [/\.java$/, /\bstatic\s+void\s+main\s*\(/, 'Has a main method'],
  [/(^|\/)main\.rs$/, /\bfn main\(/, 'Has a main function'],
  [/(^|\/)(__main__|manage|wsgi|asgi)\.py$/, /./, 'A conventional Python entry point'],
  [
    /(^|\/)(main|app|cli|server|run)\.py$/,
    /^if __name__ == ['"]__main__|= (Flask|FastAPI)\(/m,
    'Starts a program',
  ],
  [/(^|\/)(main|app|server|index)\.[cm]?[jt]sx?$/, /\.listen\(/, 'Starts a server'],
  [
    /(^|\/)(main|index)\.[jt]sx?$/,
    /\b(createRoot|createApp|bootstrapApplication|bootstrapModule)\(/,
    'Starts the browser application',
  ],
];

/** Programs first, outermost first. */
export async function findEntryPoints(
  { base, own, manifests }: Pick<ProjectFiles, 'base' | 'own' | 'manifests'>,
  textOf: (path: string) => string | undefined,
): Promise<EntryPoint[]> {
  const paths = new Set(own);
  const declared = await pacedFlatMap(manifests, (manifest) =>
    manifest.entries.flatMap(({ path, role }) => {
      const file = sourceCandidates(path, manifest.folder).find((candidate) => paths.has(candidate));
      const reason = `${role === 'main' ? 'The main module' : 'A command'} in ${manifest.file}`;
      return file ? [{ file, reason, isInnerLibrary: role === 'main' && manifest.folder !== base }] : [];
    }),
  );
  const recognised = await pacedFlatMap(own, (path) =>
    SIGNS.filter(([name, sign]) => name.test(path) && shows(path, textOf(path) ?? '', sign)).map(
      ([, , reason]) => ({ file: path, reason, isInnerLibrary: false }),
    ),
  );
  const byFile = new Map([...recognised, ...declared].map((entry) => [entry.file, entry]));
  const depthOf = ({ file }: EntryPoint): number => file.split('/').length;
  return [...byFile.values()].sort(
    (a, b) => Number(a.isInnerLibrary) - Number(b.isInnerLibrary) || depthOf(a) - depthOf(b),
  );
}

/** Comments and docstrings often show how a program is started. */
function shows(path: string, text: string, sign: RegExp): boolean {
  const language = LANGUAGES.of(path)?.name;
  return sign.test(text) && (!language || sign.test(new CodeText(text, language).text));
}

/** A manifest often names a built file; its source is what a reader wants. */
function sourceCandidates(path: string, folder: string): string[] {
  const stem = path.slice(folder.length).replace(/\.[cm]?[jt]sx?$/, '');
  const built = /^(dist|lib|build|out)\//;
  const stems = [stem, stem.replace(built, 'src/'), stem.replace(built, '')];
  const endings = ['.ts', '.tsx', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'];
  return [path, ...stems.flatMap((name) => endings.map((ending) => posix.join(folder, name + ending)))];
}
