import { copyFile, readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { optionsOf } from '../../scripts/lib/bundles.mjs';
import { DIST } from './pollux.mjs';

/** Bundles modules of `src/` into `folder` and loads them, for measuring what no command shows by itself. */
export async function loadInternals(modules, folder) {
  const outfile = join(folder, 'internals.cjs');
  const lines = modules.map((path) => `export * from './${path}';`);
  await esbuild.build({
    stdin: { contents: lines.join('\n'), resolveDir: join(DIST, '../src') },
    outfile,
    bundle: true,
    plugins: optionsOf('cli', {}).plugins,
    platform: 'node',
    format: 'cjs',
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': '__metaUrl' },
    banner: { js: '"use strict";const __metaUrl=require("node:url").pathToFileURL(__filename).href;' },
  });
  const grammars = (await readdir(DIST)).filter((name) => name.endsWith('.wasm'));
  await Promise.all(grammars.map((name) => copyFile(join(DIST, name), join(folder, name))));
  return createRequire(import.meta.url)(outfile);
}
