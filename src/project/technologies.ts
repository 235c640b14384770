import { groupBy } from '../base/collections';
import type { Manifest } from '../packages/manifests';
import { endMatches } from './places';
import { BY_DEPENDENCY, BY_FILE, type Role } from './technology-table';

export interface Technology {
  name: string;
  role: Role;
  /** The manifests or other files that show it. */
  files: string[];
}

/** A file, and the packages that it declares or imports. */
export type Naming = Pick<Manifest, 'file' | 'dependencies'>;
type TextOf = (path: string) => string | undefined;

const COMPOSE_FILE = /(^|\/)(docker-)?compose[^/]*\.ya?ml$/;
const IMAGE = /^[ \t]+image:[ \t]*["']?(?:[\w.-]+\/)*([\w.-]+)/gm;

const ROWS = Object.entries(BY_DEPENDENCY).flatMap(([role, technologies]) =>
  Object.entries<string>(technologies).map(([name, names]) => ({ name, role: role as Role, names })),
);
const NAMES = ROWS.flatMap((row) => row.names.split(' ').map((name) => ({ name, row })));
const EXACT = groupBy(NAMES, ({ name }) => name);
const PREFIXES = NAMES.filter(({ name }) => name.endsWith('*')).map(({ name, row }) => ({
  start: name.slice(0, -1),
  row,
}));

/** In the table's order. */
export function technologiesNamedIn(namings: readonly Naming[]): Technology[] {
  const uses = namings.flatMap(({ file, dependencies }) => dependencies.map((name) => ({ file, name })));
  const shown = [...groupBy(uses, ({ name }) => name.toLowerCase())].flatMap(([name, users]) =>
    [...(EXACT.get(name) ?? []), ...PREFIXES.filter(({ start }) => name.startsWith(start))].map(
      ({ row }) => ({ row, users }),
    ),
  );
  const byRow = groupBy(shown, ({ row }) => row);
  return ROWS.flatMap((row) => {
    const files = byRow.get(row)?.flatMap(({ users }) => users.map(({ file }) => file));
    return files ? [{ name: row.name, role: row.role, files: [...new Set(files)] }] : [];
  });
}

/** Those that files in `folder` show by being there. */
export function technologiesShownBy(paths: readonly string[], folder: string, textOf: TextOf): Technology[] {
  const inside = paths.map((path) => path.slice(folder.length));
  return BY_FILE.flatMap(([name, role, pattern, sign]) => {
    const files = inside
      .filter((path) => pattern.test(path) && (!sign || sign.test(textOf(folder + path) ?? '')))
      .map((path) => folder + path);
    return files.length > 0 ? [{ name, role, files }] : [];
  });
}

/** Whether `technologiesShownBy` may ask for the file's text. */
export function mayShowTechnology(path: string): boolean {
  return BY_FILE.some(([, , pattern, sign]) => sign && endMatches(pattern, path));
}

/** The containers that Compose files start beside the application. */
export function imagesIn(paths: readonly string[], textOf: TextOf): Naming[] {
  return paths
    .filter((path) => COMPOSE_FILE.test(path))
    .map((file) => ({
      file,
      dependencies: [...(textOf(file) ?? '').matchAll(IMAGE)].map(([, image]) => `image:${image}`),
    }));
}

/** Each name once, with all its files. */
export function mergeTechnologies(technologies: readonly Technology[]): Technology[] {
  return [...groupBy(technologies, ({ name }) => name).values()].map((same) => ({
    ...same[0],
    files: [...new Set(same.flatMap(({ files }) => files))],
  }));
}
