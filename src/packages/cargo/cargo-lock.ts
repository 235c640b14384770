import * as z from 'zod';
import { groupBy } from '../../base/collections';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { PackageNode } from '../inventory-types';
import { isMirror, type Mirrors } from '../mirrors';
import { PackageList } from '../package-list';

export interface CargoLock {
  list: PackageList;
  /** What each of the project's own crates uses. */
  members: Map<string, PackageNode[]>;
}

const crateSchema = z.object({
  name: z.string(),
  version: z.string(),
  source: z.string().optional(),
  dependencies: z.array(z.string()).default([]),
});
type Crate = z.infer<typeof crateSchema>;

const CRATES_IO = [
  'registry+https://github.com/rust-lang/crates.io-index',
  'sparse+https://index.crates.io/',
];

export function parseCargoLock(text: string, ownNames: ReadonlySet<string>, mirrors: Mirrors): CargoLock {
  const crates = z.object({ package: z.array(crateSchema) }).parse(readToml(text)).package;
  const byName = groupBy(crates, ({ name }) => name);
  const list = new PackageList();
  const members = new Map<string, PackageNode[]>();
  const isOwn = ({ name, source }: Crate): boolean => source === undefined && ownNames.has(name);
  const nodeOf = (crate: Crate): PackageNode => list.add({ ...crate, source: sourceOf(crate, mirrors) });
  for (const crate of crates) {
    const uses = crate.dependencies
      .map((reference) => targetOf(reference, byName))
      .filter((target) => !isOwn(target))
      .map(nodeOf);
    if (isOwn(crate)) {
      members.set(crate.name, uses);
      continue;
    }
    const node = nodeOf(crate);
    for (const target of uses) {
      list.link(node, target);
    }
  }
  return { list, members };
}

/** A reference is `name`, `name version` or `name version (source)`: as much as tells it apart. */
function targetOf(reference: string, byName: ReadonlyMap<string, Crate[]>): Crate {
  const [name = '', version, source] = reference.split(' ');
  const choices = (byName.get(name) ?? []).filter((crate) => (version ?? crate.version) === crate.version);
  const target =
    choices.find((crate) => crate.source?.replace(/#.*/, '') === source?.slice(1, -1).replace(/#.*/, '')) ??
    choices[0];
  if (!target) {
    throw new FileFault(`it is cut off or incomplete: ${name} is needed, but has no entry`);
  }
  return target;
}

function sourceOf({ source }: Crate, mirrors: Mirrors): PackageSource {
  if (source === undefined) {
    return 'path';
  }
  if (source.startsWith('git+')) {
    return 'git';
  }
  const isPublic = CRATES_IO.includes(source) || isMirror(source.replace(/^\w+\+/, ''), mirrors);
  return isPublic ? 'registry' : 'private';
}
