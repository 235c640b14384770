// Files that only the change itself keeps from the scan: by a mark, an ignore rule or a setting. They are read all the same.
import { pacedEach } from '../../../platform/paced';
import type { Weakening } from '../../../report/details/security';
import type { SkippedFile } from '../../../report/skip';
import type { BaseCommit } from '../../../workspace/changes/base-commit';
import { excludedBy, isSkippedByName, skipsOf } from '../../../workspace/changes/skip-rules';
import { languageOf } from '../../../workspace/languages';
import { readWhatever } from '../../../workspace/read-source';
import { isScannerOutput, looksGenerated } from '../../../workspace/roles/generated';
import { withUnixLineEnds } from '../../../workspace/text';
import type { AnalysisContext } from '../../analysis';

export interface HiddenFiles {
  /** Not masked. Only the rules may read them. */
  texts: Map<string, string>;
  /** Changed code that the base's policy would have had read, and that cannot be. */
  gaps: SkippedFile[];
  weakened: Weakening[];
}

const SAID: Partial<Record<SkippedFile['reason'], string>> = {
  generated: 'is marked as generated, or is minified',
  ignored: 'is in an ignore file, though git would commit it',
};

/** The context's settings are the base's, and its snapshot was made with today's. */
export async function hiddenFiles(
  { snapshot, settings, localFiles }: AnalysisContext,
  base: BaseCommit,
): Promise<HiddenFiles> {
  const { touched, removed, base: inBase } = base.listing;
  const skipOf = skipsOf(snapshot, new Set((await snapshot.masker()).paths));
  const isExcluded = excludedBy(settings.exclude);
  // An unchanged file that is excluded may hold the other end of a new flow.
  const skips = [...new Set([...touched, ...inBase.keys()])].flatMap((file) => {
    const { reason, detail } = skipOf(file) ?? {};
    const mayBeHidden =
      reason === 'excluded' ||
      reason === 'oversized' ||
      (touched.has(file) && (reason === 'generated' || reason === 'ignored'));
    return mayBeHidden && !removed.has(file) && !isExcluded(file) && !isSkippedByName(file)
      ? { file, reason, detail }
      : [];
  });
  const oldTexts = await base.texts(skips.map(({ file }) => file).filter((file) => touched.has(file)));
  const found: HiddenFiles = { texts: new Map(), gaps: [], weakened: [] };
  await pacedEach(skips, (skip) => {
    const { file, reason } = skip;
    const given = localFiles.buffers.get(file);
    const text =
      given !== undefined && Buffer.byteLength(given) <= settings.maxFileBytes
        ? given
        : readWhatever(snapshot.root, file, settings.maxFileBytes);
    const old = touched.has(file) ? oldTexts.get(file) : text;
    const wasRead =
      old !== undefined &&
      Buffer.byteLength(old) <= settings.maxFileBytes &&
      !looksGenerated(file, withUnixLineEnds(old));
    if (inBase.has(file) && !wasRead) {
      return;
    }
    if (text === undefined) {
      const isCode = touched.has(file) && reason === 'oversized' && languageOf(file).kind === 'code';
      found.gaps.push(...(isCode ? [{ ...skip, reason: 'unreadable' as const }] : []));
    } else if (!isScannerOutput(file, text)) {
      const message = SAID[reason];
      found.texts.set(file, text);
      // A tool's new file is no news, unless it took the place of one that people wrote.
      found.weakened.push(...(message && (reason !== 'generated' || wasRead) ? [{ file, message }] : []));
    }
  });
  return found;
}
