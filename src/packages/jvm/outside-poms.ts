import { join } from 'node:path';
import { remember } from '../../base/collections';
import type { Machine } from '../machine';
import { exactVersion } from './coordinates';
import { type Fields, nameOf, type Pom, type PomDependency, parsePom } from './pom';
import type { PublishedPom, PublishedPoms } from './published-pom';

/** Anything else could lead out of the local repository. */
const NAME = /^\w[\w-]*(?:\.[\w-]+)*:\w[\w.-]*$/;

export interface Coordinates {
  name: string;
  version: string;
}

/** Undefined unless they name one release. */
export function coordinatesIn(fields: Fields): Coordinates | undefined {
  const name = nameOf(fields);
  const version = exactVersion(fields.get('version') ?? '');
  return version !== null && NAME.test(name) ? { name, version } : undefined;
}

export function idOf({ name, version }: Coordinates): string {
  return `${name}:${version}`;
}

/** The POMs in Maven's local repository, and those that were looked up. Nothing is fetched here. */
export class OutsidePoms {
  /** The artifacts that a looked-up POM names, which shows that they are public. */
  readonly namedInPublic = new Set<string>();
  private readonly found = new Map<string, Pom | undefined>();

  constructor(
    private readonly machine: Machine,
    private readonly localRepository: string,
    private readonly published: PublishedPoms,
  ) {}

  find(fields: Fields): Pom | undefined {
    const wanted = coordinatesIn(fields);
    return (
      wanted && remember(this.found, idOf(wanted), () => this.readLocal(wanted) ?? this.readPublished(wanted))
    );
  }

  private readLocal(wanted: Coordinates): Pom | undefined {
    const [group = '', artifact = ''] = wanted.name.split(':');
    const path = join(
      this.localRepository,
      ...group.split('.'),
      artifact,
      wanted.version,
      `${artifact}-${wanted.version}.pom`,
    );
    const pom = this.machine.read(path, (text) => parsePom(idOf(wanted), text));
    return pom ? { ...pom, isOutside: true } : undefined;
  }

  private readPublished(wanted: Coordinates): Pom | undefined {
    const published = this.published[idOf(wanted)];
    const pom = published ? toPom(wanted, published) : undefined;
    for (const fields of pom
      ? [pom.parent, ...[...pom.dependencies, ...pom.managed].map((each) => each.fields)]
      : []) {
      if (fields) {
        this.namedInPublic.add(nameOf(fields));
      }
    }
    return pom;
  }
}

function toPom(own: Coordinates, published: PublishedPom): Pom {
  const file = idOf(own);
  const parts = [
    published,
    ...(published.profiles ?? []).filter(({ activation }) => activation?.activeByDefault === 'true'),
  ];
  const location = { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const dependenciesIn = (section: 'dependencies' | 'dependencyManagement'): PomDependency[] =>
    parts
      .flatMap((part) => part[section] ?? [])
      .map(({ exclusions, ...fields }) => ({
        fields: fieldsOf(fields),
        exclusions: exclusions ?? [],
        location,
      }));
  return {
    file,
    isOutside: true,
    fields: fieldsOf({ ...own }),
    parent: published.parent?.name ? fieldsOf(published.parent) : undefined,
    license: undefined,
    properties: new Map(
      parts.flatMap(({ properties }) => properties ?? []).map(({ name, value }) => [name, value ?? '']),
    ),
    modules: [],
    repositories: [],
    dependencies: dependenciesIn('dependencies'),
    managed: dependenciesIn('dependencyManagement'),
    idleProfiles: [],
  };
}

/** The service gives an empty string for what a POM leaves out. */
function fieldsOf({ name, ...rest }: Record<string, string | null | undefined>): Fields {
  const [groupId, artifactId] = name?.split(':') ?? [];
  return new Map(
    Object.entries({ groupId, artifactId, ...rest }).flatMap(([key, value]) => (value ? [[key, value]] : [])),
  );
}
