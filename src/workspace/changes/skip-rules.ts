import { posix } from 'node:path';
import ignore from 'ignore';
import * as z from 'zod';
import { firstOf } from '../../base/collections';
import { PROJECT_CONFIG_PATH } from '../../config/project-config';
import { parseJsonc } from '../../platform/jsonc';
import type { SkippedFile } from '../../report/skip';
import { excludeMatcher } from '../discovery/exclude';
import { fileSkipReason, folderSkipReason } from '../discovery/file-kinds';
import { IGNORE_FILES, rulesAsMeant } from '../discovery/ignore-rules';
import type { Snapshot } from '../snapshot-types';

const excludeSchema = z.object({ exclude: z.array(z.string()) }).catch({ exclude: [] });

export function hidesFiles(path: string): boolean {
  return IGNORE_FILES.includes(posix.basename(path)) || path === PROJECT_CONFIG_PATH;
}

/** Whether one of these ignore or configuration files, given as texts by path, hides a path. */
export function hiddenBy(texts: ReadonlyMap<string, string>): (path: string) => boolean {
  const matchers = [...texts]
    .filter(([path]) => hidesFiles(path))
    .map(([path, text]) =>
      path === PROJECT_CONFIG_PATH
        ? excludedBy(excludeSchema.parse(parseJsonc(text).value).exclude)
        : ignoredBy(path, text),
    );
  return (path) => matchers.some((matches) => matches(path));
}

/** Whether the globs match a path or one of its folders. */
export function excludedBy(globs: readonly string[]): (path: string) => boolean {
  const matches = excludeMatcher(globs);
  return (path) => withFolders(path).some(matches);
}

/** Binary, generated or third-party, in every commit alike. */
export function isSkippedByName(path: string): boolean {
  const folders = path.split('/');
  return fileSkipReason(folders.pop() ?? '') !== undefined || folders.some(folderSkipReason);
}

/** Why a snapshot lacks a path, which may be for the sake of one of its folders. */
export function skipsOf(
  snapshot: Snapshot,
  readable: ReadonlySet<string>,
): (path: string) => SkippedFile | undefined {
  const skips = new Map(snapshot.skipped().map((skip) => [skip.file, skip]));
  return (path) => (readable.has(path) ? undefined : firstOf(withFolders(path), (part) => skips.get(part)));
}

/** `a/b.js` gives `a/` and `a/b.js`. */
export function withFolders(path: string): string[] {
  return [...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)), path];
}

function ignoredBy(ignoreFile: string, text: string): (path: string) => boolean {
  const folder = ignoreFile.slice(0, -posix.basename(ignoreFile).length);
  const rules = ignore({ allowRelativePaths: true }).add(rulesAsMeant(text));
  return (path) => path.startsWith(folder) && rules.ignores(path.slice(folder.length).normalize());
}
