import { assumeMasked } from '../../report/masked';
import { paced } from '../paced';
import type { Masker } from '../snapshot-types';
import { KnownValues } from './known-values';
import { maskTextKnowing } from './mask';
import type { ScannedFile } from './scanner';
import type { Secret } from './secret';
import { blankOut, mergeSecrets } from './spans';

export async function createMasker(files: readonly ScannedFile[], signal?: AbortSignal): Promise<Masker> {
  const known = new KnownValues();
  for (const { file, secrets } of files) {
    await paced(() => known.learn(file.text, secrets));
  }

  const byPath = new Map<string, { text: string; secrets: readonly Secret[] }>();
  for (const { file, secrets: own } of files) {
    signal?.throwIfAborted();
    const secrets = await paced(() => mergeSecrets([...own, ...known.findIn(file.text)]));
    byPath.set(file.path, { text: await paced(() => blankOut(file.text, secrets)), secrets });
  }

  return {
    paths: [...byPath.keys()],
    file: (path) => {
      const file = byPath.get(path);
      return file && assumeMasked(file.text);
    },
    secretsIn: (path) => byPath.get(path)?.secrets ?? [],
    text: (text) => maskTextKnowing(text, known),
  };
}
