import { posix } from 'node:path';
import { remember } from '../../base/collections';
import { pacedEach } from '../../platform/paced';
import { foldersUp, ROOT } from './folders';

/** A snapshot's paths, arranged for the questions that resolvers ask. It never touches the disk. */
export class FileTree {
  private readonly files = new Map<string, number>();
  private readonly byName = new Map<string, string[]>();
  private readonly folders = new Set<string>();
  private readonly skipped = new Set<string>();

  static async of(
    paths: readonly string[],
    skipped: readonly string[],
    signal: AbortSignal,
  ): Promise<FileTree> {
    const tree = new FileTree();
    await pacedEach(paths, (path) => tree.add(path), signal);
    await pacedEach(skipped, (file) => tree.skipped.add(file.replace(/\/$/, '')), signal);
    return tree;
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  /** Among the paths, or -1. */
  placeOf(path: string): number {
    return this.files.get(path) ?? -1;
  }

  hasFolder(path: string): boolean {
    return this.folders.has(path);
  }

  /** Every file with one of these base names. */
  named(...names: string[]): string[] {
    return names.flatMap((name) => this.byName.get(name) ?? []);
  }

  /** True if it, or a folder above it, is there but was left out. */
  isSkipped(path: string): boolean {
    return foldersUp(path).some((part) => this.skipped.has(part));
  }

  skippedPaths(): string[] {
    return [...this.skipped];
  }

  private add(path: string): void {
    const slash = path.lastIndexOf('/');
    this.files.set(path, this.files.size);
    remember(this.byName, path.slice(slash + 1), () => []).push(path);
    for (
      let folder = slash < 0 ? ROOT : path.slice(0, slash);
      !this.folders.has(folder);
      folder = posix.dirname(folder)
    ) {
      this.folders.add(folder);
    }
  }
}
