import { posix } from 'node:path';
import { coversFile, isWithin } from '../../analyses/scope';
import type { RunResult } from '../../executor/run-types';
import { hashText } from '../../workspace/text';
import type { PathChanges, ReadText } from './finding-tracker';

/** Which files differ from what one report saw. Calls must not overlap. */
export class ChangedFiles {
  private readonly changed = new Set<string>();
  private readonly hashes: Map<string, string>;
  private readonly kinds: Set<string>;

  constructor(
    private readonly result: RunResult,
    private readonly read: ReadText,
  ) {
    this.hashes = new Map(Object.entries(result.fileHashes));
    this.kinds = new Set([...this.hashes.keys()].map(kindOf));
  }

  get paths(): string[] {
    return [...this.changed].sort();
  }

  /** True if the list changed. */
  async apply({ touched, created, renamed }: PathChanges): Promise<boolean> {
    const before = this.paths.join('\n');
    const paths = [...touched, ...renamed.flatMap(({ from, to }) => [from, to])];
    const added = [...created, ...renamed.map(({ to }) => to)].filter((path) => this.wouldBeAnalysed(path));
    for (const path of new Set([...this.knownFilesAt(paths), ...added])) {
      const text = await this.read(path);
      if ((text === undefined ? undefined : hashText(text)) === this.hashes.get(path)) {
        this.changed.delete(path);
      } else {
        this.changed.add(path);
      }
    }
    return this.paths.join('\n') !== before;
  }

  private knownFilesAt(paths: readonly string[]): string[] {
    const wanted = new Set(paths);
    if (paths.every((path) => this.hashes.has(path))) {
      return [...wanted];
    }
    return [...this.hashes.keys(), ...this.changed].filter((file) => {
      let path = file;
      while (path !== '.' && !wanted.has(path)) {
        path = posix.dirname(path);
      }
      return path !== '.';
    });
  }

  /** Without walking the ignore rules again: a new file counts if one like it was analysed beside it. */
  private wouldBeAnalysed(path: string): boolean {
    const { scope, skippedFiles } = this.result.report;
    return (
      this.kinds.has(kindOf(path)) &&
      coversFile(scope, path) &&
      !skippedFiles.some(({ file }) => isWithin(path, file))
    );
  }
}

export function kindOf(path: string): string {
  return `${posix.dirname(path)}/*${posix.extname(path)}`;
}
