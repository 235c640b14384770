import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { Skip } from './bench.mjs';

/** Peers are kept between runs, outside the repository. */
export const PEER_CACHE = process.env.POLLUX_BENCH_CACHE ?? join(homedir(), '.cache', 'pollux-bench');

/** Installs exact versions, such as `name@1.2.3`, side by side. Returns their `node_modules`. */
export async function npmPeer(...packages) {
  const folder = join(PEER_CACHE, packages.join('+').replaceAll('/', '-'));
  const finished = join(folder, 'installed');
  if (!existsSync(finished)) {
    await mkdir(folder, { recursive: true });
    const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'];
    const install = await execa('npm', ['install', ...flags, ...packages], { cwd: folder, reject: false });
    if (install.failed) {
      throw new Skip(
        `npm could not install ${packages.join(' and ')}: ${install.stderr || install.shortMessage}`,
      );
    }
    await writeFile(finished, '');
  }
  return join(folder, 'node_modules');
}
