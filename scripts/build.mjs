// Usage: node scripts/build.mjs [--watch] [bundle...]
import { chmod, copyFile, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

// When lazily loaded code also imports zod, esbuild wraps zod in an initializer, and then drops the call
// to it from `import * as z` because zod declares no side effects. The bundle would crash as it starts.
const initializeZod = {
  name: 'initialize-zod',
  setup(builder) {
    builder.onResolve({ filter: /^zod(\/mini)?$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData?.resolving) {
        return undefined;
      }
      const resolved = await builder.resolve(path, { kind, resolveDir, pluginData: { resolving: true } });
      return { path: resolved.path, errors: resolved.errors, sideEffects: true };
    });
  },
};

const forNode = {
  plugins: [initializeZod],
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
  mainFields: ['module', 'main'],
  // ES modules in a CommonJS bundle still ask where they are.
  define: { 'import.meta.url': '__metaUrl' },
  banner: { js: '"use strict";const __metaUrl=require("node:url").pathToFileURL(__filename).href;' },
};
const forBrowser = { platform: 'browser', format: 'iife', target: 'es2022' };

const bundles = {
  extension: { ...forNode, entryPoints: ['src/extension/main.ts'] },
  cli: { ...forNode, entryPoints: ['src/cli/main.ts'] },
  worker: { ...forNode, entryPoints: ['src/facts/worker-main.ts'] },
  webview: { ...forBrowser, entryPoints: ['src/webview/main.ts'] },
};

const grammars = ['javascript', 'typescript', 'tsx', 'python', 'java', 'go'];
const assets = [
  '@vscode/codicons/dist/codicon.css',
  '@vscode/codicons/dist/codicon.ttf',
  'web-tree-sitter/web-tree-sitter.wasm',
  ...grammars.map((grammar) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
];

const { values, positionals } = parseArgs({
  options: { watch: { type: 'boolean' } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(bundles);

async function build(name) {
  const options = {
    ...bundles[name],
    absWorkingDir: root,
    outfile: join(dist, `${name}.js`),
    bundle: true,
    minify: !values.watch,
    sourcemap: 'linked',
    logLevel: values.watch ? 'info' : 'warning',
  };
  if (values.watch) {
    await (await esbuild.context(options)).watch();
    return;
  }
  await esbuild.build(options);
  if (name === 'cli') {
    await chmod(options.outfile, 0o755);
  }
}

await mkdir(dist, { recursive: true });
await Promise.all([
  ...assets.map((asset) => copyFile(join(root, 'node_modules', asset), join(dist, basename(asset)))),
  ...names.map(build),
]);
