import { lstat, rm } from 'node:fs/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../base/errors';
import { removeUnfinishedCopies } from './replace-file';

const STALE_MS = 5000;
const RENEW_MS = 1000;
const WAIT_MS = 3 * STALE_MS;

/**
 * Runs `work` under a lock that other processes honour. Its signal is aborted if the lock is lost, as after
 * a long sleep. A lock that cannot be had gives an error with a `code`.
 */
export async function withLock<T>(path: string, work: (lost: AbortSignal) => Promise<T>): Promise<T> {
  const lost = new AbortController();
  const release = await lockWhenFree(path, (error) => lost.abort(error));
  try {
    return await work(lost.signal);
  } finally {
    if (!lost.signal.aborted) {
      await release();
    }
  }
}

export function lockPathOf(path: string): string {
  return `${path}.lock`;
}

/** Waits only for a lock that is held: the library's own retries would also sit out a full disk. */
async function lockWhenFree(
  path: string,
  onCompromised: (error: Error) => void,
): Promise<() => Promise<void>> {
  const options = { realpath: false, stale: Number.POSITIVE_INFINITY, update: RENEW_MS, onCompromised };
  const giveUpAt = Date.now() + WAIT_MS;
  for (;;) {
    try {
      await breakIfStale(path);
      return await lock(path, options);
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') {
        throw error;
      }
      if (Date.now() > giveUpAt) {
        const message = `another Pollux has kept it locked for ${WAIT_MS / 1000} seconds`;
        throw Object.assign(new Error(message), { code: 'ELOCKED' });
      }
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
    }
  }
}

/** Under a second lock. Left to the library, two processes can both break it, one of them the other's new lock. */
async function breakIfStale(path: string): Promise<void> {
  const held = lockPathOf(path);
  if (!(await isStale(held))) {
    return;
  }
  const lost = new AbortController();
  const onCompromised = (error: Error): void => lost.abort(error);
  const release = await lock(held, { realpath: false, stale: STALE_MS, onCompromised });
  try {
    if (await isStale(held)) {
      await removeUnfinishedCopies(path);
      await rm(held, { recursive: true, force: true });
    }
  } finally {
    if (!lost.signal.aborted) {
      await release();
    }
  }
}

/** Also with a time in the future, after the clock was set back. */
async function isStale(lockPath: string): Promise<boolean> {
  try {
    const { mtimeMs } = await lstat(lockPath);
    return Math.abs(Date.now() - mtimeMs) > STALE_MS;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') {
      return false;
    }
    throw error;
  }
}
