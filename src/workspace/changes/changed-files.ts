import { pacedEach, pacedFlatMap } from '../../platform/paced';
import { compareText } from '../../report/finding';
import { isGap, type SkippedFile } from '../../report/skip';
import type { GitOptions } from '../git';
import { readSource } from '../read-source';
import type { Snapshot } from '../snapshot-types';
import { hashText } from '../text';
import type { BaseCommit } from './base-commit';
import type { Listing } from './listings';
import { findRenames } from './renames';
import { hiddenBy, isSkippedByName, skipsOf } from './skip-rules';

export interface ChangeOptions extends GitOptions {
  maxFileBytes: number;
}

/** The texts are not masked. A side on which there is no file has an empty one. */
export interface ChangedFile {
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  file: string;
  /** Differs from `file` after a rename. */
  oldFile: string;
  oldText: string;
  text: string;
}

/** A file of the base that is still there, but was not read again. */
export interface UnreadFile {
  file: string;
  oldText: string;
}

export interface Changes {
  files: ChangedFile[];
  unread: UnreadFile[];
  /** Changed files that git would commit, but that are skipped. */
  skippedTracked: ReadonlyMap<string, SkippedFile>;
  /** Whether an ignore file or setting that has changed since then hid this path in the base. */
  wasHidden: (path: string) => boolean;
}

type Texts = Map<string, string>;

/** How a snapshot, with its unsaved text, differs from a commit. Encodings and line endings do not count. */
export async function changesSince(
  snapshot: Snapshot,
  base: BaseCommit,
  options: ChangeOptions,
): Promise<Changes> {
  const readable = new Set((await snapshot.masker()).paths);
  const { listing } = base;
  const skipOf = skipsOf(snapshot, readable);

  const unsaved = listing.staged ? [] : await unsavedFiles(snapshot, listing, options);
  const candidates = [...new Set([...listing.touched, ...unsaved])].filter((path) => !skipOf(path));
  const oldTexts = await base.texts(candidates);
  const current = await snapshot.readMany(
    candidates.filter((path) => readable.has(path) && !(listing.staged && listing.removed.has(path))),
  );
  const texts: Texts = new Map(current.map(({ path, text }) => [path, text]));
  await pacedEach(current, ({ path, hash }) => {
    const oldText = oldTexts.get(path);
    if (oldText !== undefined && hashText(oldText) === hash) {
      oldTexts.delete(path);
      texts.delete(path);
    }
  });

  const wasHidden = hiddenBy(oldTexts);
  const isHidden = hiddenBy(texts);
  const unreadPaths = [...listing.base.keys()].filter((path) => {
    const skip = skipOf(path);
    if (skip?.reason === 'ignored' || skip?.reason === 'excluded') {
      return (
        !wasHidden(path) && (isHidden(path) || (skip.reason === 'excluded' && listing.touched.has(path)))
      );
    }
    return skip !== undefined && (isGap(skip) || listing.touched.has(path));
  });
  const unread = await base.texts(unreadPaths.filter((path) => !isSkippedByName(path)));

  return {
    files: await withStatus(oldTexts, texts),
    unread: [...unread].map(([file, oldText]) => ({ file, oldText })),
    skippedTracked: new Map(
      await pacedFlatMap([...listing.touched], (file) => {
        const skip = listing.removed.has(file) ? undefined : skipOf(file);
        return skip && base.differs(file) ? [[file, { ...skip, file }] as const] : [];
      }),
    ),
    wasHidden,
  };
}

/** Only a file without a stamp can differ from the disk. */
async function unsavedFiles(
  snapshot: Snapshot,
  { touched, submodules }: Listing,
  { maxFileBytes }: ChangeOptions,
): Promise<string[]> {
  const doubtful = snapshot.paths.filter(
    (path) =>
      snapshot.stamp(path) === undefined &&
      !touched.has(path) &&
      !submodules.some((folder) => path.startsWith(`${folder}/`)),
  );
  const unsaved: string[] = [];
  await pacedEach(await snapshot.hashes(doubtful), ([path, hash]) => {
    const { result } = readSource(snapshot.root, path, maxFileBytes);
    if ('reason' in result || result.hash !== hash) {
      unsaved.push(path);
    }
  });
  return unsaved;
}

async function withStatus(oldTexts: Texts, texts: Texts): Promise<ChangedFile[]> {
  const deleted = new Map([...oldTexts].filter(([path]) => !texts.has(path)));
  const renames = await findRenames(deleted, new Map([...texts].filter(([path]) => !oldTexts.has(path))));
  const files: ChangedFile[] = [];
  for (const [file, text] of texts) {
    const oldFile = renames.get(file) ?? file;
    const oldText = oldTexts.get(oldFile);
    const kept = oldFile === file ? 'modified' : 'renamed';
    files.push({
      status: oldText === undefined ? 'added' : kept,
      file,
      oldFile,
      oldText: oldText ?? '',
      text,
    });
    deleted.delete(oldFile);
  }
  for (const [file, oldText] of deleted) {
    files.push({ status: 'deleted', file, oldFile: file, oldText, text: '' });
  }
  return files.sort((a, b) => compareText(a.file, b.file));
}
