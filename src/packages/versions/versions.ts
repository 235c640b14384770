import type { Ecosystem, VersionGap } from '../../report/details/dependencies';
import { composerScheme } from './composer-scheme';
import { gemScheme } from './gem-scheme';
import { mavenScheme } from './maven-scheme';
import { nugetScheme } from './nuget-scheme';
import { pythonScheme } from './python-scheme';
import type { VersionScheme } from './scheme';
import { cargoScheme, goScheme, npmScheme } from './semver-schemes';

const SCHEMES: Record<Ecosystem, VersionScheme> = {
  npm: npmScheme,
  PyPI: pythonScheme,
  Go: goScheme,
  'crates.io': cargoScheme,
  Maven: mavenScheme,
  NuGet: nugetScheme,
  Packagist: composerScheme,
  RubyGems: gemScheme,
};

/** Where a caret is the usual range, so that the first number above zero marks breaking changes. */
const CARET_ECOSYSTEMS: ReadonlySet<Ecosystem> = new Set(['npm', 'crates.io', 'Packagist']);

/** Below zero if `a` is the earlier one. Undefined if either is not a version. */
export function compareVersions(ecosystem: Ecosystem, a: string, b: string): number | undefined {
  return SCHEMES[ecosystem].compare(a, b);
}

/**
 * Null if either cannot be read, as with a tag or an address. An empty range allows anything. A bare version
 * is exact, except that it is a caret range to Cargo and a minimum to Go and NuGet.
 */
export function satisfies(ecosystem: Ecosystem, version: string, range: string): boolean | null {
  return SCHEMES[ecosystem].satisfies(version, range.trim());
}

/** `none` unless `to` is later. Undefined if either is not a version. */
export function gapBetween(ecosystem: Ecosystem, from: string, to: string): VersionGap | undefined {
  const order = compareVersions(ecosystem, from, to);
  if (order === undefined) {
    return undefined;
  }
  if (order >= 0) {
    return 'none';
  }
  const [before, after] = [numbersOf(from), numbersOf(to)];
  const changed = [0, 1, 2].find((index) => (before[index] ?? 0) !== (after[index] ?? 0));
  if (changed === undefined) {
    return 'patch';
  }
  const isLeading = before.slice(0, changed).every((number) => number === 0);
  if (changed === 0 || (isLeading && CARET_ECOSYSTEMS.has(ecosystem))) {
    return 'major';
  }
  return changed === 1 ? 'minor' : 'patch';
}

function numbersOf(version: string): number[] {
  const withoutEpoch = version.replace(/^\d+!/, '');
  return (/\d+(\.\d+)*/.exec(withoutEpoch)?.[0] ?? '').split('.').map(Number);
}
