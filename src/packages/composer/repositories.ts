import * as z from 'zod';
import type { PackageSource } from '../../report/details/dependencies';
import type { PackageNode } from '../inventory-types';
import { nameMatcher } from '../lookups/public-packages';
import type { Machine } from '../machine';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { parseJson } from '../npm/syntax';
import { type Registry, withhold } from '../private-registries';
import { type ComposerJson, type Repository, repositoriesSchema } from './composer-json';
import type { LockedPackage } from './composer-lock';

const PUBLIC_REPOSITORIES = ['packagist.org', 'repo.packagist.org', 'packagist.phpcomposer.com'];
const BRANCH = /^dev-|[.-]x-dev$/i;
const filterSchema = z.object({
  only: z.array(z.string()).optional(),
  exclude: z.array(z.string()).default([]),
});

/** A branch is no release, so no advisory's range speaks of it. */
export function isBranch(version: string): boolean {
  return BRANCH.test(version);
}

export function sourceOf(locked: LockedPackage, manifest: ComposerJson | undefined): PackageSource {
  if (locked.dist?.type === 'path') {
    return 'path';
  }
  const plain = (address: string | null | undefined): string | undefined =>
    address
      ?.toLowerCase()
      .replace(/^.*(?:@|\/\/)|(?:\.git)?\/?$/g, '')
      .replace(':', '/');
  const isFromGit =
    !locked['notification-url'] &&
    manifest?.repositories.some(({ url }) => url !== undefined && plain(url) === plain(locked.source?.url));
  return isFromGit || isBranch(locked.version) ? 'git' : 'registry';
}

/** A package names the repository that counts its downloads. One that names none may be from any. */
export function markPrivatePackages(
  nodes: readonly PackageNode[],
  { manifest, locked }: { manifest: ComposerJson | undefined; locked: ReadonlyMap<string, LockedPackage> },
  machine: Machine,
  mirrors: Mirrors,
): void {
  const isClosed = ({ address }: Registry): boolean => !isOpenRegistry(address, PUBLIC_REPOSITORIES, mirrors);
  const homes = machine.under('COMPOSER_HOME', 'config.json');
  const usual = [
    ...machine.under('APPDATA', 'Composer', 'config.json'),
    machine.inConfigHome('composer', 'config.json'),
    machine.inHome('.composer', 'config.json'),
  ];
  const registries = [
    ...(manifest?.repositories ?? []).map((each) => registryOf(each, manifest?.file ?? '')),
    ...(homes.length > 0 ? homes : usual).flatMap((path) => {
      const found = machine.read(path, parseConfig);
      return (found === null ? [{}] : (found ?? [])).map((each) => registryOf(each, machine.placeOf(path)));
    }),
  ].filter(isClosed);
  for (const node of nodes) {
    const address = locked.get(node.name)?.['notification-url'];
    const origin = address ? { address, place: 'composer.lock' } : undefined;
    node.isPublic = node.source === 'registry' && origin !== undefined && !isClosed(origin);
    withhold([node], origin ? [origin] : registries);
  }
}

function registryOf(repository: Repository, place: string): Registry {
  const { only, exclude = [] } = filterSchema.safeParse(repository).data ?? {};
  const [isIncluded, isExcluded] = [nameMatcher(only ?? ['*']), nameMatcher(exclude)];
  return { address: repository.url ?? '', place, serves: (name) => isIncluded(name) && !isExcluded(name) };
}

function parseConfig(text: string): Repository[] {
  return z.object({ repositories: repositoriesSchema }).parse(parseJson(text)).repositories;
}
