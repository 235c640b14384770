import type { PackageNode } from '../inventory-types';
import type { PackageList } from '../package-list';

/** What uv.lock and poetry.lock have in common. */
export interface PythonLock {
  list: PackageList;
  /** The project's own packages. Folders are relative to the lockfile. */
  members: { name?: string; folder: string; uses?: PackageNode[] }[];
}
