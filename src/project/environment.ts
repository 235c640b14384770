import { LineMap } from '../base/line-map';
import { pacedFlatMap } from '../platform/paced';
import type { OverviewDetails } from '../report/details/overview';
import { compareText } from '../report/finding';
import type { CodeFile } from './parsed-code';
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
/** The names of the environment variables that code reads or a `.env` file lists. Never their values. */
export async function findEnvironment(
  { own, masker, signal }: ProjectFiles,
  code: readonly CodeFile[],
): Promise<OverviewDetails['environment']> {
  const uses = [
    ...(await pacedFlatMap(own, (file) => usesInSettings(file, masker.file(file) ?? ''), signal)),
    ...(await pacedFlatMap(code, usesInCode, signal)),
  ].sort((a, b) => compareText(a.file, b.file));
  const byName = new Map<string, Map<string, { file: string; line: number }>>();
  for (const { name, file, line } of uses) {
    byName.set(name, (byName.get(name) ?? new Map()).set(`${file}:${line}`, { file, line }));
  }
  return [...byName]
    .map(([name, places]) => ({ name, uses: [...places.values()] }))
    .sort((a, b) => compareText(a.name, b.name));
}

function usesInCode(file: CodeFile): Use[] {
  const reader = file.conventions.environment;
  if (!reader?.sign.test(file.text())) {
    return [];
  }
  const code = file.code();
  return reader
    .read(code)
    .filter(({ name }) => NAME.test(name))
    .map(({ name, offset }) => ({ name, file: file.path, line: code.lineAt(offset) }));
}

function usesInSettings(file: string, source: string): Use[] {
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
