import { isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../../base/errors';
import { isInside } from '../../platform/paths';
import type { Scope } from '../../report/report';

/**
 * The disk is not asked: a scope only selects among the snapshot's files. `roots` are the names of the
 * root, the real one first, since an agent may know it through a link.
 */
export function scopeFor(written: string | undefined, roots: readonly string[]): Scope {
  const path = (written ?? '').replaceAll('\\', '/');
  const root = (isAbsolute(path) ? roots : roots.slice(0, 1)).find((name) =>
    isInside(name, resolve(name, path)),
  );
  if (root === undefined) {
    throw new InputError(`${path} is outside the project. Give a path relative to its root, ${roots[0]}.`);
  }
  const inside = relative(root, resolve(root, path)).split(sep).join('/');
  return { paths: inside === '' ? [] : [inside] };
}

/** Ignored and missing paths get one answer, so that an agent cannot learn which is which. */
export function noSuchPath({ paths }: Scope, root: string): InputError {
  return new InputError(
    `${paths.join(', ')} is not among the files that Pollux reads: it does not exist, or is ignored. ` +
      `Paths are relative to ${root}. Use search_code or get_overview to find one.`,
  );
}
