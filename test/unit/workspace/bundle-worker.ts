import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';

/** Bundles a worker for one test file, so tests do not depend on `dist`. Call it at the top level. */
export function bundleWorker(entry = 'src/facts/worker-main.ts') {
  const folder = mkdtempSync(join(tmpdir(), 'pollux-worker-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const outfile = join(folder, 'worker.js');
  buildSync({
    absWorkingDir: join(import.meta.dirname, '../../..'),
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  return outfile;
}
