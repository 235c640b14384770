import type { ImportEdge } from '../../report/details/architecture';
import type { Range } from '../../report/finding';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { ImportStatement } from '../index/file-facts';
import type { IndexedFile } from '../index/index-types';
import type { FileTree } from './file-tree';

/** Where an import leads. `ignored` is the standard library, or a file that the snapshot left out. */
export type Target =
  | { kind: 'file'; path: string }
  | { kind: 'external'; name: string }
  | { kind: 'unresolved' }
  | { kind: 'ignored' };

export const IGNORED: Target = { kind: 'ignored' };
export const UNRESOLVED: Target = { kind: 'unresolved' };

export function filesAmong(targets: readonly Target[]): string[] {
  return targets.flatMap((target) => (target.kind === 'file' ? target.path : []));
}

export type Importer = IndexedFile<'imports'>;

export interface Resolver {
  /** One statement can lead to several files, as a Go package does. */
  resolve(statement: ImportStatement, importer: Importer): readonly Target[];
  /** The files in which the statement's own module is declared. Default: all that `resolve` gives. */
  moduleFiles?(statement: ImportStatement, importer: Importer): string[];
  /** Where it is not what the statement's own kind suggests. */
  edgeKind?(statement: ImportStatement): ImportEdge['kind'] | undefined;
  /** Files that the language lets a file use without an import. */
  implicitUses?(importer: Importer): (Range & { path: string })[];
}

export interface ResolverInput {
  /** Read through this, and only while the resolver is made. A change to a file that was read resolves all again. */
  snapshot: Pick<Snapshot, 'paths' | 'read' | 'readMany'>;
  tree: FileTree;
  /** The parsed files of the resolver's language, each with only its package, its types and its `reference`s. */
  files: readonly Importer[];
  signal: AbortSignal;
}

export type CreateResolver = (input: ResolverInput) => Promise<Resolver>;
