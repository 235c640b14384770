// Each run has a private folder, which also holds the CLI's home and so its transcript of the run.
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { codeOf, messageOf } from '../../base/errors';
import type { Log } from '../../base/log';

export interface WorkFolder {
  /** For everything that the run needs on disk. */
  path: string;
  /** The CLI's working folder, inside `path`. */
  cwd: string;
}

const REMOVE = { recursive: true, force: true, maxRetries: 5 };
const FOLDER_NAME = /^pollux-task-\d+$/;

/** The folders that this process holds or is asking for. */
const held = new Set<string>();

export class WorkFolders {
  constructor(
    private readonly home: string,
    private readonly log: Log,
  ) {}

  /** Lends an empty folder that no other run has, and afterwards removes every trace of its use. */
  async use<T>(work: (folder: WorkFolder) => Promise<T>): Promise<T> {
    const root = await this.root();
    for (let number = 1; ; number++) {
      const folder = folderAt(root, `pollux-task-${number}`);
      const release = await claim(root, folder);
      if (!release) {
        continue;
      }
      try {
        await rm(folder.path, REMOVE);
        await mkdir(folder.cwd, { recursive: true, mode: 0o700 });
        return await work(folder);
      } finally {
        await this.wipe(folder);
        await release();
      }
    }
  }

  /** Removes what the runs of a killed Pollux left behind. */
  async sweep(): Promise<void> {
    const root = await this.root();
    for (const name of (await readdir(root)).filter((entry) => FOLDER_NAME.test(entry))) {
      const folder = folderAt(root, name);
      const release = await claim(root, folder);
      if (release) {
        await this.wipe(folder);
        await release();
      }
    }
  }

  /** One for each machine, since a process id says nothing about another that shares the home. */
  private async root(): Promise<string> {
    const root = join(this.home, 'gemini-cli', 'work', hostname().replace(/[^\w.-]/g, '_'));
    await mkdir(join(root, 'claims'), { recursive: true, mode: 0o700 });
    return realpath(root);
  }

  /** If it fails, the next sweep tries again. */
  private async wipe(folder: WorkFolder): Promise<void> {
    try {
      await rm(folder.path, REMOVE);
    } catch (error) {
      this.log.warn(`Could not remove Gemini CLI's records of ${folder.cwd}: ${messageOf(error)}`);
    }
  }
}

function folderAt(root: string, name: string): WorkFolder {
  return { path: join(root, name), cwd: join(root, name, name) };
}

/**
 * Announces a claim, then looks for a rival's; of two at once, at most one wins. Unlike a lock that goes
 * stale with time, a claim survives a sleeping laptop and ends the moment its process dies.
 */
async function claim(root: string, folder: WorkFolder): Promise<(() => Promise<void>) | undefined> {
  if (held.has(folder.path)) {
    return undefined;
  }
  held.add(folder.path);
  const claims = join(root, 'claims');
  const name = basename(folder.path);
  const mine = `${name}.${process.pid}.${randomUUID()}`;
  const release = (): Promise<void> => rm(join(claims, mine), REMOVE).finally(() => held.delete(folder.path));
  let won = false;
  try {
    await writeFile(join(claims, mine), '');
    const rivals = (await readdir(claims)).filter((entry) => entry.startsWith(`${name}.`) && entry !== mine);
    if (rivals.some((rival) => isAlive(Number(rival.split('.')[1])))) {
      return undefined;
    }
    await Promise.all(rivals.map((rival) => rm(join(claims, rival), REMOVE)));
    won = true;
    return release;
  } finally {
    if (!won) {
      await release();
    }
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
