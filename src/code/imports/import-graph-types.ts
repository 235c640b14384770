import type { ImportEdge } from '../../report/details/architecture';
import type { Range } from '../../report/finding';
import type { Indexed } from '../index/index-types';

/** An edge with the range of its statement. Of several statements for one pair, the strongest: static before dynamic, value before type. */
export type ResolvedImport = ImportEdge & Range;

/** The project's files that each of a file's specifiers leads to. */
export type FileLinks = Record<string, string[]>;

export interface ImportGraph {
  indexed: Indexed<'imports'>;
  /** One for each pair of files, sorted. `to` is in the snapshot but need not be parsed: JSON and CSS count. */
  edges: ResolvedImport[];
  /** Imports of packages from outside, the standard library left out. `name` is the package's. */
  external: { file: string; line: number; name: string; typeOnly: boolean }[];
  /** Imports that look local but lead to no file. `specifier` is masked. */
  unresolved: { file: string; line: number; specifier: string }[];
  /** While the file and the project's layout stay the same, a long-lived process gets the same object. */
  linksOf(path: string): FileLinks;
}
