import { findAssignments } from './assignments';
import { findCredentialsInUse } from './credentials-in-use';
import { contextOf } from './file-context';
import { findPrivateKeys } from './private-keys';
import { findProviderTokens } from './provider-tokens';
import type { Secret } from './secret';
import { mergeSecrets } from './spans';

/** Sorted, with no overlaps. `text` has `\n` line endings; without a path it is read as prose. */
export function findSecrets(text: string, path?: string): Secret[] {
  const context = contextOf(path);
  // The most specific come first: they name a secret that several rules find.
  const specific = [
    ...findPrivateKeys(text),
    ...findProviderTokens(text, context),
    ...findCredentialsInUse(text, context),
  ];
  return mergeSecrets([...specific, ...findAssignments(text, context)]);
}
