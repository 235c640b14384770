import { parse, type SemVer, satisfies, validRange } from 'semver';
import type { VersionScheme } from './scheme';

/** Advisories also write bounds such as `1.2`. */
function read(version: string): SemVer | null {
  const short = /^v?(\d+)(?:\.(\d+))?(-.+)?$/.exec(version.trim());
  return parse(short ? `${short[1]}.${short[2] ?? 0}.0${short[3] ?? ''}` : version, { loose: true });
}

function compare(a: string, b: string): number | undefined {
  const [left, right] = [read(a), read(b)];
  return left && right ? left.compare(right) : undefined;
}

function inRange(version: string, range: string): boolean | null {
  const parsed = read(version);
  const valid = validRange(range, { loose: true });
  return parsed && valid ? satisfies(parsed.version, valid) : null;
}

export const npmScheme: VersionScheme = {
  compare,
  satisfies: (version, range) => inRange(version, range.replace(/^npm:(@?[^@]+@)?/, '')),
};

export const cargoScheme: VersionScheme = {
  compare,
  satisfies: (version, range) => inRange(version, range.split(',').map(withCaret).join(' ')),
};

/** To Cargo, a bare version is a caret requirement. */
function withCaret(requirement: string): string {
  const text = requirement.trim();
  return /^\d/.test(text) && !/\.[*xX]/.test(text) ? `^${text}` : text;
}

export const goScheme: VersionScheme = {
  compare,
  // A requirement is a minimum. A breaking major version has another module path.
  satisfies(version, minimum) {
    const order = compare(version, minimum || version);
    return order === undefined ? null : order >= 0;
  },
};
