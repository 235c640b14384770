// A restricted package lies on npm's registry like any other, and no lockfile tells it apart. But it always has a scope.
import type { Manifest } from './manifest';
import { isPublicRegistry, scopeOf } from './registries';
import { DEFAULT_REGISTRY, scopeKey, type ToolSettings } from './tool-settings';

/** Projects name their own stubs like this. */
const COMMON_SCOPE = '@types';
const REPOSITORY_OWNER = /([\w.-]+)\/[\w.-]+\/?(?:#.*)?$/;

/** The scopes whose packages may be restricted, because they seem to be the team's own. */
export function ownScopes(manifests: readonly Manifest[], settings: readonly ToolSettings[]): Set<string> {
  const scopesWhere = (holds: (manifest: Manifest) => boolean): string[] =>
    manifests.filter(holds).map(({ name = '' }) => scopeOf(name));
  const closed = scopesWhere(
    ({ publishConfig: { access, registry } = {} }) =>
      access === 'restricted' || (registry !== undefined && !isPublicRegistry(registry, [])),
  );
  // A scoped package is restricted unless it is published as public.
  const open = new Set(scopesWhere(({ publishConfig }) => publishConfig?.access === 'public'));
  const signedIn = settings.some(({ hasToken }) => hasToken)
    ? [
        ...settings.flatMap(({ scope, registries }) => [scope, ...registries.map(([named]) => named)]),
        ...manifests.map(({ repository = '' }) => REPOSITORY_OWNER.exec(repository)?.[1]),
      ].flatMap((scope) => (scope && scope !== DEFAULT_REGISTRY ? scopeKey(scope).toLowerCase() : []))
    : [];
  const doubtful = [...scopesWhere(() => true), ...signedIn].filter((scope) => !open.has(scope));
  return new Set([...closed, ...doubtful].filter((scope) => scope !== '' && scope !== COMMON_SCOPE));
}
