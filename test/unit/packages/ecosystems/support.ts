import type { PackageProject } from '../../../../src/packages/inventory-types';
import { readAllPackages } from '../../../../src/packages/readers';
import { discover } from '../../../../src/workspace/discovery/discover';
import { tempFolder } from '../../../support/temp-folder';
import { idOf } from '../npm/support';
import { plainOptions } from '../options';

export { fixture, reached, sourcesOf } from '../npm/support';

export async function read(files: Record<string, string | Uint8Array>, installed = false) {
  const root = await tempFolder(files);
  const { paths, skipped } = discover({ root, exclude: [], unsaved: [], maxFiles: 1000 });
  const local = { root, sources: paths, passedOver: skipped.map(({ file }) => file), buffers: new Map() };
  const { projects, faults } = readAllPackages(local, plainOptions(root, installed));
  return { projects, project: projects[0]!, faults };
}

export const idsOf = ({ nodes }: PackageProject) => nodes.map(idOf).sort();

export const declared = ({ declarations, nodes }: PackageProject) =>
  declarations.map(({ node, range, kind, group, file, line }) =>
    [`${file}:${line}`, idOf(nodes[node]!), range, kind, group].filter(Boolean).join(' '),
  );

export const edgesOf = ({ nodes }: PackageProject) =>
  nodes.flatMap((from) => from.dependencies.map(({ node }) => `${from.name} > ${nodes[node]!.name}`)).sort();

export const lines = (...each: string[]) => `${each.join('\n')}\n`;
