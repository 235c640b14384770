// Usage: node scripts/build.mjs [--watch] [--clean] [--no-minify] [--out FOLDER] [bundle...]
import { chmod, copyFile, mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { BUNDLE_NAMES, filesOf, optionsOf, ROOT, registeredGrammars } from './lib/bundles.mjs';
import { bundledFiles, NOTICES_FILE, noticesFor } from './lib/notices.mjs';

/** A process that started from an earlier build still loads that build's parts. `--clean` spares none. */
const SPARE_OLD_PARTS_MS = 10 * 60_000;

/** These come in packages of their own. VS Code's collection has the rest. */
const SEPARATE_GRAMMARS = ['hcl', 'kotlin'];

const grammars = ['hcl', ...(await registeredGrammars())];
const assets = [
  '@vscode/codicons/dist/codicon.css',
  '@vscode/codicons/dist/codicon.ttf',
  'web-tree-sitter/web-tree-sitter.wasm',
  ...grammars.map((grammar) =>
    SEPARATE_GRAMMARS.includes(grammar)
      ? `@tree-sitter-grammars/tree-sitter-${grammar}/tree-sitter-${grammar}.wasm`
      : `@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`,
  ),
].map((asset) => join(ROOT, 'node_modules', asset));

const { values, positionals } = parseArgs({
  options: {
    watch: { type: 'boolean' },
    clean: { type: 'boolean' },
    'no-minify': { type: 'boolean' },
    out: { type: 'string' },
  },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : BUNDLE_NAMES;
const dist = values.out ? resolve(values.out) : join(ROOT, 'dist');

/** Gives the source files that are in the bundle. */
async function build(name) {
  const options = optionsOf(name, { outdir: dist, minify: !values['no-minify'] });
  const result = await esbuild.build(options);
  await write(name, await filesOf(result, options));
  return bundledFiles(result.metafile).map((path) => resolve(ROOT, path));
}

async function watch(name) {
  const options = optionsOf(name, { outdir: dist, minify: false });
  const writeResult = async (result) => {
    if (result.errors.length === 0) {
      await write(name, await filesOf(result, options));
    }
  };
  const plugins = [...options.plugins, { name: 'write', setup: (builder) => builder.onEnd(writeResult) }];
  await (await esbuild.context({ ...options, plugins, logLevel: 'info' })).watch();
}

async function write(name, files) {
  const entry = join(dist, `${name}.js`);
  const save = ({ path, text }) => writeFile(path, text);
  // The entry comes last, so that it never names a part that is not there yet.
  await Promise.all(files.filter(({ path }) => path !== entry).map(save));
  await save(files.find(({ path }) => path === entry));
  if (name === 'cli') {
    await chmod(entry, 0o755);
  }
  await removeOldParts(name, new Set(files.map(({ path }) => basename(path))));
}

async function removeOldParts(name, current) {
  const isOldPart = (file) => file.startsWith(`${name}-`) && /\.js(\.map)?$/.test(file) && !current.has(file);
  for (const file of (await readdir(dist)).filter(isOldPart)) {
    const path = join(dist, file);
    if (values.clean || Date.now() - (await stat(path)).mtimeMs > SPARE_OLD_PARTS_MS) {
      await rm(path);
    }
  }
}

await mkdir(dist, { recursive: true });
await Promise.all(assets.map((asset) => copyFile(asset, join(dist, basename(asset)))));
if (values.watch) {
  await Promise.all(names.map(watch));
} else {
  const sources = (await Promise.all(names.map(build))).flat();
  // Notices for only some of the bundles would be incomplete.
  if (positionals.length === 0) {
    await writeFile(join(dist, NOTICES_FILE), await noticesFor([...sources, ...assets]));
  }
}
