import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { describePart, type Part, type PartKind } from '../../report/details/parts';
import { totalLines } from '../sizes';

/** More programs than this are counted instead of named. */
const MAX_NAMED = 3;
const MAX_FRAMEWORKS = 3;
const LIST = new Intl.ListFormat('en-GB');

/** What a project is, in a line that starts with its language. `parts` has the main one first. */
export function headlineOf(parts: readonly Part[]): string | undefined {
  const [main, ...others] = parts;
  if (!main) {
    return undefined;
  }
  const programs = others.filter(({ kind }) => kind !== 'library');
  const libraries = others.filter(({ kind }) => kind === 'library');
  if (programs.length >= MAX_NAMED || (main.kind === 'library' && libraries.length >= MAX_NAMED)) {
    return ofMany(parts);
  }
  const named = programs.map((part) =>
    withArticle(describePart({ ...part, language: part.language === main.language ? '' : part.language })),
  );
  const rest = [...named, ...counted(libraries)];
  return `${describePart(main)}${rest.length > 0 ? `, with ${LIST.format(rest)}` : ''}`;
}

function ofMany(parts: readonly Part[]): string {
  const heaviest = <Key>(groups: Map<Key, Part[]>): Key[] =>
    [...groups].sort(([, a], [, b]) => totalLines(b) - totalLines(a)).map(([key]) => key);
  const [language] = heaviest(groupBy(parts, (part) => part.language));
  const programs = parts.filter(({ kind }) => kind !== 'library');
  const frameworks = [...new Set(programs.flatMap((part) => part.frameworks))].slice(0, MAX_FRAMEWORKS);
  const kinds = counted([...programs, ...parts.filter(({ kind }) => kind === 'library')]);
  const using = frameworks.length > 0 ? ` using ${LIST.format(frameworks)}` : '';
  return `${language} monorepo${using}: ${LIST.format(kinds)}`;
}

function counted(parts: readonly Part[]): string[] {
  const many = (kind: PartKind): string => (kind === 'library' ? 'libraries' : `${kind}s`);
  return [...groupBy(parts, ({ kind }) => kind)].map(([kind, { length }]) =>
    length === 1 ? withArticle(kind) : plural(length, kind, many(kind)),
  );
}

function withArticle(noun: string): string {
  return `${/^[aeio]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}
