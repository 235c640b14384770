import type { PackageManager } from '../inventory-types';

/** Where a package came from, as far as one file says. A `registry` may still turn out to be private. */
export type Origin = { kind: 'registry'; url?: string } | { kind: 'git' | 'url' | 'path' };

export interface LockedPackage {
  name: string;
  version: string | null;
  origin: Origin;
  dependencies: { target: LockedPackage; range?: string }[];
  /** The package whose archive holds this copy, or a lockfile for it. */
  fixedBy?: string | undefined;
  license?: string;
  deprecated?: string;
  /** Set only for what no manifest asks for. */
  dev?: boolean;
}

/** `member` is one of the workspace's own packages. Undefined means that the lockfile has no entry. */
export type Resolution = LockedPackage | 'member' | undefined;

/** What every JavaScript lockfile comes down to. Its folders are relative to it, and its own is empty. */
export interface Lock {
  manager: PackageManager;
  /** A version may appear several times: in several places, or with different peers. */
  packages: LockedPackage[];
  /** The workspace's folders, where the format lists them. */
  members?: string[];
  /** The names that some package asks for as a peer. Yarn 1 does not record them. */
  peers: string[];
  resolve(folder: string, name: string, range: string): Resolution;
}

export function peersOf(
  entries: Iterable<{ peerDependencies?: Record<string, string> | undefined }>,
): string[] {
  return [...entries].flatMap(({ peerDependencies }) => Object.keys(peerDependencies ?? {}));
}

/** Adds an edge, unless it leads to a workspace member or to something that was not installed. */
export function dependOn(from: LockedPackage, target: Resolution, range?: string): void {
  if (typeof target === 'object') {
    from.dependencies.push({ target, range });
  }
}
