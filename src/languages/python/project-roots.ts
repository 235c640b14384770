import { posix } from 'node:path';
import { childOf, follow } from '../../code/imports/folders';
import { looseTable, looseTexts } from '../../code/imports/loose-schemas';
import type { ResolverInput } from '../../code/imports/resolver';
import { pacedEach } from '../../platform/paced';
import { readTomlOrEmpty } from '../../platform/toml';

/** A folder that is on `sys.path` once its project is installed or its tests run. */
export interface ProjectRoot {
  project: string;
  folder: string;
}

export async function findProjectRoots({ snapshot, tree, signal }: ResolverInput): Promise<ProjectRoot[]> {
  const roots: ProjectRoot[] = [];
  await pacedEach(
    await snapshot.readMany(tree.named('pyproject.toml')),
    ({ path, text }) => {
      const project = posix.dirname(path);
      roots.push(...configuredFolders(text).map((way) => ({ project, folder: follow(project, way) })));
    },
    signal,
  );
  const manifests = tree.named('pyproject.toml', 'setup.py', 'setup.cfg');
  for (const project of new Set(manifests.map((path) => posix.dirname(path)))) {
    roots.push({ project, folder: childOf(project, 'src') }, { project, folder: project });
  }
  return roots.filter(({ folder }) => tree.hasFolder(folder));
}

function configuredFolders(pyproject: string): string[] {
  const tool = readTomlOrEmpty(pyproject).tool;
  const poetryPackages = [valueAt(tool, 'poetry', 'packages')].flat();
  const hatchPackages = textsAt(tool, 'hatch', 'build', 'targets', 'wheel', 'packages');
  return [
    ...textsAt(tool, 'setuptools', 'packages', 'find', 'where'),
    ...textsAt(tool, 'setuptools', 'package-dir', ''),
    ...textsAt(tool, 'pytest', 'ini_options', 'pythonpath'),
    ...textsAt(tool, 'pytest', 'pythonpath'),
    ...textsAt(tool, 'maturin', 'python-source'),
    ...textsAt(tool, 'pdm', 'build', 'package-dir'),
    ...poetryPackages.flatMap((entry) => textsAt(entry, 'from')),
    ...hatchPackages.map((folder) => posix.dirname(folder)),
  ];
}

function valueAt(table: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => looseTable.parse(value)?.[key], table);
}

function textsAt(table: unknown, ...keys: string[]): string[] {
  return looseTexts.parse(valueAt(table, ...keys)) ?? [];
}
