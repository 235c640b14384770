// On POSIX the CLI leads a process group of its own, so one signal reaches all that it started.
import { join } from 'node:path';
import { execa } from 'execa';
import { codeOf } from '../../base/errors';

export const USES_PROCESS_GROUPS = process.platform !== 'win32';

const WATCHDOG = `process.stdin.on('close', () => process.kill(-process.argv[1], 'SIGKILL')).resume()`;

export async function signalTree(pid: number, signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
  if (!USES_PROCESS_GROUPS) {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    await execa(taskkill, ['/pid', String(pid), '/t', '/f'], { reject: false, stdio: 'ignore' });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch (error) {
    // The group is gone. macOS says EPERM when only zombies remain.
    if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') {
      throw error;
    }
  }
}

/**
 * Kills the group if Pollux dies, even by SIGKILL: a tiny process waits for its pipe from us to close.
 * Returns a function that calls it off. On Windows, Node already ends its children with itself.
 */
export function killTreeIfHostDies(pid: number): () => Promise<void> {
  if (!USES_PROCESS_GROUPS) {
    return () => Promise.resolve();
  }
  const watchdog = execa(process.execPath, ['-e', WATCHDOG, String(pid)], {
    env: { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
    cwd: '/',
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  });
  return async () => {
    watchdog.kill('SIGKILL');
    await watchdog;
  };
}
