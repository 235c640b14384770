import { findAssignments } from './assignments';
import { findCredentialsInUse } from './credentials-in-use';
import { contextOf, type FileContext } from './file-context';
import { findPrivateKeys } from './private-keys';
import { findProviderTokens } from './provider-tokens';
import type { Secret } from './secret';
import { blankOut, mergeSecrets } from './spans';

const MAX_PASSES = 4;

/** Sorted, with no overlaps. `text` has `\n` line endings; without a path it is read as prose. */
export function findSecrets(text: string, path?: string): Secret[] {
  const context = contextOf(path);
  let secrets: Secret[] = [];
  // Hiding one secret can uncover the next, as when two tokens run together.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = applyRules(blankOut(text, secrets), context);
    if (found.length === 0) {
      break;
    }
    secrets = mergeSecrets([...secrets, ...found]);
  }
  return secrets;
}

/** The most specific come first: they name a secret that several rules find. */
function applyRules(text: string, context: FileContext): Secret[] {
  return [findPrivateKeys, findProviderTokens, findCredentialsInUse, findAssignments].flatMap((find) =>
    find(text, context),
  );
}
