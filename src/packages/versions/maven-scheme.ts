import { compareMaven } from './maven-order';
import type { VersionScheme } from './scheme';

/** Gradle also writes an open end with a bracket that faces outward. */
const INTERVAL = /([[(\]])([^[\]()]*)([\])[]),?/g;

function isVersion(text: string): boolean {
  return /^\w[\w.+-]*$/.test(text) && /\d/.test(text) && !text.endsWith('+');
}

export const mavenScheme: VersionScheme = {
  compare: (a, b) => (isVersion(a) && isVersion(b) ? compareMaven(a, b) : undefined),
  satisfies(version, written) {
    const range = written.replace(/\s|!!$/g, '');
    if (!isVersion(version)) {
      return null;
    }
    if (/^(|LATEST|RELEASE|latest\.\w+)$/.test(range)) {
      return true;
    }
    if (/^[\w.-]*\+$/.test(range)) {
      return version.startsWith(range.slice(0, -1));
    }
    // A bare version is the one that the build takes.
    return isVersion(range) ? compareMaven(version, range) === 0 : inIntervals(version, range);
  },
};

function inIntervals(version: string, range: string): boolean | null {
  if (range.replace(INTERVAL, '') !== '') {
    return null;
  }
  const verdicts = [...range.matchAll(INTERVAL)].map(([, open, bounds = '', close]) => {
    const [low = '', high = low] = bounds.split(',');
    if ([low, high].some((bound) => bound !== '' && !isVersion(bound))) {
      return null;
    }
    const aboveLow = low === '' || compareMaven(version, low) >= (open === '[' ? 0 : 1);
    const belowHigh = high === '' || compareMaven(high, version) >= (close === ']' ? 0 : 1);
    return aboveLow && belowHigh;
  });
  return verdicts.includes(null) ? null : verdicts.includes(true);
}
