import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import type { Location } from '../../report/finding';
import { locatorOf } from '../project-files';

/** An element's children by name, such as `groupId`, with properties not yet resolved. */
export type Fields = ReadonlyMap<string, string>;

export interface PomDependency {
  fields: Fields;
  /** As `group:artifact`, where either may be `*`. */
  exclusions: string[];
  location: Location;
}

export interface Repository {
  id: string | undefined;
  address: string;
}

export interface Pom {
  file: string;
  fields: Fields;
  parent: Fields | undefined;
  parentLocation?: Location | undefined;
  /** It is not among the project's files, and `file` holds its coordinates. */
  isOutside?: boolean;
  license: string | undefined;
  properties: Fields;
  modules: string[];
  /** Of every profile, since a build may turn any on. */
  repositories: Repository[];
  dependencies: PomDependency[];
  managed: PomDependency[];
  /** Profiles that bear on dependencies, and are not active by default. */
  idleProfiles: string[];
}

const COORDINATES = ['groupId', 'artifactId', 'version'];

interface Element {
  name: string;
  text: string;
  /** The offset of its content. */
  start: number;
  children: Element[];
}

export function parsePom(file: string, text: string): Pom {
  refuseMergeConflict(text);
  const [project] = select([treeOf(text)], 'project');
  if (!project) {
    throw new FileFault('its root element is not <project>');
  }
  const locate = locatorOf(file, text);
  const profiles = select([project], 'profiles', 'profile');
  const active = profiles.filter(
    (profile) => textsOf([profile], 'activation', 'activeByDefault')[0] === 'true',
  );
  const parts = [project, ...active];
  const dependencyOf = (element: Element): PomDependency => {
    const [artifact = element] = select([element], 'artifactId');
    const name = artifact.text.trim();
    const location = locate(Math.max(artifact.start, text.indexOf(name, artifact.start)), name.length);
    const exclusions = select([element], 'exclusions', 'exclusion').map((each) => nameOf(fieldsOf([each])));
    return { fields: fieldsOf([element]), exclusions, location };
  };
  const parent = select([project], 'parent');
  return {
    file,
    fields: fieldsOf([project]),
    parent: parent.length > 0 ? fieldsOf(parent) : undefined,
    parentLocation: parent.map(dependencyOf)[0]?.location,
    // Maven's reference says that a user may choose among several.
    license: textsOf([project], 'licenses', 'license', 'name').join(' OR ') || undefined,
    properties: fieldsOf(select(parts, 'properties')),
    modules: textsOf([project, ...profiles], 'modules', 'module'),
    repositories: repositoriesIn([project, ...profiles]),
    dependencies: [
      ...select(parts, 'dependencies', 'dependency').map(dependencyOf),
      // An artifact that has moved stands for the one at its new place.
      ...select([project], 'distributionManagement', 'relocation')
        .map(dependencyOf)
        .map((moved) => ({
          ...moved,
          fields: new Map([
            ...COORDINATES.map((name) => [name, `\${project.${name}}`] as const),
            ...moved.fields,
          ]),
        })),
    ],
    managed: select(parts, 'dependencyManagement', 'dependencies', 'dependency').map(dependencyOf),
    idleProfiles: profiles
      .filter((profile) => !active.includes(profile))
      .filter(({ children }) => children.some(({ name }) => name.startsWith('dependenc')))
      .map((profile) => textsOf([profile], 'id')[0] ?? 'default'),
  };
}

export function nameOf(fields: Fields): string {
  return `${fields.get('groupId') ?? ''}:${fields.get('artifactId') ?? ''}`;
}

/** Without those that have only snapshots, which count as private anyway. */
export function repositoriesIn(parts: Element[]): Repository[] {
  return select(parts, 'repositories', 'repository')
    .filter((repository) => textsOf([repository], 'releases', 'enabled')[0] !== 'false')
    .map((repository) => ({
      id: textsOf([repository], 'id')[0],
      address: textsOf([repository], 'url')[0] ?? '',
    }));
}

export function treeOf(text: string): Element {
  const document: Element = { name: '', text: '', start: 0, children: [] };
  const open = [document];
  walkXml(text, {
    open(name, _attributes, start) {
      const element: Element = { name, text: '', start, children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    close: () => open.pop(),
    text(piece) {
      (open.at(-1) ?? document).text += piece;
    },
  });
  return document;
}

export function select(from: Element[], ...path: string[]): Element[] {
  return path.reduce(
    (elements, step) => elements.flatMap(({ children }) => children.filter(({ name }) => name === step)),
    from,
  );
}

export function textsOf(from: Element[], ...path: string[]): string[] {
  return select(from, ...path).map(({ text }) => text.trim());
}

function fieldsOf(elements: Element[]): Fields {
  return new Map(elements.flatMap(({ children }) => children.map(({ name, text }) => [name, text.trim()])));
}
