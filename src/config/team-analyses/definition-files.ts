import { posix } from 'node:path';
import { type ProjectFile, readProjectFiles } from '../project-files';
import { TEAM_ANALYSES_FOLDER } from './definition';

export type DefinitionFile = ProjectFile & { name: string };

function isDefinition(file: string): boolean {
  const { name, ext } = posix.parse(file);
  return ext === '.md' && !name.startsWith('.') && name.toLowerCase() !== 'readme';
}

/** Sorted by name. Unsaved text wins over the disk. */
export async function readDefinitionFiles(
  root: string,
  buffers: ReadonlyMap<string, string>,
): Promise<DefinitionFile[]> {
  const files = await readProjectFiles(root, TEAM_ANALYSES_FOLDER, isDefinition, buffers);
  return files
    .map((file) => ({ ...file, name: posix.parse(file.path).name }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
