// Usage: node scripts/generate.mjs
// Writes the manifest's commands, menus and settings, the configuration's schema and the manual's tables.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { root } from './lib/shell.mjs';

// The declarations reach the analyses themselves only by `import()`, and none is called here.
const withoutLazyParts = {
  name: 'without-lazy-parts',
  setup: (builder) =>
    builder.onResolve({ filter: /^\./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    ),
};

const { outputFiles } = await esbuild.build({
  entryPoints: [join(root, 'scripts/lib/generated.mjs')],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'esm',
  // Commander is CommonJS, and a module from a data URL has no `require`.
  banner: {
    js: `const require = (await import('node:module')).createRequire(${JSON.stringify(import.meta.url)});`,
  },
  plugins: [withoutLazyParts],
});
const bundle = Buffer.from(outputFiles[0].contents).toString('base64');
const { generatedFiles } = await import(`data:text/javascript;base64,${bundle}`);
for (const [path, text] of Object.entries(generatedFiles(root))) {
  writeFileSync(join(root, path), text);
}
