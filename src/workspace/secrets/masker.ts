import { paced } from '../../platform/paced';
import { assumeMasked, type MaskedText } from '../../report/masked';
import type { KnownSecrets } from '../jobs';
import type { Masker } from '../snapshot-types';
import { KnownValues } from './known-values';
import { maskTextKnowing } from './mask';
import type { ScannedFile } from './scanner';
import type { Secret } from './secret';
import { blankOut, mergeSecrets } from './spans';

const REPORTED_ELSEWHERE: Omit<Secret, 'start' | 'end'> = {
  ruleId: 'secret/imported',
  type: 'Secret',
  severity: 'high',
  cwe: 798,
  evidence: 'context',
  report: true,
};

/** `ignored` are the secrets of files that are not among `files`. */
export async function createMasker(
  files: readonly ScannedFile[],
  ignored: readonly KnownSecrets[],
  signal?: AbortSignal,
): Promise<Masker> {
  const known = new KnownValues();
  for (const { text, secrets } of ignored) {
    await paced(() => known.learn(text, secrets));
  }
  for (const { file, secrets } of files) {
    await paced(() => known.learn(file.text, secrets));
  }

  const byPath = new Map<string, { text: string; secrets: readonly Secret[] }>();
  for (const { file, secrets: own } of files) {
    signal?.throwIfAborted();
    const secrets = await paced(() => mergeSecrets([...own, ...known.findIn(file.text)]));
    byPath.set(file.path, { text: await paced(() => blankOut(file.text, secrets)), secrets });
  }

  const withoutKnown = (text: string): MaskedText =>
    assumeMasked(blankOut(text, mergeSecrets(known.findIn(text))));
  return {
    withoutKnown,
    paths: [...byPath.keys()],
    file: (path) => {
      const file = byPath.get(path);
      return file && assumeMasked(file.text);
    },
    secretsIn: (path) => byPath.get(path)?.secrets ?? [],
    hide: (values) => {
      for (const value of values) {
        known.learn(value, [{ ...REPORTED_ELSEWHERE, start: 0, end: value.length }]);
      }
      for (const file of values.length > 0 ? byPath.values() : []) {
        file.text = withoutKnown(file.text);
      }
    },
    text: (text) => maskTextKnowing(text, known),
  };
}
