import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from '../../../config/decode-text';
import { SECRETS_CATEGORY } from '../../../facts/secret-findings';
import { codeOf } from '../../../report/errors';
import type { Finding } from '../../../report/finding';
import type { MaskedText } from '../../../report/masked';
import { findSecrets } from '../../../workspace/secrets/find-secrets';
import { KnownValues } from '../../../workspace/secrets/known-values';
import { maskTextKnowing } from '../../../workspace/secrets/mask';
import { withUnixLineEnds } from '../../../workspace/text';

const MAX_FILE_BYTES = 2 ** 20;

/** The reason for dismissing a secret may well repeat it, and out of its file a password is only a word. */
export async function maskReason(root: string, finding: Finding, reason: string): Promise<MaskedText> {
  const known = new KnownValues();
  if (finding.category === SECRETS_CATEGORY) {
    const text = withUnixLineEnds(await textIfReadable(join(root, finding.file)));
    known.learn(text, findSecrets(text, finding.file));
  }
  return maskTextKnowing(reason, known);
}

/** A finding outlives its file, and can still be dismissed then. */
async function textIfReadable(path: string): Promise<string> {
  try {
    const stats = await stat(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? (decodeText(await readFile(path)) ?? '') : '';
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return '';
  }
}
