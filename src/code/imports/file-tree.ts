import { posix } from 'node:path';
import { remember } from '../../base/collections';
import { pacedEach } from '../../platform/paced';
import type { Snapshot } from '../../workspace/snapshot-types';
import { foldersUp } from './folders';

/** A snapshot's paths, arranged for the questions that resolvers ask. It never touches the disk. */
export class FileTree {
  private readonly files = new Set<string>();
  private readonly byName = new Map<string, string[]>();
  private readonly folders = new Set<string>();
  private readonly skipped = new Set<string>();

  static async of(snapshot: Snapshot, signal: AbortSignal): Promise<FileTree> {
    const tree = new FileTree();
    await pacedEach(snapshot.paths, (path) => tree.add(path), signal);
    await pacedEach(snapshot.skipped(), ({ file }) => tree.skipped.add(file.replace(/\/$/, '')), signal);
    return tree;
  }

  has(path: string): boolean {
    return this.files.has(path);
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
    this.files.add(path);
    remember(this.byName, posix.basename(path), () => []).push(path);
    for (let folder = posix.dirname(path); !this.folders.has(folder); folder = posix.dirname(folder)) {
      this.folders.add(folder);
    }
  }
}
