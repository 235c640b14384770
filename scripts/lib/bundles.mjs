import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inspect } from 'node:util';
import * as esbuild from 'esbuild';
import { loaderFor } from './part-loader.mjs';

export const ROOT = join(import.meta.dirname, '..', '..');

const NODE_TARGET = 'node20';

/** Changes with anything that could change a result, so that no build uses the saved work of another. */
function buildId() {
  const sources = ['src', 'rules']
    .map((folder) => join(ROOT, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  const hash = createHash('sha256');
  for (const path of [join(ROOT, 'package-lock.json'), ...sources.sort()]) {
    hash.update(readFileSync(path));
  }
  return hash.digest('hex').slice(0, 16);
}

const BUILD_ID = buildId();

const HELPERS = {
  // ES modules in a CommonJS bundle still ask where they are.
  __metaUrl: 'require("node:url").pathToFileURL(__filename).href',
  __part: 'async(path)=>require(path)',
};

const LOADER = 'extension-loader.js';
const EXTENSION_HELPERS = { ...HELPERS, __part: `(path)=>require("./${LOADER}")(path)` };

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

/** Leaves out what is loaded lazily, for code that the build itself runs. */
const withoutParts = {
  name: 'without-parts',
  setup: (builder) =>
    builder.onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    ),
};

const BUILT_IN_RULES = join(ROOT, 'src/security/rules/built-in.ts');

const literalOf = (value) => inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });

/**
 * Puts the validated rules in the place of the module that reads them, so that a scan parses no YAML. Those of each
 * language become a file that is read on first use.
 */
const compileRules = {
  name: 'compile-rules',
  setup(builder) {
    let sets = {};
    // Only `import` makes a file of its own. `toCommonJs` turns this one into a `require`.
    const load = (path) =>
      builder.initialOptions.splitting ? `__now(import("${path}"))` : `require("${path}")`;
    builder.onResolve({ filter: /^rules-of:/ }, ({ path }) => ({
      path: path.replace(':', '-'),
      namespace: 'rules',
    }));
    builder.onLoad({ filter: /./, namespace: 'rules' }, ({ path }) => ({
      contents: `export const set = ${literalOf(sets[path.slice('rules-of-'.length)])};`,
    }));
    builder.onLoad({ filter: /security[\\/]rules[\\/]built-in\.ts$/ }, async () => {
      const { outputFiles } = await esbuild.build({
        entryPoints: [BUILT_IN_RULES],
        bundle: true,
        write: false,
        format: 'esm',
        platform: 'node',
        define: { 'import.meta.dirname': JSON.stringify(dirname(BUILT_IN_RULES)) },
        plugins: [withoutParts],
      });
      // Node loads one source only once, so it has to change with the rules.
      const files = readdirSync(join(ROOT, 'rules'), { recursive: true }).map((path) =>
        join(ROOT, 'rules', path),
      );
      const source = `${outputFiles[0].text}// ${files.map((path) => statSync(path).mtimeMs).join()}`;
      const { builtInRules } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
      const { builtIn, ...common } = builtInRules();
      sets = builtIn;
      const getters = Object.keys(builtIn).map(
        (name) => `get "${name}"() { return (sets["${name}"] ??= ${load(`rules-of:${name}`)}.set); }`,
      );
      const literal = `{ ...${literalOf(common)}, builtIn: { ${getters.join()} } }`;
      return {
        contents: `const sets = {}; let rules; export function builtInRules() { return (rules ??= ${literal}); }`,
        watchFiles: files.filter((path) => path.endsWith('.yml')),
      };
    });
  },
};

/**
 * What is imported lazily becomes a file of its own, so that V8 reads it only on use. esbuild splits only
 * ES modules, which VS Code 1.99 cannot load, so `toCommonJs` converts each file afterwards.
 */
function forNode(name, entry) {
  return {
    entryPoints: { [name]: entry },
    // Beside the entry, because code finds the worker and the grammars from its own folder.
    chunkNames: `${name}-[name]-[hash]`,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: NODE_TARGET,
    plugins: [initializeZod, compileRules],
    external: ['vscode'],
    // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': '__metaUrl', 'process.env.POLLUX_BUILD_ID': JSON.stringify(BUILD_ID) },
    sourcemap: 'inline',
  };
}

const BUNDLES = {
  extension: forNode('extension', 'src/extension/main.ts'),
  cli: forNode('cli', 'src/cli/main.ts'),
  worker: forNode('worker', 'src/executor/worker-main.ts'),
  webview: {
    entryPoints: { webview: 'src/webview/main.ts' },
    format: 'iife',
    platform: 'browser',
    target: 'es2022',
    sourcemap: 'linked',
  },
};

export const BUNDLE_NAMES = Object.keys(BUNDLES);

/** esbuild's options for one bundle. They write nothing. */
export function optionsOf(name, { outdir, minify }) {
  if (!BUNDLE_NAMES.includes(name)) {
    throw new Error(`There is no bundle named "${name}". Choose from ${BUNDLE_NAMES.join(', ')}.`);
  }
  const common = { absWorkingDir: ROOT, bundle: true, write: false, metafile: true, plugins: [] };
  return { ...common, ...BUNDLES[name], outdir, minify };
}

/** The grammars that the registry of languages names. Its lazily loaded parts are left out, and never run. */
export async function registeredGrammars() {
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(ROOT, 'src/languages/registry.ts')],
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    plugins: [withoutParts],
  });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return LANGUAGES.all.flatMap(({ grammars = [] }) => grammars);
}

/** The files to write for esbuild's result, as `{ path, text }`. */
export async function filesOf({ outputFiles, metafile }, { format, minify, entryPoints, outdir }) {
  if (format !== 'esm') {
    return outputFiles;
  }
  const libraries = Object.entries(metafile.outputs)
    .filter(([, { entryPoint }]) => metafile.inputs[entryPoint]?.format === 'cjs')
    .map(([path]) => basename(path));
  const isExtension = 'extension' in entryPoints;
  const converted = outputFiles.map((file) =>
    toCommonJs(file, isExtension ? EXTENSION_HELPERS : HELPERS, {
      minify,
      isCommonJsLibrary: libraries.includes(basename(file.path)),
    }),
  );
  const loader = isExtension ? [{ path: join(outdir, LOADER), text: loaderFor(metafile.outputs) }] : [];
  return [...(await Promise.all(converted)).flat(), ...loader];
}

async function toCommonJs({ path, text }, allHelpers, { minify, isCommonJsLibrary }) {
  // Node's own modules are still imported. The new name is as long as the old, so the source map holds.
  const source = text
    .replaceAll('__now(import', '    (require')
    .replace(/\bimport(?=\("\.\/[\w.-]+\.js"\))/g, '__part');
  const helpers = Object.entries(allHelpers).filter(([name]) => source.includes(name));
  const { code, map } = await esbuild.transform(source, {
    format: 'cjs',
    target: NODE_TARGET,
    minify,
    banner: ['"use strict";', ...helpers.map(([name, value]) => `const ${name}=${value};`)].join(''),
    // Splitting leaves such a library only a default export, and its importer may want the others.
    footer: isCommonJsLibrary ? 'module.exports={...module.exports,...module.exports.default};' : '',
    sourcemap: 'external',
  });
  return [
    { path: `${path}.map`, text: map },
    { path, text: `${code}//# sourceMappingURL=${basename(path)}.map\n` },
  ];
}
