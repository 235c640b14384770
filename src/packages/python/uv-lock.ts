import * as z from 'zod';
import { groupBy } from '../../base/collections';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { PackageNode } from '../inventory-types';
import type { Mirrors } from '../mirrors';
import { PackageList } from '../package-list';
import type { PythonLock } from './lock';
import { isPublicIndex, normalName } from './requirement';

const name = z.string().transform(normalName);
const sourceSchema = z.record(z.string(), z.string());
const edges = z.array(z.object({ name, version: z.string().optional(), source: sourceSchema.optional() }));
const edgesByGroup = z.record(z.string(), edges).default({});
const packageSchema = z.object({
  name,
  version: z.string().optional(),
  source: sourceSchema,
  dependencies: edges.default([]),
  'optional-dependencies': edgesByGroup,
  'dev-dependencies': edgesByGroup,
});
const limits = z.array(z.object({ name, specifier: z.string().default('') })).default([]);
const lockSchema = z.object({
  version: z.literal(1),
  manifest: z
    .object({ members: z.array(name).default([]), overrides: limits, constraints: limits })
    .prefault({}),
  package: z.array(packageSchema).default([]),
});

type Locked = z.infer<typeof packageSchema>;

export function parseUvLock(text: string, mirrors: Mirrors): PythonLock {
  const toml = readToml(text);
  const { manifest, package: packages } = lockSchema.parse(toml);
  const list = new PackageList();
  const byName = groupBy(packages, (locked) => locked.name);
  const isMember = (locked: Locked): boolean =>
    manifest.members.includes(locked.name) || folderOfMember(locked) === '.';
  const nodeOf = (locked: Locked): PackageNode =>
    list.add({ name: locked.name, version: locked.version ?? null, source: sourceOf(locked, mirrors) });

  // An edge names its version and source only where the name is not enough.
  const targetOf = (edge: z.infer<typeof edges>[number]): Locked => {
    const target = byName
      .get(edge.name)
      ?.find(
        ({ version, source }) =>
          (edge.version ?? version) === version &&
          JSON.stringify(edge.source ?? source) === JSON.stringify(source),
      );
    if (!target) {
      throw new FileFault(`it is cut off or incomplete: ${edge.name} is needed, but has no entry`);
    }
    return target;
  };
  const usedBy = (locked: Locked): PackageNode[] =>
    [
      ...locked.dependencies,
      ...Object.values(locked['optional-dependencies']).flat(),
      ...(isMember(locked) ? Object.values(locked['dev-dependencies']).flat() : []),
    ]
      .map(targetOf)
      .filter((target) => !isMember(target))
      .map(nodeOf);

  for (const locked of packages.filter((each) => !isMember(each))) {
    const node = nodeOf(locked);
    const override = manifest.overrides.find((each) => each.name === node.name);
    const limit = override ?? manifest.constraints.find((each) => each.name === node.name);
    if (limit) {
      node.pin = {
        by: `"${override ? 'override' : 'constraint'}-dependencies" under [tool.uv]`,
        range: limit.specifier,
      };
    }
    for (const target of usedBy(locked)) {
      list.link(node, target);
    }
  }
  const members = packages
    .filter(isMember)
    .map((locked) => ({ name: locked.name, folder: folderOfMember(locked) ?? '.', uses: usedBy(locked) }));
  if (members.length === 0 && toml.manifest === undefined) {
    throw new FileFault('it is cut off or incomplete: the project itself has no entry');
  }
  // A workspace's root need not be a package, but may still have dependency groups.
  const root = members.some(({ folder }) => folder === '.') ? [] : [{ folder: '.' }];
  return {
    list,
    members: [...root, ...members].sort((a, b) => Number(b.folder === '.') - Number(a.folder === '.')),
  };
}

function folderOfMember({ source }: Locked): string | undefined {
  return source.editable ?? source.virtual ?? source.directory;
}

function sourceOf({ source }: Locked, mirrors: Mirrors): PackageSource {
  if (source.registry !== undefined) {
    return isPublicIndex(source.registry, mirrors) ? 'registry' : 'private';
  }
  if (source.git !== undefined) {
    return 'git';
  }
  return source.url === undefined ? 'path' : 'url';
}
