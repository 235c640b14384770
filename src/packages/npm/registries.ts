import type { PackageNode } from '../inventory-types';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { describeRegistry, type Registry } from '../private-registries';
import type { Origin } from './lock';
import { DEFAULT_REGISTRY } from './tool-settings';

/** npm's registry, and open mirrors to which nobody can publish a private package. */
const PUBLIC_HOSTS = [
  'registry.npmjs.org',
  'registry.npmjs.com',
  'registry.yarnpkg.com',
  'registry.npmmirror.com',
  'registry.npm.taobao.org',
  'registry.nlark.com',
  'r.cnpmjs.org',
];

/** `scope` is `DEFAULT_REGISTRY` or such as `@acme`. */
export type ScopedRegistry = Registry & { scope: string };

export type SourceJudge = (
  name: string,
  origin: Origin,
) => Pick<PackageNode, 'source' | 'mayComeFrom' | 'isPublic'>;

export function isPublicRegistry(address: string, mirrors: Mirrors): boolean {
  return isOpenRegistry(address, PUBLIC_HOSTS, mirrors);
}

/** Empty for a name without one. */
export function scopeOf(name: string): string {
  return /^@[^/]+/.exec(name)?.[0].toLowerCase() ?? '';
}

/** Goes by the package's scope, then by its address in the lockfile, then by the default registry. */
export function sourceJudge(
  registries: readonly ScopedRegistry[],
  ownScopes: ReadonlySet<string>,
  lockfile: string,
  mirrors: Mirrors,
): SourceJudge {
  // A scope gets a registry of its own because its packages are nowhere else, so no mirror makes it public.
  const privateScopes = new Set(
    registries
      .filter(({ address }) => !isPublicRegistry(address, []))
      .map(({ scope }) => scope.toLowerCase()),
  );
  const general = registries.find(
    ({ scope, address }) => scope === DEFAULT_REGISTRY && !isPublicRegistry(address, mirrors),
  );
  return (name, origin) => {
    if (origin.kind !== 'registry') {
      return { source: origin.kind };
    }
    const scope = scopeOf(name);
    if (privateScopes.has(scope) || scope === '@jsr') {
      return { source: 'private' };
    }
    if (ownScopes.has(scope)) {
      return { source: 'private', mayComeFrom: `your own scope ${scope}` };
    }
    if (origin.url !== undefined && isPublicRegistry(origin.url, mirrors)) {
      return { source: 'registry', isPublic: true };
    }
    const registry = origin.url === undefined ? general : { address: origin.url, place: lockfile };
    return registry ? { source: 'private', mayComeFrom: describeRegistry(registry) } : { source: 'registry' };
  };
}
