import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Declaration, PackageNode, PackageProject } from '../../../../src/packages/inventory-types';
import { readNpm } from '../../../../src/packages/npm/npm-reader';
import { discover } from '../../../../src/workspace/discovery/discover';
import { tempFolder } from '../../../support/temp-folder';
import { plainOptions } from '../options';

const FIXTURES = join(import.meta.dirname, '../../../fixtures/packages');

export function fixture(name: string): Record<string, string> {
  const folder = join(FIXTURES, name);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [
      relative(folder, path).replaceAll('\\', '/'),
      readFileSync(path, 'utf8').replaceAll('\r', ''),
    ]),
  );
}

export function inventoryAt(root: string, installed = false) {
  const { paths, skipped } = discover({ root, exclude: [], unsaved: [], maxFiles: 1000 });
  const passedOver = skipped.filter(({ reason }) => reason !== 'binary').map(({ file }) => file);
  const inventory = readNpm(
    { root, sources: paths, passedOver, buffers: new Map() },
    plainOptions(root, installed),
  );
  return { ...inventory, project: inventory.projects[0]! };
}

export async function inventoryOf(files: Record<string, string | Uint8Array>, installed = false) {
  return inventoryAt(await tempFolder(files), installed);
}

export const idOf = ({ name, version }: PackageNode) => `${name}@${version}`;

export const sourcesOf = ({ nodes }: PackageProject) =>
  Object.fromEntries(nodes.map(({ name, source }) => [name, source]));

/** The registry's packages that the chosen declarations bring in. */
export function reached(project: PackageProject, isChosen: (declaration: Declaration) => boolean): string[] {
  const seen = new Set(project.declarations.filter(isChosen).map(({ node }) => project.nodes[node]!));
  for (const { dependencies } of seen) {
    for (const { node } of dependencies) {
      seen.add(project.nodes[node]!);
    }
  }
  return [...seen]
    .filter(({ source }) => source === 'registry')
    .map(idOf)
    .sort();
}
