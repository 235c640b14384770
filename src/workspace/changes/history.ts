import { paced } from '../../platform/paced';
import { toSource } from '../read-source';
import { readBlobs } from './blobs';
import type { ChangeOptions } from './changed-files';
import type { Version } from './listings';
import { isSkippedByName } from './skip-rules';

const VERSIONS_A_BATCH = 200;

/** The texts are not masked, and have been through no ignore rule. */
export interface VersionText extends Version {
  text: string;
  earlierText: string;
}

/** Reads a few at a time, and leaves out what a snapshot would skip by its kind or size. */
export async function* readVersions(
  root: string,
  versions: readonly Version[],
  options: ChangeOptions,
): AsyncGenerator<VersionText> {
  const wanted = versions.filter(({ path }) => !isSkippedByName(path));
  for (let start = 0; start < wanted.length; start += VERSIONS_A_BATCH) {
    const batch = wanted.slice(start, start + VERSIONS_A_BATCH);
    const ids = batch.flatMap(({ blob, earlierBlob }) => (earlierBlob ? [blob, earlierBlob] : [blob]));
    const texts = await readBlobs(root, ids, options.maxFileBytes, options);
    for (const version of batch) {
      options.signal?.throwIfAborted();
      const text = texts.get(version.blob);
      if (text && 'text' in (await paced(() => toSource(version.path, text, options.maxFileBytes)))) {
        yield { ...version, text, earlierText: texts.get(version.earlierBlob ?? '') ?? '' };
      }
    }
  }
}
