import type { SkippedFile } from '../../report/skip';
import type { OnFileProgress } from '../../workspace/snapshot-types';
import type { ImportGraph } from '../imports/import-graph-types';
import type { Language } from '../language';
import type { FactKind, FileFacts } from './file-facts';

export type IndexedFile<Kind extends FactKind> = Pick<FileFacts, Kind> & {
  path: string;
  language: Language;
  hash: string;
  lines: number;
  /** The parser met syntax that it could not follow. The facts are what could be read. */
  hasErrors: boolean;
};

export interface Indexed<Kind extends FactKind> {
  /** By path, in path order. Only files in a parsed language. */
  files: ReadonlyMap<string, IndexedFile<Kind>>;
  /** Files that passed the parse deadline. */
  unfinished: SkippedFile[];
}

export interface IndexQuery {
  /** Default: every file of the snapshot. */
  paths?: readonly string[];
  onProgress?: OnFileProgress;
}

/** The index as one snapshot sees it. Asking again for the same facts costs nothing. */
export interface SnapshotIndex {
  /** Asking for several kinds at once parses each file once. */
  facts<Kind extends FactKind>(kinds: readonly Kind[], query?: IndexQuery): Promise<Indexed<Kind>>;
  /**
   * The imports of every file, far sooner: a script is parsed only as far as its last import. So here
   * `hasErrors` says that an import may have been missed, and not whether the whole file is valid.
   */
  skimImports(onProgress?: OnFileProgress): Promise<Indexed<'imports'>>;
  /** Where the skimmed imports lead. */
  importGraph(onProgress?: OnFileProgress): Promise<ImportGraph>;
}
