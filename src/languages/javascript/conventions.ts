import { posix } from 'node:path';
import type { CodeText } from '../../code/conventions/code-text';
import {
  type Conventions,
  type ImpliedEntry,
  type VariableUse,
  variablesMatching,
} from '../../code/conventions/conventions';
import { refineImports } from './erased-imports';
import { testing } from './test-tools';

const VARIABLE =
  /\b(?:process|import\.meta|Bun|Deno)\.env(?:\??\.get\(|(?:\?\.)?\[|\??(?=\.))\s*(\.\w+\b(?!\()|['"`]\w+['"`]|\w+(?=\s*[\])]))/g;
const DESTRUCTURED = /\{([^{}]*)\}\s*(?::\s*[\w.]+\s*)?=\s*(?:process|import\.meta)\.env\b(?![.[])/g;

export const conventions: Conventions = {
  entryPoints: [
    {
      path: /(^|\/)((main|app|server?|index)\.[cm]?[jt]sx?|bin\/www)$/,
      sign: /\.listen\(|\b(?:Deno|Bun)\.serve\(|^serve\(/m,
      reason: 'Starts a server',
    },
    {
      path: /(^|\/)(main|index)\.[jt]sx?$/,
      sign: /\b(createRoot|ReactDOM\.render|bootstrapApplication|bootstrapModule)\(|\.\$?mount\(\s*['"]#/,
      reason: 'Starts the browser application',
    },
    {
      path: /(^|\/)(middleware|proxy)\.[jt]s$/,
      sign: /\bexport (?:default |async |const |function )+(?:middleware|proxy)\b/,
      reason: 'Runs before each request',
    },
  ],
  sourcesOf,
  entriesOf,
  environment: {
    sign: /\.env\b/,
    read: (code) => [...variablesMatching(code, VARIABLE), ...destructured(code)],
  },
  testing,
  refineImports,
};

function destructured(code: CodeText): VariableUse[] {
  return [...code.bare.matchAll(DESTRUCTURED)].flatMap(({ index }) =>
    code
      .itemsOf({ text: '{', start: index })
      .map(({ text, start }) => ({ name: text.split(/[\s:=]/)[0] ?? '', offset: start })),
  );
}

/** Without `main`, a package's users get its `exports`, or else its `index.js`. */
function entriesOf({ fileName, text }: { fileName: string; text: string }): ImpliedEntry[] {
  if (fileName !== 'package.json' || /"main"\s*:/.test(text)) {
    return [];
  }
  const exported = /"exports"\s*:[^\]}]{0,300}?"\.\/([\w./-]+\.[cm]?[jt]sx?)"/.exec(text)?.[1];
  return [{ paths: sourcesOf(exported?.replace(/\.d(?=\.)/, '') ?? 'index.js', ''), role: 'main' }];
}

function sourcesOf(path: string, folder: string): string[] {
  const stem = path.slice(folder.length).replace(/\.[cm]?[jt]sx?$/, '');
  const built = /^(dist|lib|build|out)\//;
  const stems = [stem, stem.replace(built, 'src/'), stem.replace(built, '')];
  const inFolder = ['index', 'main', posix.basename(stem)].flatMap((name) => [`/${name}.ts`, `/${name}.js`]);
  const endings = ['.ts', '.tsx', '.js', '.mjs', '.cjs', ...inFolder];
  return stems.flatMap((name) => endings.map((ending) => posix.join(folder, name + ending)));
}
