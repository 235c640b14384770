import type { SourceFile } from './snapshot-types';

/**
 * Lets snapshots share the text of a file that has not changed. Otherwise every run would leave a copy of the
 * whole project on the heap, which V8 collects only after several more. It keeps nothing alive by itself.
 */
export class SharedTexts {
  private readonly byPath = new Map<string, { file: WeakRef<SourceFile>; stamp: string | undefined }>();

  /** An equal file from earlier, or else this one. */
  share(file: SourceFile, stamp: string | undefined): SourceFile {
    const earlier = this.byPath.get(file.path)?.file.deref();
    const shared = earlier?.text === file.text ? earlier : file;
    this.byPath.set(file.path, { file: new WeakRef(shared), stamp });
    return shared;
  }

  /** The file, if it is still in memory and was read under the stamp that it has now. */
  unchanged(
    path: string,
    stampNow: () => string | undefined,
  ): { file: SourceFile; stamp: string } | undefined {
    const { file: held, stamp } = this.byPath.get(path) ?? {};
    const file = held?.deref();
    return file && stamp !== undefined && stamp === stampNow() ? { file, stamp } : undefined;
  }
}
