import type { Finding } from '../../../report/finding';
import type { MaskedText } from '../../../report/masked';
import { SECRETS_CATEGORY } from '../../../security/secret-findings';
import { readSource } from '../../../workspace/read-source';
import { findSecrets } from '../../../workspace/secrets/find-secrets';
import { KnownValues } from '../../../workspace/secrets/known-values';
import { maskTextKnowing } from '../../../workspace/secrets/mask';
import { withUnixLineEnds } from '../../../workspace/text';

const MAX_FILE_BYTES = 2 ** 20;

/** The reason for dismissing a secret may well repeat it, and out of its file a password is only a word. */
export function maskReason(root: string, finding: Finding, reason: string): MaskedText {
  const known = new KnownValues();
  if (finding.category === SECRETS_CATEGORY) {
    const { result } = readSource(root, finding.file, MAX_FILE_BYTES);
    // A finding outlives its file, and can still be dismissed then.
    const text = 'text' in result ? withUnixLineEnds(result.text) : '';
    known.learn(text, findSecrets(text, finding.file));
  }
  return maskTextKnowing(reason, known);
}
