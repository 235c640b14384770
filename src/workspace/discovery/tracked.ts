import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { remember } from '../../base/collections';
import { foldersAbove } from '../../platform/paths';
import type { SkippedFile } from '../../report/skip';
import { hasMaskedName } from '../masked-names';

/** Whether git tracks something that was skipped as ignored, or is not checked out. If not, a second walk is spared. */
export function addsToListing(listing: string, skipped: readonly SkippedFile[]): boolean {
  const ignored = skipped.filter(({ reason }) => reason === 'ignored');
  const tracked = ignored.length > 0 ? new TrackedFiles(listing) : undefined;
  return /(?:^|\0)S /.test(listing) || ignored.some(({ file }) => hasMaskedName(file) || tracked?.has(file));
}

/** What git tracks under a root. */
export class TrackedFiles {
  /** Files, and their folders with a trailing `/`. */
  private readonly paths = new Set<string>();
  private readonly sparse: string[] = [];

  /** `listing` is the output of `git ls-files -t -z`. */
  constructor(listing = '') {
    for (const entry of listing.split('\0').filter(Boolean)) {
      const path = entry.slice(2).normalize();
      for (const part of [...foldersAbove(path), path]) {
        this.paths.add(part);
      }
      if (entry.startsWith('S ')) {
        this.sparse.push(path);
      }
    }
  }

  has(path: string): boolean {
    return this.paths.has(path.normalize());
  }

  /** What a sparse checkout left out. A folder that is missing whole is listed once. Blocks. */
  notCheckedOut(root: string): string[] {
    const exists = new Map<string, boolean>();
    const isMissing = (path: string): boolean => !remember(exists, path, () => existsSync(join(root, path)));
    return [...new Set(this.sparse.flatMap((path) => [...foldersAbove(path), path].find(isMissing) ?? []))];
  }
}
