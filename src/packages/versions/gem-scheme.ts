import type { VersionScheme } from './scheme';

const VERSION = /^\d+(?:\.[\da-z]+)*(?:-[\da-z-]+(?:\.[\da-z-]+)*)?$/i;
const REQUIREMENT = /^(=|!=|[<>]=?|~>)?\s*(\S+)$/;

/** A word marks a pre-release. */
type Segment = number | string;

function segmentsOf(version: string): Segment[] {
  const parts = version.replaceAll('-', '.pre.').match(/\d+|[a-z]+/gi) ?? [];
  return parts.map((part) => (/^\d/.test(part) ? Number(part) : part));
}

function releaseOf(segments: readonly Segment[]): Segment[] {
  const word = segments.findIndex((segment) => typeof segment === 'string');
  return segments.slice(0, word === -1 ? undefined : word);
}

/** Zeros before the first word do not count, so `1.0.a` is `1.a`. */
function canonical(segments: readonly Segment[]): Segment[] {
  const release = releaseOf(segments);
  return [...release.slice(0, release.findLastIndex(Boolean) + 1), ...segments.slice(release.length)];
}

function order(a: readonly Segment[], b: readonly Segment[]): number {
  const [left, right] = [canonical(a), canonical(b)];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const [one = 0, other = 0] = [left[index], right[index]];
    if (one !== other) {
      const isEarlier = typeof one === typeof other ? one < other : typeof one === 'string';
      return isEarlier ? -1 : 1;
    }
  }
  return 0;
}

function meets(version: readonly Segment[], requirement: string): boolean | null {
  const [, operator = '=', written = ''] = REQUIREMENT.exec(requirement.trim()) ?? [];
  if (!VERSION.test(written)) {
    return null;
  }
  const bound = segmentsOf(written);
  const sign = '<=>'.charAt(order(version, bound) + 1);
  if (operator !== '~>') {
    return operator === '!=' ? sign !== '=' : operator.includes(sign);
  }
  const release = releaseOf(bound);
  const kept = release.slice(0, Math.max(1, release.length - 1));
  return sign !== '<' && order(releaseOf(version), [...kept.slice(0, -1), Number(kept.at(-1)) + 1]) < 0;
}

export const gemScheme: VersionScheme = {
  compare: (a, b) => (VERSION.test(a) && VERSION.test(b) ? order(segmentsOf(a), segmentsOf(b)) : undefined),
  satisfies(version, range) {
    const verdicts = range === '' ? [] : range.split(',').map((each) => meets(segmentsOf(version), each));
    return !VERSION.test(version) || verdicts.includes(null) ? null : verdicts.every(Boolean);
  },
};
