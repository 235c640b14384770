import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { PackageNode } from '../inventory-types';
import { PackageList } from '../package-list';
import type { PythonLock } from './lock';
import { mayFit, normalName, parseRequirement, sourceOfAddress } from './requirement';

const text = z.string().optional();
const packageSchema = z.object({
  name: z.string().transform(normalName),
  version: text,
  git: text,
  url: text,
  path: text,
  dependencies: z.array(z.string()).default([]),
});
const lockSchema = z.object({ package: z.array(packageSchema).default([]) });

/** A package has a further entry for each set of extras. */
export function parsePdmLock(source: string): PythonLock {
  const toml = readToml(source);
  if (toml.metadata === undefined) {
    throw new FileFault('it is cut off or no lockfile of PDM: the [metadata] table is missing');
  }
  const list = new PackageList();
  const entries = lockSchema.parse(toml).package.map((locked) => ({
    node: list.add({ name: locked.name, version: locked.version ?? null, source: sourceOf(locked) }),
    needs: locked.dependencies,
  }));
  for (const { node, needs } of entries) {
    linkRequirements(list, node, needs);
  }
  return { list, members: [{ folder: '.' }], ofUnknownIndex: list.nodes };
}

/** One that no supported platform needs has no entry. */
export function linkRequirements(
  list: PackageList,
  from: PackageNode,
  requirements: readonly string[],
): void {
  for (const { name, range } of requirements.flatMap((each) => parseRequirement(each) ?? [])) {
    const choices = list.named(normalName(name));
    for (const target of choices) {
      const fits = mayFit(target.version, range);
      if (fits || choices.length === 1) {
        list.link(from, target, fits ? range : undefined);
      }
    }
  }
}

function sourceOf({ git, url, path }: z.infer<typeof packageSchema>): PackageSource {
  if (git !== undefined) {
    return 'git';
  }
  const address = url ?? path;
  return address === undefined ? 'registry' : sourceOfAddress(address);
}
