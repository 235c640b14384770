import type { Location } from '../report/finding';
import { lastLineOf } from '../report/finding';
import type { Scope } from '../report/report';

/** True if `path` is `folder` itself or lies under it. The empty folder is the root, and one may end in `/`. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export function coversFile(scope: Scope, path: string): boolean {
  return scope.paths.length === 0 || scope.paths.some((folder) => isWithin(path, folder));
}

export function coversLocation(scope: Scope, location: Location): boolean {
  const { selection } = scope;
  if (!coversFile(scope, location.file)) {
    return false;
  }
  if (!selection) {
    return true;
  }
  return location.line <= lastLineOf(selection) && location.endLine >= selection.line;
}

/** True for a run on one file or a selection. */
export function isSingleFile(scope: Scope, files: readonly string[]): boolean {
  return scope.paths.length === 1 && files.includes(scope.paths[0] ?? '');
}

/** With a closing `/`. Empty unless the scope is one folder. */
export function folderInScope({ paths }: Scope): string {
  return paths.length === 1 ? `${paths[0]}/` : '';
}

/** Reports write a folder with a closing `/` and the root as nothing, and a scope has neither. */
export function scopeOfPaths(paths: readonly string[]): Scope {
  return { paths: paths.includes('') ? [] : paths.map((path) => path.replace(/\/$/, '')) };
}
