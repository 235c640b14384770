import { posix } from 'node:path';
import { folderOf } from './project-files';

/** The folder itself, then each one above it, up to the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...foldersUpFrom(folderOf(folder.slice(0, -1)))];
}

/** Where a manifest's relative path leads, in the form of `folderOf`. */
export function folderAt(base: string, way: string): string {
  const folder = posix.join(base, way.replaceAll('\\', '/'), './');
  return folder === './' ? '' : folder;
}
