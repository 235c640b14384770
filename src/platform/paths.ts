import { dirname, isAbsolute, join, relative, sep } from 'node:path';

/** Where an analysed folder's repository may have put programs: in it, and where npm looks from it upward. */
export function untrustedPlaces(root: string): string[] {
  const places = [root];
  for (let folder = root; dirname(folder) !== folder; folder = dirname(folder)) {
    places.push(join(dirname(folder), 'node_modules', '.bin'));
  }
  return places;
}

/** The way from a folder, with `/`: empty for the folder itself, and undefined for what lies outside it. */
export function relativeTo(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === '..' || isAbsolute(way) ? undefined : parts.join('/');
}

/** True for the folder itself too. Links are not resolved. */
export function isInside(folder: string, path: string): boolean {
  return relativeTo(folder, path) !== undefined;
}

/** The folders above a relative path, outermost first, each ending in `/`. The root is not among them. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let slash = path.indexOf('/'); slash !== -1; slash = path.indexOf('/', slash + 1)) {
    folders.push(path.slice(0, slash + 1));
  }
  return folders;
}
