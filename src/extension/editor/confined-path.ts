import { realpath } from 'node:fs/promises';
import { codeOf, InputError } from '../../base/errors';
import { relativeTo } from '../../platform/paths';
import { pathOnDisk } from '../../workspace/masked-names';

/** The absolute path of something that exists inside the root, also once links are resolved. */
export async function confinedPath(root: string, path: string): Promise<string> {
  try {
    const absolute = pathOnDisk(root, path);
    const inside =
      relativeTo(root, absolute) !== undefined &&
      relativeTo(await realpath(root), await realpath(absolute)) !== undefined;
    if (!inside) {
      throw new InputError(`${path} is outside the analysed folder.`);
    }
    return absolute;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      throw new InputError(`${path} no longer exists.`);
    }
    throw error;
  }
}
