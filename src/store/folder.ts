import { readdir } from 'node:fs/promises';
import { codeOf, messageOf } from '../base/errors';
import { StoreError } from './versioned-file';

/** The names in a folder of the store, which need not exist yet. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      return [];
    }
    throw new StoreError('unreadable', `Cannot list ${folder}: ${messageOf(error)}`, error);
  }
}
