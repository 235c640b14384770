import * as z from 'zod';
import { dependOn, type Lock, type LockedPackage, peersOf, type Resolution } from './lock';
import { isVersion, originOf, splitName, unalias } from './specifiers';
import { parseJson, rangesSchema } from './syntax';

const lockSchema = z.object({
  workspaces: z.record(z.string(), z.object({ name: z.string().optional() })),
  /** `name@resolution` comes first. What follows depends on the kind of source. */
  packages: z.record(z.string(), z.tuple([z.string()], z.unknown())).optional(),
});

const edgesSchema = z.object({
  bundled: z.boolean().optional().catch(undefined),
  dependencies: rangesSchema,
  optionalDependencies: rangesSchema,
  peerDependencies: rangesSchema,
});

/** `bun.lock`. A key is the way to a package's place, such as `parent/@scope/child`. */
export function parseBunLock(text: string): Lock {
  const lock = lockSchema.parse(parseJson(text));
  const entries = Object.entries(lock.packages ?? {});
  const byKey = new Map(entries.map(([key, [id, registry]]) => [key, toPackage(id, registry)]));

  const find = (parentKey: string, name: string): Resolution => {
    const parents = parentKey.match(/(?:@[^/]+\/)?[^/]+/g) ?? [];
    for (let depth = parents.length; depth >= 0; depth--) {
      const found = byKey.get([...parents.slice(0, depth), name].join('/'));
      if (found) {
        return found;
      }
    }
    return undefined;
  };

  const peers: string[] = [];
  for (const [key, fields] of entries) {
    const from = byKey.get(key);
    if (typeof from === 'object') {
      const edges = edgesSchema.parse(fields.find((field) => typeof field === 'object') ?? {});
      peers.push(...peersOf([edges]));
      from.fixedBy = edges.bundled ? key.match(/(?:@[^/]+\/)?[^/]+/g)?.at(-2) : undefined;
      const ranges = { ...edges.peerDependencies, ...edges.dependencies, ...edges.optionalDependencies };
      for (const [name, range] of Object.entries(ranges)) {
        dependOn(from, find(key, name), unalias(name, range).range);
      }
    }
  }
  return {
    manager: 'bun',
    packages: [...byKey.values()].filter((each) => each !== 'member'),
    members: Object.keys(lock.workspaces),
    peers,
    resolve: (folder, name) => find(folder === '' ? '' : (lock.workspaces[folder]?.name ?? ''), name),
  };
}

function toPackage(id: string, registry: unknown): LockedPackage | 'member' {
  const { name, rest } = splitName(id);
  if (/^(?:workspace|root):/.test(rest)) {
    return 'member';
  }
  if (isVersion(rest)) {
    const url = typeof registry === 'string' && registry !== '' ? registry : undefined;
    return { name, version: rest, origin: { kind: 'registry', url }, dependencies: [] };
  }
  // A local tarball is written as a bare path.
  return {
    name,
    version: null,
    origin: rest.includes(':') ? originOf(rest) : { kind: 'path' },
    dependencies: [],
  };
}
