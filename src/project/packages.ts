import { posix } from 'node:path';
import type { Manifest } from '../packages/manifests';
import { paced } from '../platform/paced';
import type { ImportEdge } from '../report/details/architecture';
import type { OverviewDetails } from '../report/details/overview';
import { compareText } from '../report/finding';
import type { FileSize } from './sizes';

interface Package {
  manifest: Manifest;
  name: string;
  lines: number;
  dependents: Set<string>;
}

/** The packages of a monorepo. `code` is every file of code; each counts for the nearest package above it. */
export async function findPackages(
  manifests: readonly Manifest[],
  code: readonly FileSize[],
  edges: readonly ImportEdge[],
): Promise<OverviewDetails['packages']> {
  const byFolder = new Map<string, Package>();
  for (const manifest of manifests.filter(definesPackage)) {
    if (!byFolder.get(manifest.folder)?.manifest.name) {
      const name = manifest.name ?? (posix.basename(manifest.folder) || '(root)');
      byFolder.set(manifest.folder, { manifest, name, lines: 0, dependents: new Set() });
    }
  }
  if (byFolder.size < 2) {
    return [];
  }

  const owners = new Map<string, Package | undefined>();
  for (const { path, lines } of code) {
    const owner = await paced(() => nearestIn(byFolder, path));
    owners.set(path, owner);
    if (owner) {
      owner.lines += lines;
    }
  }
  for (const { from, to } of edges) {
    await paced(() => addDependent(owners.get(to), owners.get(from)));
  }
  const packages = [...byFolder.values()];
  const byName = new Map(packages.map((each) => [keyOf(each.manifest, each.name), each]));
  for (const dependent of packages) {
    for (const name of dependent.manifest.dependencies) {
      addDependent(byName.get(keyOf(dependent.manifest, name)), dependent);
    }
  }

  const listed = packages.filter((each) => !isWorkspaceRoot(each, packages));
  const names = new Set(listed.map(({ name }) => name));
  if (listed.length < 2) {
    return [];
  }
  return listed
    .sort((a, b) => compareText(a.manifest.folder, b.manifest.folder))
    .map(({ name, manifest, lines, dependents }) => ({
      name,
      folder: manifest.folder,
      manifest: manifest.file,
      purpose: manifest.description ?? '',
      lines,
      dependents: [...dependents].filter((dependent) => names.has(dependent)).sort(compareText),
    }));
}

/** The value for the nearest folder above `path`. Keys end in `/`, and the root's is empty. */
export function nearestIn<Value>(byFolder: ReadonlyMap<string, Value>, path: string): Value | undefined {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    const value = byFolder.get(path.slice(0, end + 1));
    if (value !== undefined) {
      return value;
    }
  }
  return byFolder.get('');
}

/** A list of requirements makes no package, nor does a `package.json` that only sets the module type. */
function definesPackage({ file, name, dependencies }: Manifest): boolean {
  return (
    !file.endsWith('.txt') && (name !== undefined || dependencies.length > 0 || file.includes('.gradle'))
  );
}

/** A root that gathers the packages, with next to no code of its own. */
function isWorkspaceRoot({ manifest, lines }: Package, packages: readonly Package[]): boolean {
  return manifest.folder === '' && lines <= packages.reduce((sum, each) => sum + each.lines, 0) / 20;
}

function addDependent(of: Package | undefined, dependent: Package | undefined): void {
  if (of && dependent && of !== dependent) {
    of.dependents.add(dependent.name);
  }
}

function keyOf({ ecosystem }: Manifest, name: string): string {
  return `${ecosystem} ${ecosystem === 'PyPI' ? name.toLowerCase().replace(/[._]+/g, '-') : name}`;
}
