import { createHash } from 'node:crypto';

/** A hex digest of JSON values, for keys, ids and file names. */
export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** Names a root in the store. The editor writes a Windows drive in lower case, a terminal in upper case. */
export function rootKey(root: string): string {
  return digest(root.replace(/^[A-Z]:/, (drive) => drive.toLowerCase())).slice(0, 32);
}
