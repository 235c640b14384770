import { posix } from 'node:path';
import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { dependOn, type Lock, type LockedPackage, type Origin, peersOf, type Resolution } from './lock';
import { isVersion, originOf, splitName } from './specifiers';
import { missingEntry, orBlank, parseYaml, rangesSchema, refuseBlank } from './syntax';

const text = z.string().optional();

const referenceSchema = z.union([
  z.string(),
  z.object({ version: z.string() }).transform(({ version }) => version),
]);
const referencesSchema = z.record(z.string(), referenceSchema).optional();

const importerSchema = z.object({
  dependencies: referencesSchema,
  devDependencies: referencesSchema,
  optionalDependencies: referencesSchema,
});

const snapshotSchema = z.object({ dependencies: rangesSchema, optionalDependencies: rangesSchema });

const entrySchema = z.object({
  name: text,
  version: text,
  deprecated: text,
  peerDependencies: rangesSchema,
  resolution: z.object({ type: text, tarball: text }),
  ...snapshotSchema.shape,
});
type Entry = z.infer<typeof entrySchema>;

/** Before version 9, a lone project's references stand at the top, and `packages` also holds the edges. */
const documentSchema = z.object({
  lockfileVersion: z.string(),
  importers: orBlank(z.record(z.string(), importerSchema)),
  packages: orBlank(z.record(z.string(), entrySchema)),
  snapshots: orBlank(z.record(z.string(), snapshotSchema)),
  ...importerSchema.shape,
});
type LockDocument = z.infer<typeof documentSchema>;

/** Versions 5, 6 and 9. Documents before the last one lock pnpm itself and its plugins. */
export function parsePnpmLock(source: string): Lock {
  refuseBlank(source);
  const locks = parseYaml(source)
    .filter(Boolean)
    .map((document) => readDocument(parseDocument(document)));
  const project = locks.pop();
  if (!project) {
    throw new FileFault('it is empty');
  }
  const tools = locks.flatMap(({ packages }) => packages);
  for (const tool of tools) {
    tool.dev = true;
  }
  return { ...project, packages: [...project.packages, ...tools] };
}

function parseDocument(document: unknown): LockDocument {
  const { data, error } = documentSchema.safeParse(document);
  if (error) {
    const place = error.issues[0]?.path.slice(0, 2).join(' > ') || 'its content';
    throw new FileFault(`it is cut off or was edited by hand: ${place} is incomplete`);
  }
  return data;
}

function readDocument(document: LockDocument): Lock {
  const format = Number.parseInt(document.lockfileVersion, 10);
  const entries = new Map(Object.entries(document.packages ?? {}));
  const snapshots = Object.entries((format >= 7 ? document.snapshots : document.packages) ?? {});
  const byKey = new Map<string, LockedPackage>();
  const unused = new Set(entries.keys());
  for (const [key] of snapshots) {
    const entryKey = entries.has(key) ? key : withoutPeers(key);
    const entry = entries.get(entryKey);
    if (!entry) {
      throw missingEntry(identify(key, format).name);
    }
    unused.delete(entryKey);
    byKey.set(key, toPackage(identify(key, format), entry));
  }
  const [withoutSnapshot] = unused;
  if (withoutSnapshot !== undefined) {
    throw missingEntry(identify(withoutSnapshot, format).name);
  }

  const follow = (name: string, reference: string): LockedPackage => {
    const key = format >= 7 ? `${name}@${reference}` : `/${name}${format >= 6 ? '@' : '/'}${reference}`;
    // The reference of an alias is a whole key.
    const found = byKey.get(key) ?? byKey.get(reference);
    if (!found) {
      throw missingEntry(name);
    }
    return found;
  };

  for (const [key, snapshot] of snapshots) {
    const from = byKey.get(key);
    for (const [name, reference] of Object.entries({
      ...snapshot.dependencies,
      ...snapshot.optionalDependencies,
    })) {
      if (from && !reference.startsWith('link:')) {
        dependOn(from, follow(name, reference));
      }
    }
  }

  const importers = new Map(Object.entries(document.importers ?? { '.': document }));
  const packages = [...byKey.values()];
  const followLink = (folder: string, name: string, path: string): Resolution => {
    if (importers.has(posix.join(folder, path, '.'))) {
      return 'member';
    }
    const linked: LockedPackage = { name, version: null, origin: { kind: 'path' }, dependencies: [] };
    packages.push(linked);
    return linked;
  };

  const direct = new Map<string, Map<string, Resolution>>();
  for (const [folder, { dependencies, devDependencies, optionalDependencies }] of importers) {
    const byName = new Map<string, Resolution>();
    for (const [name, reference] of Object.entries({
      ...devDependencies,
      ...dependencies,
      ...optionalDependencies,
    })) {
      const isLink = reference.startsWith('link:');
      byName.set(
        name,
        isLink ? followLink(folder, name, reference.slice('link:'.length)) : follow(name, reference),
      );
    }
    direct.set(folder === '.' ? '' : folder, byName);
  }
  return {
    manager: 'pnpm',
    peers: peersOf(entries.values()),
    packages,
    members: [...direct.keys()],
    resolve: (folder, name) => direct.get(folder)?.get(name),
  };
}

function withoutPeers(key: string): string {
  return key.replace(/\(.*$/, '');
}

/** Keys are `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and the same without `/` in 9. */
function identify(key: string, format: number): { name: string; rest: string } {
  if (format >= 6) {
    return splitName(withoutPeers(key).replace(/^\//, ''));
  }
  const [, name = key, rest = ''] = /^\/((?:@[^/]+\/)?[^/]+)\/([^_]+)/.exec(key) ?? [];
  return { name, rest };
}

function toPackage({ name, rest }: { name: string; rest: string }, entry: Entry): LockedPackage {
  return {
    name: entry.name ?? name,
    version: entry.version ?? (isVersion(rest) ? rest : null),
    origin: originOfEntry(entry, rest),
    dependencies: [],
    deprecated: entry.deprecated,
  };
}

function originOfEntry({ resolution: { type, tarball } }: Entry, rest: string): Origin {
  if (type !== undefined) {
    return { kind: type === 'directory' ? 'path' : type === 'git' ? 'git' : 'url' };
  }
  if (isVersion(rest)) {
    // A registry's tarball is recorded if its address is unusual, and may be relative to the registry.
    return { kind: 'registry', url: tarball?.includes('://') ? tarball : undefined };
  }
  return tarball === undefined ? { kind: 'url' } : originOf(tarball);
}
