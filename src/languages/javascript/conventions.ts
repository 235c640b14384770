import { posix } from 'node:path';
import type { CodeText } from '../../code/conventions/code-text';
import { type Conventions, type VariableUse, variablesMatching } from '../../code/conventions/conventions';
import { testing } from './test-tools';

const VARIABLE =
  /\b(?:process|import\.meta|Bun|Deno)\.env(?:\??\.get\(|(?:\?\.)?\[|\??(?=\.))\s*(\.\w+\b(?!\()|['"`]\w+['"`]|\w+(?=\s*[\])]))/g;
const DESTRUCTURED = /\{([^{}]*)\}\s*(?::\s*[\w.]+\s*)?=\s*(?:process|import\.meta)\.env\b(?![.[])/g;

export const conventions: Conventions = {
  entryPoints: [
    { path: /(^|\/)(main|app|server|index)\.[cm]?[jt]sx?$/, sign: /\.listen\(/, reason: 'Starts a server' },
    {
      path: /(^|\/)(main|index)\.[jt]sx?$/,
      sign: /\b(createRoot|createApp|bootstrapApplication|bootstrapModule)\(/,
      reason: 'Starts the browser application',
    },
    {
      path: /(^|\/)(middleware|proxy)\.[jt]s$/,
      sign: /\bexport (?:default |async |const |function )+(?:middleware|proxy)\b/,
      reason: 'Runs before each request',
    },
  ],
  sourcesOf,
  environment: {
    sign: /\.env\b/,
    read: (code) => [...variablesMatching(code, VARIABLE), ...destructured(code)],
  },
  testing,
};

function destructured(code: CodeText): VariableUse[] {
  return [...code.bare.matchAll(DESTRUCTURED)].flatMap(({ index }) =>
    code
      .itemsOf({ text: '{', start: index })
      .map(({ text, start }) => ({ name: text.split(/[\s:=]/)[0] ?? '', offset: start })),
  );
}

function sourcesOf(path: string, folder: string): string[] {
  const stem = path.slice(folder.length).replace(/\.[cm]?[jt]sx?$/, '');
  const built = /^(dist|lib|build|out)\//;
  const stems = [stem, stem.replace(built, 'src/'), stem.replace(built, '')];
  const endings = ['.ts', '.tsx', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'];
  return stems.flatMap((name) => endings.map((ending) => posix.join(folder, name + ending)));
}
