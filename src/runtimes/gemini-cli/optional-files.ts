import { codeOf } from '../../base/errors';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG']);

/** Undefined if the path does not exist or is closed to this user. Any other fault is thrown. */
export async function ifPresent<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (ABSENT.has(codeOf(error) ?? '')) {
      return undefined;
    }
    throw error;
  }
}
