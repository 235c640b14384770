import type { SkippedFile, SkipReason } from '../../report/skip';

/** Skips that hold whatever the file contains. */
const BY_PATH: ReadonlySet<SkipReason> = new Set(['ignored', 'excluded', 'vendored']);

/** Tells whether a change at a path can alter an overview, so that builds and git do not set one off. */
export function changeMatters(skippedFiles: readonly SkippedFile[]): (path: string) => boolean {
  const leftOut = new Set(
    skippedFiles
      .filter(({ file, reason }) => file.endsWith('/') || BY_PATH.has(reason))
      .map(({ file }) => file.replace(/\/$/, '')),
  );
  return (path) => {
    const parts = path.split('/');
    return !parts.some((part, index) => part === '.git' || leftOut.has(parts.slice(0, index + 1).join('/')));
  };
}
