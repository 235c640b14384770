import picomatch from 'picomatch';
import type { Ecosystem } from '../../report/details/dependencies';
import { normalName } from '../python/requirement';
import type { PackageVersion } from './lookup-types';

// Anything else is an address, a path or a placeholder, which may hold a password.
const NAME = /^(?!.*(\/\/|\.\.))[@\w][\w.~+/:-]*$/;
export const PLAIN_VERSION = /^\w[\w.+!-]*$/;
const MAX_LENGTH = 300;

export function canonicalName(ecosystem: Ecosystem, name: string): string {
  return ecosystem === 'PyPI' ? normalName(name) : name;
}

export function keyOf({ ecosystem, name, version }: PackageVersion): string {
  return `${ecosystem} ${canonicalName(ecosystem, name)} ${version}`;
}

/** Tells which packages may be named to a service. */
export function publicFilter(globs: readonly string[]): (entry: PackageVersion) => boolean {
  const asWritten = nameMatcher(globs);
  const onPypi = nameMatcher(globs.map(normalName));
  return ({ ecosystem, name, version }) =>
    name.length + version.length <= MAX_LENGTH &&
    NAME.test(name) &&
    PLAIN_VERSION.test(version) &&
    !asWritten(name) &&
    !(ecosystem === 'PyPI' && onPypi(normalName(name)));
}

/** Generous, since a miss would send a name: case is ignored, and a scope, group or path covers all below it. */
export function nameMatcher(globs: readonly string[]): (name: string) => boolean {
  const patterns = globs
    .map((glob) => glob.trim().replace(/[/:]$/, ''))
    .filter((glob) => glob !== '')
    .flatMap((glob) => [glob, `${glob}/*`, `${glob}:*`]);
  const matches = picomatch(patterns, {
    bash: true,
    dot: true,
    nocase: true,
    nonegate: true,
    windows: false,
  });
  return (name) => matches(name);
}
