import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { looseText } from '../../code/imports/loose-schemas';
import { dependOn, type Lock, type LockedPackage, peersOf, type Resolution } from './lock';
import { licenseSchema, workspacesSchema } from './manifest';
import { memberMatcher } from './member-globs';
import { isVersion, originOf, unalias } from './specifiers';
import { parseJson, rangesSchema } from './syntax';

const MODULES = 'node_modules/';
/** Each level lengthens every path below it. Real trees have about ten. */
const MAX_LEVELS = 100;

const entrySchema = z.object({
  name: looseText,
  version: looseText,
  resolved: looseText,
  inBundle: z.boolean().optional().catch(undefined),
  hasShrinkwrap: z.boolean().optional().catch(undefined),
  link: z.boolean().optional(),
  license: licenseSchema,
  deprecated: looseText,
  workspaces: workspacesSchema.catch(undefined),
  dependencies: rangesSchema,
  optionalDependencies: rangesSchema,
  peerDependencies: rangesSchema,
});
type Entry = z.infer<typeof entrySchema>;

const treeSchema = z.record(
  z.string(),
  z.object({
    version: z.string(),
    resolved: looseText,
    bundled: z.boolean().optional().catch(undefined),
    requires: rangesSchema,
    dependencies: z.unknown().optional(),
  }),
);

const lockSchema = z.object({
  lockfileVersion: z.unknown().optional(),
  packages: z.record(z.string(), entrySchema).optional(),
  dependencies: z.unknown().optional(),
});

/** `package-lock.json` and `npm-shrinkwrap.json`, versions 1 to 3. */
export function parseNpmLock(text: string): Lock {
  const lock = lockSchema.parse(parseJson(text));
  if (!lock.packages && !lock.dependencies && lock.lockfileVersion !== 1) {
    throw new FileFault('it has no list of packages');
  }
  const entries = lock.packages ? new Map(Object.entries(lock.packages)) : flatten(lock.dependencies);
  const isMember = memberMatcher(entries.get('')?.workspaces?.packages);
  const members = [''];
  const byPlace = new Map<string, Resolution>();
  const locked = new Map<string, LockedPackage>();

  for (const [place, entry] of entries) {
    if (!place.includes(MODULES)) {
      continue;
    }
    const home = entry.link ? (entry.resolved ?? '') : place;
    if (entry.link && (home === '' || isMember(home))) {
      members.push(home);
      byPlace.set(place, 'member');
    } else {
      const found = locked.get(home) ?? toPackage(place, entries.get(home) ?? {}, entry.link === true);
      locked.set(home, found);
      byPlace.set(place, found);
    }
  }

  // Node's own rule: the nearest `node_modules` on the way up.
  const resolve = (folder: string, name: string): Resolution => {
    for (let place = folder; place !== ''; place = place.slice(0, Math.max(0, place.lastIndexOf('/')))) {
      const found = byPlace.get(`${place}/${MODULES}${name}`);
      if (found) {
        return found;
      }
    }
    return byPlace.get(MODULES + name);
  };

  for (const [place, from] of locked) {
    const entry = entries.get(place);
    from.fixedBy = locked.get(holderOf(place, entries) ?? '')?.name;
    const ranges = { ...entry?.peerDependencies, ...entry?.dependencies, ...entry?.optionalDependencies };
    for (const [name, range] of Object.entries(ranges)) {
      dependOn(from, resolve(place, name), unalias(name, range).range);
    }
  }
  return {
    manager: 'npm',
    packages: [...locked.values()],
    members,
    peers: peersOf(entries.values()),
    resolve,
  };
}

/** The place of the package that bundles this one, or publishes a lockfile for it. */
function holderOf(place: string, entries: ReadonlyMap<string, Entry>): string | undefined {
  const isBundled = entries.get(place)?.inBundle;
  const steps = place.split(`/${MODULES}`);
  return steps
    .slice(1)
    .map((_, index) => steps.slice(0, steps.length - 1 - index).join(`/${MODULES}`))
    .find((above) => (isBundled ? !entries.get(above)?.inBundle : entries.get(above)?.hasShrinkwrap));
}

function toPackage(place: string, entry: Entry, isLink: boolean): LockedPackage {
  return {
    name: entry.name ?? place.slice(place.lastIndexOf(MODULES) + MODULES.length),
    version: entry.version ?? null,
    origin: isLink ? { kind: 'path' } : originOf(entry.resolved),
    dependencies: [],
    license: entry.license,
    deprecated: entry.deprecated,
  };
}

/** Version 1 nests its entries, and puts an alias, a path or a URL in place of the version. */
function flatten(tree: unknown): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const levels = [{ folder: '', children: tree, level: 0 }];
  for (const { folder, children, level } of levels) {
    if (level > MAX_LEVELS) {
      throw new FileFault(`it is nested deeper than the limit of ${MAX_LEVELS} levels`);
    }
    for (const [alias, child] of Object.entries(treeSchema.parse(children ?? {}))) {
      const { name, range } = unalias(alias, child.version);
      const place = folder + MODULES + alias;
      const source = isVersion(range) ? { version: range, resolved: child.resolved } : { resolved: range };
      entries.set(place, { name, ...source, inBundle: child.bundled, dependencies: child.requires });
      levels.push({ folder: `${place}/`, children: child.dependencies, level: level + 1 });
    }
  }
  return entries;
}
