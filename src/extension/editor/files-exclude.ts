/**
 * The editor's `files.exclude` as Pollux globs. Its patterns all start at the root, which Pollux writes
 * with a leading `/`. An entry with a `when` clause is left out, so those files are still analysed.
 */
export function excludeGlobs(filesExclude: unknown): string[] {
  if (typeof filesExclude !== 'object' || filesExclude === null) {
    return [];
  }
  return Object.entries(filesExclude)
    .filter(([glob, enabled]) => glob !== '' && enabled === true)
    .map(([glob]) => (glob.replace(/\/$/, '').includes('/') ? glob : `/${glob}`));
}
