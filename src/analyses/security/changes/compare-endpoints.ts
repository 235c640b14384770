// Tells which endpoints are the same on both sides of a review, and what became of them.
import { groupBy } from '../../../base/collections';
import { ACCESS_LEVELS, type ChangedEndpoint, type EndpointChanges } from '../../../report/details/endpoints';
import { shapeOf } from '../../../report/routes/notations';
import type { EndpointFacts } from '../../../security/endpoints/facts';
import type { FileChange } from './pair-findings';

export interface EndpointPair {
  before: EndpointFacts;
  after: EndpointFacts;
}

export interface EndpointPairing {
  added: EndpointFacts[];
  kept: EndpointPair[];
  /** Of the base. */
  gone: EndpointFacts[];
}

type Rename = Pick<FileChange, 'file' | 'oldFile'>;

/** An endpoint is its method and path, whatever its variables are called and wherever its code moves. */
export function pairEndpoints(
  before: readonly EndpointFacts[],
  after: readonly EndpointFacts[],
  files: readonly Rename[],
): EndpointPairing {
  const today = new Map(files.map(({ oldFile, file }) => [oldFile, file]));
  const keyOf = ({ kind, method, path }: EndpointFacts): string => `${kind} ${method} ${shapeOf(path)}`;
  const isSameFile = (pair: EndpointPair): boolean =>
    (today.get(pair.before.at.file) ?? pair.before.at.file) === pair.after.at.file;
  // Two applications of one project may serve the same path, and a copy must not pass for the original.
  const tests: ((pair: EndpointPair) => boolean)[] = [
    (pair) => isSameFile(pair) && pair.before.access === pair.after.access,
    isSameFile,
    () => true,
  ];
  const earlier = groupBy(before, keyOf);
  const pairs = new Map<EndpointFacts, EndpointPair>();
  const taken = new Set<EndpointFacts>();
  for (const isSame of tests) {
    for (const now of after.filter((endpoint) => !pairs.has(endpoint))) {
      const old = earlier
        .get(keyOf(now))
        ?.find((one) => !taken.has(one) && isSame({ before: one, after: now }));
      if (old) {
        taken.add(old);
        pairs.set(now, { before: old, after: now });
      }
    }
  }
  return {
    added: after.filter((endpoint) => !pairs.has(endpoint)),
    kept: after.flatMap((endpoint) => pairs.get(endpoint) ?? []),
    gone: before.filter((endpoint) => !taken.has(endpoint)),
  };
}

/** A guard that is only renamed, or that gives way to a stricter one, is no loss. */
export function isWeakened({ before, after }: EndpointPair): boolean {
  const fall = ACCESS_LEVELS.indexOf(before.access) - ACCESS_LEVELS.indexOf(after.access);
  const lostRole = before.roles.some((role) => !after.roles.includes(role));
  const hasLess = after.guards.length < before.guards.length || lostRole;
  return fall > 0 || (fall === 0 && hasLess && lostGuards({ before, after }).length > 0);
}

function lostGuards({ before, after }: EndpointPair): string[] {
  const left = after.guards.map(({ name }) => name);
  return before.guards
    .map(({ name }) => name)
    .filter((name) => !left.includes(name) || left.splice(left.indexOf(name), 1).length === 0);
}

/** For the report, the most open first. `hide` masks what only the other side knows to be a secret. */
export function endpointChanges(
  { added, kept, gone }: EndpointPairing,
  hide: (text: string) => string,
): EndpointChanges {
  const named = ({ method, path, access, roles, guards, at }: EndpointFacts): ChangedEndpoint => ({
    method,
    path: hide(path),
    access,
    file: at.file,
    line: at.line,
    roles: roles.map(hide),
    guards: guards.map(({ name }) => hide(name)),
  });
  const byAccess = (a: ChangedEndpoint, b: ChangedEndpoint): number =>
    ACCESS_LEVELS.indexOf(a.access) - ACCESS_LEVELS.indexOf(b.access);
  const weakened = kept.filter(isWeakened).map((pair) => ({
    ...named(pair.after),
    before: { access: pair.before.access, roles: pair.before.roles.map(hide) },
    lostGuards: lostGuards(pair).map(hide),
  }));
  return {
    added: added.map(named).sort(byAccess),
    removed: gone.map(named),
    weakened: weakened.sort(byAccess),
  };
}
