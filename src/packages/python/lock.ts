import type { PackageNode } from '../inventory-types';
import type { PackageList } from '../package-list';

/** What Python's lockfiles have in common. */
export interface PythonLock {
  list: PackageList;
  /** Set if it does not say which package brings in which. */
  lacksGraph?: boolean;
  /** The registry's packages for which it does not say from which index they came. */
  ofUnknownIndex?: readonly PackageNode[];
  /** The project's own packages. Folders are relative to the lockfile. */
  members: { name?: string; folder: string; uses?: PackageNode[] }[];
}
