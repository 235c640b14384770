import type { PackageSource } from '../../report/details/dependencies';
import { isInGroup } from './public-repositories';

const MAX_ROUNDS = 10;
const MAX_LENGTH = 500;

/** Fills in `${name}`. One that is unknown, circular or grows without end stays as it is written. */
export function interpolate(text: string, lookUp: (name: string) => string | undefined): string {
  let result = text;
  for (let round = 0; round < MAX_ROUNDS && result.includes('${'); round++) {
    result = result.replace(/\$\{([^{}]+)\}/g, (whole, name: string) => {
      return lookUp(name)?.slice(0, MAX_LENGTH + 1) ?? whole;
    });
    if (result.length > MAX_LENGTH) {
      return text;
    }
  }
  return result;
}

/** Null for a range, a moving target such as `1.+` or `LATEST`, and what could not be resolved. */
export function exactVersion(range: string): string | null {
  const version = range.replace(/^\[([^,]+)\]$/, '$1').replace(/!!$/, '');
  return /^\w[\w.+-]*$/.test(version) && !/^(?:latest\b|release$)|\+$/i.test(version) ? version : null;
}

/** The files do not say which repository has an artifact. Central has no snapshots. */
export function sourceOfArtifact(name: string, version: string | null, ownGroups: string[]): PackageSource {
  const isOwnGroup = ownGroups.some((group) => isInGroup(name, group));
  return isOwnGroup || name.includes('$') || version?.endsWith('-SNAPSHOT') ? 'private' : 'registry';
}

export const PRIVATE_LIMIT =
  "The files do not say which repository has a package. Snapshots, packages of the project's own group, and those that may come from a private repository count as private.";
