import { lstatSync, type Stats } from 'node:fs';
import { codeOf } from '../base/errors';

/** A file system's clock ticks at least this often: FAT keeps even seconds, and a kernel ticks every 16 ms. */
const COARSE_TICK_MS = 3000;
const FINE_TICK_MS = 100;

/**
 * Stands for a file's content, as in git's index. Programs can set the modification time, but not the change
 * time. Undefined for a file so new that another write could still get the same times.
 */
export function stampOf(stats: Stats): string | undefined {
  const { size, ino, mtimeMs, ctimeMs } = stats;
  const tickMs = mtimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > tickMs;
  return isSettled && stats.isFile() ? `${size} ${ino} ${mtimeMs} ${ctimeMs}` : undefined;
}

/** Undefined too if the file cannot be reached, which reading it will report. */
export function stampAt(absolutePath: string): string | undefined {
  try {
    return stampOf(lstatSync(absolutePath));
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return undefined;
  }
}
