import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { Mirrors } from '../mirrors';
import { parseJson } from '../npm/syntax';
import { PackageList } from '../package-list';
import { tomlPlacesOf } from '../toml-places';
import type { PythonLock } from './lock';
import type { Pyproject } from './pyproject';
import { isPublicIndex, normalName, requestOf, soundsLikeDevelopment, sourceOfAddress } from './requirement';

/** Every other table is a category of packages. */
const SETTINGS = new Set(['source', 'requires', 'scripts', 'pipenv', 'pipfile', 'build-system']);

const text = z.string().optional();
const tableSchema = z.object({
  version: text,
  index: text,
  git: text,
  hg: text,
  svn: text,
  bzr: text,
  file: text,
  path: text,
});
type Entry = z.infer<typeof tableSchema>;

const entrySchema = z.union([z.string().transform((version): Entry => ({ version })), tableSchema]);
const categoriesSchema = z.record(z.string(), z.record(z.string(), entrySchema));
const indexesSchema = z.array(z.object({ name: text, url: z.string() })).default([]);
type Indexes = z.infer<typeof indexesSchema>;

export function parsePipfile(file: string, source: string, mirrors: Mirrors): Pyproject {
  const toml = readToml(source);
  const { source: indexes } = z.object({ source: indexesSchema }).parse(toml);
  const categories = categoriesSchema.parse(
    Object.fromEntries(Object.entries(toml).filter(([key]) => !SETTINGS.has(key))),
  );
  const placeOf = tomlPlacesOf(file, source);
  const requests = Object.entries(categories).flatMap(([group, entries]) =>
    Object.entries(entries).map(([name, entry]) =>
      requestOf(
        { name: name.replace(/\[.*/, ''), range: rangeOf(entry), source: sourceOf(entry, indexes, mirrors) },
        {
          ...placeOf([group, name]),
          ...(group === 'packages'
            ? { kind: 'production' }
            : { kind: soundsLikeDevelopment(group) ? 'development' : 'optional', group }),
        },
      ),
    ),
  );
  return {
    file,
    name: undefined,
    description: undefined,
    license: null,
    manager: 'pipenv',
    requests,
    indexes: indexes.map(({ url }) => ({ address: url, place: file })),
    hasDynamicDependencies: false,
    sources: new Map(),
    isWorkspace: false,
  };
}

export function parsePipfileLock(source: string, mirrors: Mirrors): PythonLock {
  const { _meta: meta, ...rest } = z.record(z.string(), z.unknown()).parse(parseJson(source));
  if (meta === undefined) {
    throw new FileFault('it has no "_meta"');
  }
  const { sources: indexes } = z.object({ sources: indexesSchema }).parse(meta);
  const list = new PackageList();
  const withIndex = new Set<string>();
  for (const [category, entries] of Object.entries(categoriesSchema.parse(rest))) {
    for (const [written, entry] of Object.entries(entries)) {
      const name = normalName(written);
      // Older versions of Pipenv search every index for a package that names none.
      const index = entry.index ?? indexes.find(({ url }) => !isPublicIndex(url, mirrors))?.name;
      const version = /^===?(.+)/.exec(entry.version ?? '')?.[1] ?? null;
      const node = list.add({ name, version, source: sourceOf({ ...entry, index }, indexes, mirrors) });
      node.dev = (node.dev ?? true) && soundsLikeDevelopment(category);
      if (entry.index !== undefined) {
        withIndex.add(name);
      }
    }
  }
  const ofUnknownIndex = list.nodes.filter(({ name }) => !withIndex.has(name));
  return { list, members: [{ folder: '.' }], lacksGraph: true, ofUnknownIndex };
}

function rangeOf({ version = '' }: Entry): string {
  return version.replace(/\s/g, '').replace(/^\*$/, '');
}

function sourceOf(
  { git, hg, svn, bzr, file, path, index }: Entry,
  indexes: Indexes,
  mirrors: Mirrors,
): PackageSource {
  if (git ?? hg ?? svn ?? bzr) {
    return 'git';
  }
  const address = file ?? path;
  if (address !== undefined) {
    return sourceOfAddress(address);
  }
  const url = indexes.find(({ name }) => name === index)?.url;
  const isPublic = url === undefined ? index === undefined || index === 'pypi' : isPublicIndex(url, mirrors);
  return isPublic ? 'registry' : 'private';
}
