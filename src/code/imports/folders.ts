import { posix } from 'node:path';

/** Here a folder's path has no trailing `/`, and the root's is `.`. */
export const ROOT = '.';

/** Nearly every import has this form, which needs no slow normalising. */
const PLAIN_WAY = /^(?:\.\/)?((?:\.\.\/)*)([\w@][^/\\]*(?:\/[\w@][^/\\]*)*)$/;

/** Follows a path as someone wrote it, perhaps with backslashes or a trailing `/`. */
export function follow(folder: string, way: string): string {
  const [, ups, rest] = PLAIN_WAY.exec(way) ?? [];
  if (ups !== undefined && rest !== undefined) {
    const above = ups === '' ? folder : foldersUp(folder)[ups.length / '../'.length];
    if (above !== undefined && !folder.startsWith('..')) {
      return childOf(above, rest);
    }
  }
  const path = posix.join(folder, way.replaceAll('\\', '/'));
  return path.endsWith('/') ? path.slice(0, -1) : path;
}

/** Faster than `follow`, for a path that is known to be plain. */
export function childOf(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`;
}

/** The folder itself, then each one above it. */
export function foldersUp(folder: string): string[] {
  const folders = [folder];
  for (let end = folder.lastIndexOf('/'); end > 0; end = folder.lastIndexOf('/', end - 1)) {
    folders.push(folder.slice(0, end));
  }
  if (folder !== ROOT) {
    folders.push(ROOT);
  }
  return folders;
}

/** The part of `path` below `folder`: empty for the folder itself, undefined outside it. */
export function below(folder: string, path: string): string | undefined {
  if (path === folder) {
    return '';
  }
  if (folder === ROOT) {
    return path;
  }
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** Sorts by how many leading folders each item shares with `path`, most first. */
export function nearestFirst<T>(
  path: string,
  items: readonly T[],
  pathOf: (item: T) => string,
): readonly T[] {
  if (items.length < 2) {
    return items;
  }
  const names = path.split('/');
  function sharedFolders(item: T): number {
    const others = pathOf(item).split('/');
    const firstDifference = others.findIndex((name, index) => name !== names[index]);
    return firstDifference < 0 ? others.length : firstDifference;
  }
  return items.toSorted((a, b) => sharedFolders(b) - sharedFolders(a));
}
