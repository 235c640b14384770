import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { PackageNode } from '../inventory-types';
import type { Machine } from '../machine';
import type { Mirrors } from '../mirrors';
import { type Registry, withhold } from '../private-registries';
import { type Repository, repositoriesIn, select, textsOf, treeOf } from './pom';
import { isOfPublicGroup, isPublicRepository } from './public-repositories';

const SETTINGS_OPTION = /(?:^|\s)(?:-g?s|--(?:global-)?settings)(?:\s+|=)?["']?([^\s"']+)/g;

export type NamedRegistry = Registry & { id?: string };

export interface MavenSettings {
  /** Mirrors, and the repositories of every profile: a build may turn any on. */
  repositories: NamedRegistry[];
  localRepository: string;
}

/** The settings that Maven would read in `folder`, and those that a project keeps for its CI. */
export function readMavenSettings(machine: Machine, folder: string): MavenSettings {
  const installed = [...machine.under('MAVEN_HOME'), ...machine.under('M2_HOME')];
  const homes = installed.length > 0 ? installed : machine.prefixesOf('mvn');
  const paths = [
    ...namedIn(machine.variable('MAVEN_ARGS') ?? '', resolve(machine.root, folder)),
    ...machine
      .upFrom(folder, join('.mvn', 'maven.config'))
      .flatMap((path) => namedIn(machine.read(path, String) ?? '', dirname(dirname(path)))),
    ...machine.upFrom(folder, join('.mvn', 'settings.xml'), join('.m2', 'settings.xml'), 'settings.xml'),
    machine.inHome('.m2', 'settings.xml'),
    // The second is Homebrew's.
    ...homes.flatMap((home) => ['conf', 'libexec/conf'].map((each) => join(home, each, 'settings.xml'))),
  ];
  const files = paths.map((path) => ({
    place: machine.placeOf(path),
    settings: machine.read(path, parseSettings),
  }));
  const local = files.map(({ settings }) => settings?.localRepository).find(Boolean);
  return {
    repositories: files.flatMap(({ place, settings }) =>
      (settings === null ? [{ address: '' }] : (settings?.repositories ?? [])).map((each) => ({
        ...each,
        place,
      })),
    ),
    localRepository: machine.pathOf(local?.replace(/^\$\{user\.home\}/, '~') ?? '~/.m2/repository'),
  };
}

/** Neither Maven's nor Gradle's files say which repository has an artifact, but the local repository may. */
export function markPrivateArtifacts(
  nodes: readonly PackageNode[],
  { repositories, localRepository }: MavenSettings,
  machine: Machine,
  mirrors: Mirrors,
): void {
  const closed = repositories.filter(({ address }) => !isPublicRepository(address, mirrors));
  const publicIds = ['central', ...repositories.map(({ id }) => id)].filter(
    (id) => !closed.some((each) => each.id === id),
  );
  for (const node of nodes.filter(({ source }) => source === 'registry')) {
    const [group = '', artifact = ''] = node.name.split(':');
    const folder = join(localRepository, ...group.split('.'), artifact);
    const record = join(folder, node.version ?? '', '_remote.repositories');
    const origins = machine.read(record, parseOrigins) ?? [];
    if (isOfPublicGroup(node.name) || origins.some((id) => publicIds.includes(id))) {
      node.isPublic = true;
    }
    // Built on this machine, or fetched by settings that are not in sight, such as a parent's.
    const isFromElsewhere = origins.length > 0 || existsSync(join(folder, 'maven-metadata-local.xml'));
    withhold(
      [node],
      [...closed, ...(isFromElsewhere ? [{ address: '', place: machine.placeOf(localRepository) }] : [])],
    );
  }
}

function namedIn(options: string, project: string): string[] {
  return [...options.matchAll(SETTINGS_OPTION)].map(([, path = '']) =>
    resolve(project, path.replace(/^\$\{(?:maven\.multiModuleProject|session\.root)Directory\}/, '.')),
  );
}

function parseSettings(text: string): { repositories: Repository[]; localRepository: string | undefined } {
  const settings = select([treeOf(text)], 'settings');
  const mirrors = select(settings, 'mirrors', 'mirror')
    .filter((mirror) => textsOf([mirror], 'blocked')[0] !== 'true')
    .map((mirror) => ({ id: textsOf([mirror], 'id')[0], address: textsOf([mirror], 'url')[0] ?? '' }));
  return {
    repositories: [...mirrors, ...repositoriesIn([...settings, ...select(settings, 'profiles', 'profile')])],
    localRepository: textsOf(settings, 'localRepository')[0],
  };
}

/** Each line is `file>repository=`. One that was installed here names none. */
function parseOrigins(text: string): string[] {
  return [...text.matchAll(/^[^#>\n]+>(.*)=$/gm)].map(([, id = '']) => id);
}
