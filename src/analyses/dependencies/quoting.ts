import { posix } from 'node:path';
import { pacedFilter } from '../../platform/paced';
import { isDistinctive } from '../../workspace/secrets/values';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';
import { isPackageFile } from './projects';

/** Up to here, searching every file for secrets costs too little to be worth saving. */
const FEW_FILES = 150;
const CREDENTIAL_MARK = /[?=&]|\/\/[^/]*@/;
/** Such as `ssh2-sftp-client`, whose digit would make it look like a password. */
const JOINED_WORDS = /^@?[a-z]+\d{0,3}(?:[.-][a-z]+\d{0,3})+$/i;

/**
 * Masks what a report on packages or imports shows: package files, the `quoted` ones, and what is `imported`.
 * Files such as `.npmrc` and `.env` are searched too, since a registry's password tends to be kept there. If an
 * import could hold a secret, every file is, since any of them might reveal it as one.
 */
export async function maskerQuoting(
  snapshot: Snapshot,
  quoted: readonly string[] = [],
  imported: readonly string[] = [],
): Promise<Masker> {
  if (
    snapshot.paths.length <= FEW_FILES ||
    (await pacedFilter(new Set(imported), mayHoldSecret)).length > 0
  ) {
    return snapshot.masker();
  }
  const isSearched = (path: string): boolean => isPackageFile(path) || posix.basename(path).startsWith('.');
  return snapshot.maskerFor([...(await pacedFilter(snapshot.paths, isSearched)), ...quoted]);
}

function mayHoldSecret(specifier: string): boolean {
  return (
    CREDENTIAL_MARK.test(specifier) ||
    specifier.split('/').some((name) => isDistinctive(name, false) && !JOINED_WORDS.test(name))
  );
}
