import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { maskedPath } from '../../../workspace/masked-names';
import type { Masker, Snapshot } from '../../../workspace/snapshot-types';
import { PathResolver } from '../../resolve-path';

/** The files that a result may lie in: those that were read, and those that were skipped. */
export class ProjectFiles {
  private readonly resolver: PathResolver;
  private readonly root: string;
  /** What lies in these is listed nowhere. */
  private readonly skippedFolders: string[];

  constructor(snapshot: Snapshot, masker: Masker) {
    const skipped = snapshot.skipped().map(({ file }) => file);
    this.root = snapshot.root;
    this.skippedFolders = skipped.filter((path) => path.endsWith('/'));
    this.resolver = new PathResolver(this.root, [
      ...skipped.filter((path) => !path.endsWith('/')),
      ...masker.paths,
    ]);
  }

  file(written: string): string | undefined {
    return this.resolver.file(written) ?? this.inSkippedFolder(posix.normalize(written));
  }

  private inSkippedFolder(path: string): string | undefined {
    const isThere =
      this.skippedFolders.some((folder) => path.startsWith(folder)) &&
      !path.includes('\\') &&
      existsSync(join(this.root, path));
    return isThere ? maskedPath(path) : undefined;
  }
}
