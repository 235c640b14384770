// Reads what a team keeps in `.pollux/`. It comes with the repository, so it may be a link, a device or huge.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { codeOf, InputError, messageOf } from '../base/errors';
import { decodeExactly, withoutBom } from '../platform/decode-text';

const MAX_FILE_KIBIBYTES = 256;

export type ProjectFile = { path: string } & ({ text: string } | { unreadable: string });

/** The wanted files that lie directly in a folder, sorted by path. Unsaved text wins over the disk. */
export async function readProjectFiles(
  root: string,
  folder: string,
  isWanted: (name: string) => boolean,
  buffers: ReadonlyMap<string, string>,
): Promise<ProjectFile[]> {
  const unsavedNames = [...buffers.keys()]
    .filter((path) => path.startsWith(`${folder}/`))
    .map((path) => path.slice(folder.length + 1))
    .filter((name) => !name.includes('/'));
  const names = new Set([...(await namesOnDisk(root, folder)), ...unsavedNames]);
  const files: ProjectFile[] = [];
  for (const name of [...names].filter(isWanted).sort()) {
    const path = `${folder}/${name}`;
    const unsaved = buffers.get(path);
    files.push(unsaved === undefined ? await readOne(root, path) : { path, text: withoutBom(unsaved) });
  }
  return files;
}

async function namesOnDisk(root: string, folder: string): Promise<string[]> {
  try {
    return await readdir(join(root, folder));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      return [];
    }
    throw new InputError(`${folder} cannot be read (${codeOf(error) ?? messageOf(error)}).`);
  }
}

async function readOne(root: string, path: string): Promise<ProjectFile> {
  try {
    const target = await realpath(join(root, path));
    if (!target.startsWith(join(await realpath(root), sep))) {
      return { path, unreadable: 'It is a link that leaves the folder.' };
    }
    const stats = await stat(target);
    if (!stats.isFile()) {
      return { path, unreadable: 'It is not a regular file.' };
    }
    if (stats.size > MAX_FILE_KIBIBYTES * 1024) {
      return { path, unreadable: `It is larger than the limit of ${MAX_FILE_KIBIBYTES} KiB.` };
    }
    const text = decodeExactly(await readFile(target));
    return text === undefined ? { path, unreadable: 'It is not text in UTF-8.' } : { path, text };
  } catch (error) {
    return { path, unreadable: `It cannot be read (${codeOf(error) ?? messageOf(error)}).` };
  }
}
