import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { codeOf, InputError, messageOf } from '../../base/errors';
import { decodeExactly, withoutBom } from '../../platform/decode-text';
import { definitionPath, TEAM_ANALYSES_FOLDER } from './definition';

const MAX_FILE_KIBIBYTES = 256;

export type DefinitionFile = { name: string } & ({ text: string } | { unreadable: string });

/** The name of the analysis that a file defines, if it lies where one would. */
function nameDefinedBy(path: string): string | undefined {
  const { dir, name, ext } = posix.parse(path);
  const isOther = name.startsWith('.') || name.toLowerCase() === 'readme';
  return dir === TEAM_ANALYSES_FOLDER && ext === '.md' && !isOther ? name : undefined;
}

/** Sorted by name. Unsaved text wins over the disk. */
export async function readDefinitionFiles(
  root: string,
  buffers: ReadonlyMap<string, string>,
): Promise<DefinitionFile[]> {
  const paths = [...(await pathsOnDisk(root)), ...buffers.keys()];
  const names = [...new Set(paths.flatMap((path) => nameDefinedBy(path) ?? []))].sort();
  const files: DefinitionFile[] = [];
  for (const name of names) {
    const unsaved = buffers.get(definitionPath(name));
    files.push(unsaved === undefined ? await readOne(root, name) : { name, text: withoutBom(unsaved) });
  }
  return files;
}

async function pathsOnDisk(root: string): Promise<string[]> {
  try {
    const names = await readdir(join(root, TEAM_ANALYSES_FOLDER));
    return names.map((name) => `${TEAM_ANALYSES_FOLDER}/${name}`);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      return [];
    }
    throw new InputError(`${TEAM_ANALYSES_FOLDER} cannot be read (${codeOf(error) ?? messageOf(error)}).`);
  }
}

async function readOne(root: string, name: string): Promise<DefinitionFile> {
  try {
    const target = await realpath(join(root, definitionPath(name)));
    if (!target.startsWith(join(await realpath(root), sep))) {
      return { name, unreadable: 'It is a link that leaves the folder.' };
    }
    const stats = await stat(target);
    if (!stats.isFile()) {
      return { name, unreadable: 'It is not a regular file.' };
    }
    if (stats.size > MAX_FILE_KIBIBYTES * 1024) {
      return { name, unreadable: `It is larger than the limit of ${MAX_FILE_KIBIBYTES} KiB.` };
    }
    const text = decodeExactly(await readFile(target));
    return text === undefined ? { name, unreadable: 'It is not text in UTF-8.' } : { name, text };
  } catch (error) {
    return { name, unreadable: `It cannot be read (${codeOf(error) ?? messageOf(error)}).` };
  }
}
