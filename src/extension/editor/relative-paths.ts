import { isAbsolute, relative, sep } from 'node:path';
import type { Scope } from '../../report/report';

/** The path from the root with `/`: empty for the root itself, and undefined for anything outside it. */
export function relativeTo(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute);
  const parts = path.split(sep);
  return parts[0] === '..' || isAbsolute(path) ? undefined : parts.join('/');
}

/** True if `path` is `parent`, or lies in it. */
export function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(parent.endsWith('/') ? parent : `${parent}/`);
}

/** Reports write a folder with a closing `/` and the root as nothing, and a scope has neither. */
export function scopeOf(paths: readonly string[]): Scope {
  return { paths: paths.includes('') ? [] : paths.map((path) => path.replace(/\/$/, '')) };
}

export function isInScope(path: string, scope: Scope): boolean {
  return scope.paths.length === 0 || scope.paths.some((parent) => isWithin(path, parent));
}
