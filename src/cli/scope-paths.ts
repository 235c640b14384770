import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { InputError } from '../base/errors';
import { isInside } from '../platform/paths';
import type { Scope } from '../report/report';

/** A path is looked for from the current folder, as a shell completes it, and then from the root. */
export function scopeOf(written: readonly string[], root: string): Scope {
  const paths = written.map((path) => {
    const existing = [resolve(path), resolve(root, path)]
      .filter(existsSync)
      .map((found) => realpathSync.native(found));
    const inside = existing.find((found) => isInside(root, found));
    if (inside === undefined) {
      throw new InputError(
        existing.length > 0
          ? `${path} is outside the analysed folder ${root}. Choose another folder with --root.`
          : `${path} does not exist. Paths are looked for from the current folder, then from --root.`,
      );
    }
    return relative(root, inside).split(sep).join('/');
  });
  return { paths: paths.includes('') ? [] : [...new Set(paths)] };
}
