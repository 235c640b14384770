import picomatch from 'picomatch';

/** Tests a path against exclude globs. A folder's path ends in `/`. */
export function excludeMatcher(globs: readonly string[]): (path: string) => boolean {
  const matchers = globs.map((glob) => matcherOf(glob.trim().normalize()));
  return (path) => matchers.some((matches) => matches(path.normalize()));
}

function matcherOf(written: string): (path: string) => boolean {
  // A backslash escapes a glob character, and anywhere else is a Windows separator.
  const glob = written.replace(/\\(?![[\](){}!])/g, '/');
  const foldersOnly = glob.endsWith('/');
  const body = glob.replace(/\/+$/, '');
  const pattern = body.includes('/') ? body.replace(/^\.?\//, '') : `**/${body}`;
  if (body === '' || pattern === '') {
    return () => false;
  }
  const matches = picomatch(pattern, { dot: true, nonegate: true, windows: false });
  return (path) => (path.endsWith('/') ? matches(path.slice(0, -1)) : !foldersOnly && matches(path));
}
