import { compareIdentifiers } from 'semver';
import type { VersionScheme } from './scheme';

const VERSION = /^(\d+(?:\.\d+){0,3})(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+[\da-z.-]+)?$/i;
const INTERVAL = /^([[(])([^,]*)(?:,([^,]*))?([\])])$/;

interface Version {
  numbers: number[];
  label: string | undefined;
}

export interface NuGetRange {
  /** Empty for an open end. */
  low: string;
  high: string;
  hasLow: boolean;
  hasHigh: boolean;
  /** Such as `6.*`: a restore takes the highest match, and not the lowest. */
  floats: boolean;
}

function parse(text: string): Version | undefined {
  const [, numbers, label] = VERSION.exec(text.trim()) ?? [];
  return numbers === undefined ? undefined : { numbers: numbers.split('.').map(Number), label };
}

/** As the registry writes it: three numbers, a fourth unless it is zero, and no build metadata. */
export function normalVersion(text: string): string | undefined {
  const version = parse(text);
  if (!version) {
    return undefined;
  }
  const [major, minor = 0, patch = 0, revision] = version.numbers;
  return `${major}.${minor}.${patch}${revision ? `.${revision}` : ''}${version.label ? `-${version.label}` : ''}`;
}

function compare(a: string, b: string): number | undefined {
  const [left, right] = [parse(a), parse(b)];
  if (!left || !right) {
    return undefined;
  }
  const orders = [0, 1, 2, 3].map((index) => (left.numbers[index] ?? 0) - (right.numbers[index] ?? 0));
  return Math.sign(orders.find(Boolean) ?? compareLabels(left.label, right.label));
}

function compareLabels(a: string | undefined, b: string | undefined): number {
  if (a === undefined || b === undefined) {
    return Number(a === undefined) - Number(b === undefined);
  }
  const [left, right] = [a.toLowerCase().split('.'), b.toLowerCase().split('.')];
  const orders = left.slice(0, right.length).map((part, at) => compareIdentifiers(part, right[at] ?? ''));
  return orders.find(Boolean) ?? left.length - right.length;
}

/** A bare version is a minimum. */
export function parseRange(written: string): NuGetRange | undefined {
  const text = written.replace(/\s/g, '');
  const [, open = '[', first = text, second, close] = INTERVAL.exec(text) ?? [];
  const floats = first.includes('*');
  const low = floats
    ? first
        .replace(/([-.])\*$/, '$10')
        .replace(/(^|\.)\*/, '$10')
        .replace('*', '')
    : first;
  const high = close === undefined ? '' : (second ?? low);
  if ([low, high].some((bound) => bound !== '' && !parse(bound))) {
    return undefined;
  }
  return { low, high, hasLow: open === '[', hasHigh: close === ']', floats };
}

/** The version that a restore takes, if the range alone says so. */
export function lowestVersion(written: string): string | undefined {
  const range = parseRange(written);
  return range?.hasLow && !range.floats ? normalVersion(range.low) : undefined;
}

export const nugetScheme: VersionScheme = {
  compare,
  satisfies(version, written) {
    const range = parseRange(written);
    if (!range || !parse(version)) {
      return null;
    }
    const { low, high, hasLow, hasHigh, floats } = range;
    // A restore leaves the pattern only if nothing matches it.
    const [prefix = ''] = floats ? written.replace(/^[[(]\s*/, '').split(/-?\*/) : [];
    return (
      (normalVersion(version) ?? '').toLowerCase().startsWith(prefix.toLowerCase()) &&
      (low === '' || (compare(version, low) ?? 0) >= (hasLow ? 0 : 1)) &&
      (high === '' || (compare(high, version) ?? 0) >= (hasHigh ? 0 : 1))
    );
  },
};
