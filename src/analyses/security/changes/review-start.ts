// Sets a review up: which commit is its base, which texts are its subject, and which policy it goes by.
import { InputError } from '../../../base/errors';
import { BaseCommit } from '../../../workspace/changes/base-commit';
import type { ChangeOptions } from '../../../workspace/changes/changed-files';
import { findMergeBase } from '../../../workspace/changes/merge-base';
import { findStaging } from '../../../workspace/changes/staged';
import { localFilesOf } from '../../../workspace/local-files';
import type { AnalysisContext } from '../../analysis';
import { type BasePolicy, basePolicy } from './base-policy';
import { type HiddenFiles, hiddenFiles } from './hidden-files';

/** A lockfile is far larger than a source file may be. */
export const MAX_LOCKFILE_BYTES = 64 * 2 ** 20;

export interface ReviewStart extends Pick<BasePolicy, 'projectRules' | 'weakened'> {
  /** The project as the base's settings would show it. */
  shared: AnalysisContext;
  mergeBase: string;
  commit: BaseCommit;
  hidden: HiddenFiles;
  options: ChangeOptions;
}

/** Without `since`, the subject is what is staged. */
export async function startReview(onDisk: AnalysisContext, since: string | undefined): Promise<ReviewStart> {
  const { snapshot } = await onDisk.local();
  const { mayStartProcesses, signal } = onDisk;
  const options = { mayStartProcesses, signal, maxFileBytes: onDisk.settings.maxFileBytes };
  const staging = since === undefined ? await findStaging(snapshot.root, options) : undefined;
  const mergeBase = staging?.base ?? (await findMergeBase(snapshot.root, since ?? '', options));
  if (snapshot.commit === null && !staging) {
    throw new InputError(`The repository around ${snapshot.root} ignores it, so it has no history.`);
  }
  const listed = await BaseCommit.of(snapshot, mergeBase, options, staging?.index);
  const given = staging ? await withTexts(onDisk, await listed.stagedTexts(MAX_LOCKFILE_BYTES)) : onDisk;
  const local = { ...given, ...(await given.local()) };
  await local.snapshot.masker(given.progress('Scanning for secrets'));

  const { settings, projectRules, weakened } = await basePolicy(local, listed);
  const commit = listed.withLimit(settings.maxFileBytes);
  const hidden = await hiddenFiles({ ...local, settings }, commit);
  const view = hidden.texts.size > 0 ? await given.withFiles(new Map(), hidden.texts) : given;
  const masker = await (await view.local()).snapshot.masker();
  return {
    shared: { ...given, ...view, settings },
    mergeBase,
    commit,
    projectRules,
    hidden,
    weakened: [...weakened, ...hidden.weakened.filter(({ file }) => masker.has(file))].map(
      ({ file, message }) => ({
        file,
        message: masker.text(message),
      }),
    ),
    options: { ...options, maxFileBytes: settings.maxFileBytes },
  };
}

async function withTexts(
  context: AnalysisContext,
  texts: ReadonlyMap<string, string>,
): Promise<AnalysisContext> {
  const view = await context.withFiles(texts);
  const { sources, passedOver, ...rest } = localFilesOf(view.snapshot, texts);
  const isThere = (path: string): boolean => texts.get(path) !== '';
  return {
    ...context,
    ...view,
    localFiles: { ...rest, sources: sources.filter(isThere), passedOver: passedOver.filter(isThere) },
    withFiles: (more, localTexts) => context.withFiles(new Map([...texts, ...more]), localTexts),
  };
}
