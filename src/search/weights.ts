// How likely a place is to be the one that does a thing, whatever its words.
import { isCallable } from '../code/index/file-facts';
import { type FileKind, languageOf } from '../workspace/languages';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Passage } from './passages';

const NOT_OWN_WEIGHT = 0.35;
const KIND_WEIGHTS: Record<FileKind, number> = { code: 1, config: 0.4, other: 0.3, prose: 0.3, data: 0.15 };
/** The first that fits counts. */
const PATH_WEIGHTS: [path: RegExp, weight: number][] = [
  [/(^|\/)(lang|locales?|i18n|translations?|migrations?|migrate|seeds?|seeders)\/|\.d\.ts$/i, 0.4],
  [/\.(html?|s?css|less|sql|proto)$|\.blade\.php$/, 0.6],
  [/^(scripts?|tools|dev|bench(marks?)?)\//, 0.7],
  // A screen repeats the words of all that it leads to.
  [/\.([jt]sx|vue|svelte|razor|cshtml|erb|twig|xaml\.cs)$/, 0.7],
];
const DECLARATION_WEIGHT = 0.6;
const LOOSE_LINES_WEIGHT = 0.85;

/** Tests, documentation and data mention what the code does, and would crowd it out. */
export function weightOfFile(path: string, roles: FileRoles): number {
  const { kind } = languageOf(path);
  const byPath = PATH_WEIGHTS.find(([pattern]) => pattern.test(path))?.[1] ?? 1;
  return KIND_WEIGHTS[kind] * byPath * (roles.isOwn(path) || kind === 'prose' ? 1 : NOT_OWN_WEIGHT);
}

/** A type, or a method without a body, only names a thing. */
export function weightOfPassage({ symbol, lines }: Passage, textOf: (line: number) => string): number {
  if (!symbol) {
    return LOOSE_LINES_WEIGHT;
  }
  const isSignature =
    isCallable(symbol) && symbol.line === symbol.endLine && !/[{=:]/.test(textOf(lines.at(-1) ?? 0));
  return isSignature || symbol.kind === 'interface' || symbol.kind === 'type' ? DECLARATION_WEIGHT : 1;
}
