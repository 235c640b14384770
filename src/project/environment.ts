import { LineMap } from '../base/line-map';
import { CodeText } from '../code/syntax/code-text';
import { LANGUAGES } from '../languages/registry';
import { pacedFlatMap } from '../platform/paced';
import type { OverviewDetails } from '../report/details/overview';
import { compareText } from '../report/finding';
import type { ProjectFiles } from './project-files';

interface Use {
  name: string;
  file: string;
  line: number;
}

const NAME = /^[A-Za-z_]\w*$/;
const ENV_FILE = /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env)$/;
const ENV_LINE = /^[ \t]*(?:export[ \t]+|#[ \t]*(?=[A-Z][A-Z\d_]+=))?([A-Za-z_]\w*)[ \t]*=/gm;
const SPRING_FILE = /(^|\/)(application|bootstrap)[\w-]*\.(properties|ya?ml)$/;
const SPRING_NAME = /\$\{([A-Z][A-Z\d_]+)[:}]/g;
const DESTRUCTURED = /\{([^{}]*)\}\s*(?::\s*[\w.]+\s*)?=\s*(?:process|import\.meta)\.env\b(?![.[])/g;

/** The first group of `uses` is a name, a quoted name or a constant that holds one. */
const READERS: Record<string, { sign: RegExp; uses: RegExp }> = {
  javascript: {
    sign: /\.env\b/,
    uses: /\b(?:process|import\.meta|Bun|Deno)\.env(?:\??\.get\(|(?:\?\.)?\[|\??(?=\.))\s*(\.\w+\b(?!\()|['"`]\w+['"`]|\w+(?=\s*[\])]))/g,
  },
  python: {
    sign: /environ|getenv/,
    uses: /\b(?:getenv\(|environ(?:\[|\.(?:get|pop|setdefault)\())\s*(['"]\w+['"]|\w+(?=\s*[\]),]))/g,
  },
  java: { sign: /getenv/, uses: /\bgetenv\((?:\)\s*\.get(?:OrDefault)?\()?\s*("\w+"|\w+(?=\s*[),]))/g },
  go: {
    sign: /Getenv|LookupEnv|env:"/,
    uses: /(?:\bos\.(?:Getenv|LookupEnv)\(\s*|\benv:)("\w+|\w+(?=\s*\)))/g,
  },
};

/** The names of the environment variables that code reads or a `.env` file lists. Never their values. */
export async function findEnvironment({
  own,
  masker,
  signal,
}: ProjectFiles): Promise<OverviewDetails['environment']> {
  const uses = await pacedFlatMap(own, (file) => usesIn(file, masker.file(file) ?? ''), signal);
  const byName = new Map<string, Map<string, { file: string; line: number }>>();
  for (const { name, file, line } of uses) {
    byName.set(name, (byName.get(name) ?? new Map()).set(`${file}:${line}`, { file, line }));
  }
  return [...byName]
    .map(([name, places]) => ({ name, uses: [...places.values()] }))
    .sort((a, b) => compareText(a.name, b.name));
}

function usesIn(file: string, source: string): Use[] {
  const language = LANGUAGES.of(file)?.name;
  if (language) {
    return READERS[language]?.sign.test(source) ? usesInCode(file, source, language) : [];
  }
  if (ENV_FILE.test(file)) {
    return listedIn(file, source, ENV_LINE);
  }
  return SPRING_FILE.test(file) ? listedIn(file, source.replace(/^[ \t]*#.*/gm, ''), SPRING_NAME) : [];
}

function listedIn(file: string, text: string, pattern: RegExp): Use[] {
  const lines = new LineMap(text);
  return [...text.matchAll(pattern)].map(({ 1: name = '', index }) => ({
    name,
    file,
    line: lines.lineAt(index),
  }));
}

function usesInCode(file: string, source: string, language: string): Use[] {
  const code = new CodeText(source, language);
  const read = [...code.text.matchAll(READERS[language]?.uses ?? /$^/g)].flatMap(
    ({ 0: whole, 1: text = '', index }) => {
      const isConstant = /^\w/.test(text);
      const name = isConstant
        ? code.stringOf({ text, start: index + whole.length - text.length })
        : text.replace(/\W/g, '');
      // WSGI's `environ` holds a request.
      const isRequest = whole.startsWith('environ') && !isOsEnviron(code.text, index);
      return name === undefined || isRequest ? [] : [{ name, offset: index }];
    },
  );
  const destructured = [...code.bare.matchAll(DESTRUCTURED)].flatMap(({ index }) =>
    code
      .itemsOf({ text: '{', start: index })
      .map(({ text, start }) => ({ name: text.split(/[\s:=]/)[0] ?? '', offset: start })),
  );
  return [...read, ...destructured]
    .filter(({ name }) => NAME.test(name))
    .map(({ name, offset }) => ({ name, file, line: code.lineAt(offset) }));
}

function isOsEnviron(text: string, offset: number): boolean {
  return (
    text.endsWith('os.', offset) ||
    (!text.endsWith('.', offset) && /^from os import .*\benviron\b/m.test(text))
  );
}
