import { assumeMasked, type MaskedText } from '../../report/masked';
import { withUnixLineEnds } from '../text';
import { findSecrets } from './find-secrets';
import { KnownValues } from './known-values';
import { blankOut, inOriginalOffsets, mergeSecrets } from './spans';

/** Masks free text, such as a log line. Where there is a snapshot, `Masker.text` knows more. */
export function maskText(text: string): MaskedText {
  return maskTextKnowing(text, undefined);
}

export function maskTextKnowing(text: string, known: KnownValues | undefined): MaskedText {
  let current = text;
  // Hiding a known value can change how its neighbours read, so go on until nothing changes.
  for (;;) {
    const next = maskOnce(current, known);
    if (next === current) {
      return assumeMasked(current);
    }
    current = next;
  }
}

function maskOnce(text: string, known: KnownValues | undefined): string {
  let secrets = inOriginalOffsets(text, findSecrets(withUnixLineEnds(text)));
  if (secrets.length > 0) {
    const own = new KnownValues();
    own.learn(text, secrets);
    secrets = secrets.concat(own.findIn(text));
  }
  return blankOut(text, mergeSecrets(secrets.concat(known?.findIn(text) ?? [])));
}
