import type { PackageNode, PackageProject } from './inventory-types';
import { canonicalName, nameMatcher } from './lookups/public-packages';

/** A registry that a tool is set to use. The address may hold a password, and is empty if it is not known. */
export interface Registry {
  address: string;
  /** The file or variable that names it. */
  place: string;
  /** For one that is known to serve only some packages. */
  serves?(name: string): boolean;
}

/** By its host alone, since a token can be in the path as well as before the `@`. */
export function describeRegistry({ address, place }: Registry): string {
  const text = address.replace(/^(?:sparse|registry)\+/, '');
  const url =
    /^https?:\/\/[^$]*$/i.test(text.replace(/\/\/[^/]*@/, '//')) && URL.canParse(text) && new URL(text);
  // A password with a slash in it would pass for the host.
  const isSound = url && !/[^/]@/.test(url.pathname + url.search + url.hash);
  return isSound ? `${url.host} (${place})` : `the registry in ${place}`;
}

/**
 * A company's registry serves public and private packages alike. A leaked name invites a look-alike on the public
 * registry, so whatever may come from one of these counts as private.
 */
export function withhold(nodes: readonly PackageNode[], registries: readonly Registry[]): void {
  for (const node of nodes.filter(({ source, isPublic }) => source === 'registry' && !isPublic)) {
    const registry = registries.find((each) => each.serves?.(node.name) ?? true);
    if (registry) {
      node.source = 'private';
      node.mayComeFrom = describeRegistry(registry);
    }
  }
}

/** A name that one lockfile shows to be private stays so where another manifest cannot tell. */
export function privateNamesOf({ ecosystem, nodes }: PackageProject): string[] {
  return nodes.filter(({ source }) => source === 'private').map(({ name }) => `${ecosystem} ${name}`);
}

/** Gives back what was withheld only in doubt, if another project's files or the user's `globs` settle that. */
export function releasePublic(projects: readonly PackageProject[], globs: readonly string[]): void {
  const shownPublic = new Set(
    projects.flatMap(({ ecosystem, nodes }) =>
      nodes.filter(({ isPublic }) => isPublic).map(({ name }) => `${ecosystem} ${name}`),
    ),
  );
  for (const { ecosystem, nodes } of projects) {
    const isVouchedFor = nameMatcher(globs.map((glob) => canonicalName(ecosystem, glob)));
    for (const node of nodes.filter(({ mayComeFrom }) => mayComeFrom !== undefined)) {
      if (shownPublic.has(`${ecosystem} ${node.name}`) || isVouchedFor(node.name)) {
        node.source = 'registry';
        node.mayComeFrom = undefined;
      }
    }
  }
}
