import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MASK_CHARACTER } from '../report/masked';
import { findSecrets } from './secrets/find-secrets';
import { blankOut } from './secrets/spans';

/** No shorter run is a credential, and few names have one, so the search is spared for the rest. */
const MAY_HOLD_SECRET = /[A-Za-z\d]{16}|[\w-]{32}/;
const MASK = MASK_CHARACTER.repeat(4);

/** The name under which Pollux knows a file or a folder: a credential in it is masked. */
export function maskedName(name: string): string {
  return /\d/.test(name) && MAY_HOLD_SECRET.test(name) ? blankOut(name, findSecrets(name)) : name;
}

export function maskedPath(path: string): string {
  return path.split('/').map(maskedName).join('/');
}

export function hasMaskedName(path: string): boolean {
  return path.includes(MASK);
}

/** The real names in a folder by their masked ones. Those that would be equal are numbered, in order. */
export function byMaskedName(names: Iterable<string>): Map<string, string> {
  const real = new Map<string, string>();
  for (const name of [...names].sort()) {
    const masked = maskedName(name);
    let free = masked;
    for (let copy = 2; real.has(free); copy++) {
      free = masked.replace(MASK, `${MASK}${copy}`);
    }
    real.set(free, name);
  }
  return real;
}

/** The absolute path of a file that a snapshot or a report names. Blocks. */
export function pathOnDisk(root: string, path: string): string {
  if (!hasMaskedName(path)) {
    return resolve(root, path);
  }
  return path.split('/').reduce((folder, name) => {
    const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
    return join(folder, byMaskedName(names).get(name) ?? name);
  }, root);
}
