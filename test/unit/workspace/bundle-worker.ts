import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';

/** Bundles a worker for one test file, so tests do not depend on `dist`. Call it at the top level. */
export function bundleWorker(entry = 'src/executor/worker-main.ts') {
  const folder = mkdtempSync(join(tmpdir(), 'pollux-worker-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const outfile = join(folder, 'worker.js');
  const root = join(import.meta.dirname, '../../..');
  // The worker finds the parser's files there.
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': '__metaUrl' },
    banner: { js: 'const __metaUrl=require("node:url").pathToFileURL(__filename).href;' },
  });
  return outfile;
}
