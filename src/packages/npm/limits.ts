import { firstFew } from '../../base/text';
import type { Declaration, PackageNode } from '../inventory-types';
import type { Workspace } from './workspaces';

const NAMES_SHOWN = 5;
const ONLY_DIRECT = 'only direct dependencies are listed, with a version only where it is pinned';

interface Outcome {
  nodes: readonly PackageNode[];
  declarations: readonly Declaration[];
  /** Names that a manifest asks for and the lockfile lacks. */
  unlocked: readonly string[];
  /** How many installed files and folders could not be read. */
  unreadable: number;
}

/** Sentences on what a workspace's files cannot tell. */
export function limitsOf(
  workspace: Workspace,
  { nodes, declarations, unlocked, unreadable }: Outcome,
): string[] {
  const { folder, lock, lockfiles, manifests } = workspace;
  const [lockfile, ...others] = lockfiles;
  const subject = lockfile ?? manifests[0]?.path;
  const limits: string[] = [];
  if (!lock) {
    limits.push(whyNoLock(workspace));
  } else if (!manifests.some((manifest) => manifest.folder === folder)) {
    limits.push(
      `${lockfile} has no usable package.json beside it, so it is not known which packages that asks for.`,
    );
  }
  if (lock && unlocked.length > 0) {
    const names = firstFew(unlocked, NAMES_SHOWN);
    limits.push(
      `${lockfile} is out of date or cut off: it lacks ${names}. What that brings in is not listed.`,
    );
  }
  const uncatalogued = declarations
    .filter(({ range }) => range.startsWith('catalog:'))
    .map(({ name }) => name);
  if (uncatalogued.length > 0) {
    limits.push(`No catalogue gives the range of ${firstFew([...new Set(uncatalogued)], NAMES_SHOWN)}.`);
  }
  if (others.length > 0) {
    limits.push(`${lockfile} was chosen over ${others.join(' and ')}, which may lock other versions.`);
  }
  if (lock?.manager === 'pnpm') {
    limits.push("pnpm's lockfile does not say which ranges packages ask of each other.");
  }
  if (nodes.some(({ source }) => source === 'private')) {
    limits.push(
      `Packages in ${subject} that may come from a registry other than npm's or a known mirror count as private, unless the setting lookups.publicMirrors names that registry. So do those of your own scope.`,
    );
  }
  if (unreadable > 0) {
    limits.push(`Part of ${folder}node_modules could not be read, so some licences and sizes are missing.`);
  }
  return limits;
}

function whyNoLock({ folder, lockfiles: [lockfile], hasBinaryLock, manifests }: Workspace): string {
  if (lockfile !== undefined) {
    return `${lockfile} could not be used, so ${ONLY_DIRECT}.`;
  }
  if (hasBinaryLock) {
    return `${folder}bun.lockb is binary, so ${ONLY_DIRECT}. "bun install --save-text-lockfile" writes a bun.lock, which can be read.`;
  }
  return `${manifests[0]?.path} has no lockfile, so ${ONLY_DIRECT}.`;
}
