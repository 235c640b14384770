// @module-tag slow
import { runInThisContext } from 'node:vm';
import { build, type Metafile } from 'esbuild';
import { expect, test } from 'vitest';
// @ts-expect-error The build's scripts are plain JavaScript.
import { optionsOf } from '../../../scripts/lib/bundles.mjs';
// @ts-expect-error The build's scripts are plain JavaScript.
import { loaderFor } from '../../../scripts/lib/part-loader.mjs';

const SDKS_AND_MCP = ['@google/genai', 'openai', '@modelcontextprotocol/sdk', 'undici'];
const PARSERS = ['web-tree-sitter', 'js-yaml'];

/** The libraries in the whole bundle, and in the files that load with its entry. */
async function librariesOf(name: string) {
  const options = { ...optionsOf(name, { outdir: 'dist', minify: false }), sourcemap: false };
  const { outputs } = (await build(options)).metafile as Metafile;
  const atStart = new Set([`dist/${name}.js`]);
  for (const file of atStart) {
    for (const { path, kind, external } of outputs[file]?.imports ?? []) {
      if (kind !== 'dynamic-import' && !external) {
        atStart.add(path);
      }
    }
  }
  const modulesIn = (files: Iterable<string>) =>
    [...files].flatMap((file) => Object.keys(outputs[file]?.inputs ?? {}));
  const librariesIn = (files: Iterable<string>) =>
    new Set(modulesIn(files).map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1]));
  const all = Object.keys(outputs);
  return {
    all: librariesIn(all),
    atStart: librariesIn(atStart),
    modules: modulesIn(all),
    first: modulesIn(atStart),
  };
}

test.each(['extension', 'cli'])(
  'the start of the %s loads no parser, SDK, MCP code or analysis',
  { timeout: 60_000 },
  async (name) => {
    const { all, atStart, modules, first } = await librariesOf(name);
    expect([...all]).toEqual(expect.arrayContaining(SDKS_AND_MCP));
    expect(atStart).toContain('zod');
    expect([...SDKS_AND_MCP, ...PARSERS].filter((library) => atStart.has(library))).toEqual([]);
    expect(first).toContain('src/analyses/security/descriptor.ts');
    expect(first.filter((path) => /^src\/analyses\/(?:(\w+)\/\1|.*agent-tool)\.ts$/.test(path))).toEqual([]);
    // Two copies of a module would break `instanceof`.
    expect(modules).toHaveLength(new Set(modules).size);
  },
);

test('the extension loads what a part needs first, and not what it imports lazily', async () => {
  const needs = (...paths: string[]) => paths.map((path) => ({ path, kind: 'import-statement' }));
  const text = loaderFor({
    'dist/part.js': {
      imports: [...needs('dist/b.js', 'dist/a.js'), { path: 'dist/lazy.js', kind: 'dynamic-import' }],
    },
    'dist/a.js': { imports: [{ path: 'vscode', kind: 'import-statement', external: true }] },
    'dist/b.js': { imports: needs('dist/a.js') },
    'dist/lazy.js': { imports: [] },
  });
  const module = { exports: async (_part: string) => '' };
  const required = new Set<string>();
  runInThisContext(`(module, require) => {${text}}`)(module, (path: string) => required.add(path) && path);
  expect(await module.exports('./part.js')).toBe('./part.js');
  expect([...required]).toEqual(['./a.js', './b.js', './part.js']);
  expect(await module.exports('./older.js')).toBe('./older.js');
});
