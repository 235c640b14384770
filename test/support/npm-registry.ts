import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { tempFolder } from './temp-folder';

export interface Published {
  manifest: { name: string; version: string; [field: string]: unknown };
  /** Further files of its archive. */
  files?: Record<string, string>;
}

/** An npm registry on loopback, for the running test. Returns its address. `published` may grow. */
export async function startNpmRegistry(published: Published[]) {
  const archives = new Map<string, Buffer>();
  async function describe({ manifest, files = {} }: Published, address: string) {
    const path = `/${manifest.name}/-/${manifest.name}-${manifest.version}.tgz`;
    if (!archives.has(path)) {
      const all = Object.entries({ 'package.json': JSON.stringify(manifest), ...files });
      const cwd = await tempFolder(Object.fromEntries(all.map(([name, text]) => [`package/${name}`, text])));
      archives.set(
        path,
        Buffer.from(
          (
            await execa('tar', ['-czf', '-', 'package'], {
              cwd,
              encoding: 'buffer',
              stripFinalNewline: false,
            })
          ).stdout,
        ),
      );
    }
    const integrity = `sha512-${createHash('sha512').update(archives.get(path)!).digest('base64')}`;
    return [manifest.version, { ...manifest, dist: { tarball: address + path, integrity } }] as const;
  }
  async function answer(path: string, address: string) {
    const releases = published.filter(({ manifest }) => `/${manifest.name}` === path);
    if (releases.length === 0) {
      return archives.get(path);
    }
    const versions = await Promise.all(releases.map((each) => describe(each, address)));
    return JSON.stringify({
      name: path.slice(1),
      'dist-tags': { latest: versions.at(-1)?.[0] },
      versions: Object.fromEntries(versions),
    });
  }
  const server = createServer(({ url = '', headers }, response) => {
    answer(url, `http://${headers.host}`).then(
      (body) => response.writeHead(body ? 200 : 404, { 'cache-control': 'no-store' }).end(body),
      (error: Error) => response.destroy(error),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
