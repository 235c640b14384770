import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { Declaration } from '../inventory-types';
import type { Mirrors } from '../mirrors';
import type { Registry } from '../private-registries';
import { type TomlPlaces, tomlPlacesOf } from '../toml-places';
import {
  type Content,
  generalAmong,
  type Indexes,
  type Origin,
  pyprojectSchema,
  type RequirementList,
  uvIndexesOf,
} from './pyproject-schema';
import { isPublicIndex, normalName, type PythonRequest, parseRequirement, requestOf } from './requirement';

export interface Pyproject {
  file: string;
  name: string | undefined;
  description: string | undefined;
  license: string | null;
  manager: 'pip' | 'poetry' | 'uv' | 'pdm' | 'pipenv';
  requests: PythonRequest[];
  /** Those that may serve any package. */
  indexes: Registry[];
  hasDynamicDependencies: boolean;
  /** Where it says that packages come from, if not from PyPI. */
  sources: ReadonlyMap<string, PackageSource | undefined>;
  isWorkspace: boolean;
}

type Role = Pick<Declaration, 'kind' | 'group'>;

export function parsePyproject(file: string, source: string, mirrors: Mirrors): Pyproject {
  const content = pyprojectSchema.parse(readToml(source));
  const { project, tool } = content;
  const placeOf = tomlPlacesOf(file, source);
  const requests = [...standardRequests(content, placeOf), ...poetryRequests(content, placeOf, mirrors)];
  const sources = statedSources(content, mirrors);
  const name = project.name ?? tool.poetry?.name;
  const license = project.license ?? tool.poetry?.license;
  return {
    file,
    name: name === undefined ? undefined : normalName(name),
    description: project.description ?? tool.poetry?.description,
    license: license && !license.includes('\n') ? license : null,
    manager: tool.poetry ? 'poetry' : tool.uv ? 'uv' : tool.pdm ? 'pdm' : 'pip',
    requests: withSources(requests, sources),
    sources,
    isWorkspace: tool.uv?.workspace !== undefined,
    indexes: generalIndexes(content).map((address) => ({ address, place: file })),
    hasDynamicDependencies: project.dynamic.includes('dependencies') && !tool.poetry,
  };
}

function standardRequests(content: Content, placeOf: TomlPlaces): PythonRequest[] {
  const read = (path: string[], list: RequirementList, role: Role): PythonRequest[] =>
    list
      .filter((entry) => typeof entry === 'string')
      // PDM lists editable folders here.
      .filter((entry) => !entry.startsWith('-e '))
      .map((entry) => {
        const requirement = parseRequirement(entry);
        const place = placeOf([...path, entry], requirement?.name.length);
        if (!requirement) {
          throw new FileFault(`line ${place.line} is not a valid requirement`);
        }
        // `poetry add` and `pdm add` write the entry anew, without its extras or marker.
        const isLost = (content.tool.poetry ?? content.tool.pdm) !== undefined && /[[;]/.test(entry);
        return requestOf(requirement, { ...place, ...role, ...(isLost && { editIn: place.file }) });
      });
  const readGroups = (path: string[], groups: Content['dependency-groups']): PythonRequest[] =>
    Object.entries(groups).flatMap(([group, list]) =>
      read([...path, group], list, { kind: 'development', group }),
    );
  const { project, tool } = content;
  return [
    ...read(['project', 'dependencies'], project.dependencies, { kind: 'production' }),
    ...Object.entries(project['optional-dependencies']).flatMap(([group, list]) =>
      read(['project', 'optional-dependencies', group], list, { kind: 'optional', group }),
    ),
    ...readGroups(['dependency-groups'], content['dependency-groups']),
    ...readGroups(['tool', 'pdm', 'dev-dependencies'], tool.pdm?.['dev-dependencies'] ?? {}),
    ...read(['tool', 'uv', 'dev-dependencies'], tool.uv?.['dev-dependencies'] ?? [], {
      kind: 'development',
      group: 'dev',
    }),
  ];
}

function poetryRequests(
  { project, tool: { poetry } }: Content,
  placeOf: TomlPlaces,
  mirrors: Mirrors,
): PythonRequest[] {
  if (!poetry) {
    return [];
  }
  const read = (path: string[], table: Record<string, Origin[]>, group?: string): PythonRequest[] =>
    Object.entries(table)
      .filter(([name]) => name.toLowerCase() !== 'python')
      .flatMap(([name, choices]) =>
        choices.map((choice) => {
          const range = choice.version === '*' ? '' : (choice.version ?? '');
          const role: Role =
            group === undefined || group === 'main'
              ? { kind: choice.optional ? 'optional' : 'production' }
              : { kind: 'development', group };
          const place = placeOf(['tool', 'poetry', ...path, name]);
          const hasMore = choices.length > 1 || Object.keys(choice).some((key) => key !== 'version');
          return requestOf(
            { name, range, source: sourceOf(choice, poetry.source, mirrors) },
            { ...place, ...role, ...(hasMore && { editIn: place.file }) },
          );
        }),
      );
  return [
    // Beside `project.dependencies`, this table only says where those come from.
    ...(project.dependencies.length > 0 ? [] : read(['dependencies'], poetry.dependencies)),
    ...read(['dev-dependencies'], poetry['dev-dependencies'], 'dev'),
    ...Object.entries(poetry.group).flatMap(([group, { dependencies }]) =>
      read(['group', group, 'dependencies'], dependencies, group),
    ),
  ];
}

function statedSources({ tool }: Content, mirrors: Mirrors): Pyproject['sources'] {
  const known = [...(tool.uv?.index ?? []), ...(tool.poetry?.source ?? [])];
  return new Map(
    Object.entries({ ...tool.poetry?.dependencies, ...tool.uv?.sources }).map(([name, choices]) => [
      normalName(name),
      choices.map((choice) => sourceOf(choice, known, mirrors)).find((source) => source !== 'registry'),
    ]),
  );
}

function withSources(requests: PythonRequest[], sources: Pyproject['sources']): PythonRequest[] {
  return requests.map(({ wish, id }) => ({ wish, id: { ...id, source: sources.get(id.name) ?? id.source } }));
}

/** A member of a uv workspace inherits its root's sources. */
export function asMemberOf(root: Pyproject, member: Pyproject): Pyproject {
  return {
    ...member,
    manager: root.manager,
    requests: withSources(member.requests, root.sources),
  };
}

function sourceOf(choice: Origin, known: Indexes, mirrors: Mirrors): PackageSource {
  if (choice.git || choice.url) {
    return choice.git ? 'git' : 'url';
  }
  if (choice.path || choice.workspace) {
    return 'path';
  }
  const index = choice.source ?? choice.index ?? 'pypi';
  const address = known.find(({ name }) => name === index)?.url;
  const isPublic = address === undefined ? index.toLowerCase() === 'pypi' : isPublicIndex(address, mirrors);
  return isPublic ? 'registry' : 'private';
}

function generalIndexes({ tool: { uv, poetry, pdm } }: Content): string[] {
  return [...uvIndexesOf(uv), ...generalAmong(poetry?.source), ...generalAmong(pdm?.source)];
}
