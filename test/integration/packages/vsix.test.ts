import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readZip } from '@vscode/vsce/out/zip';
import { beforeAll, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../../..');
const VSIX = resolve(ROOT, process.env.POLLUX_VSIX || 'pollux.vsix');
const NOTICES = 'dist/third-party-notices.txt';
const ALLOWED = [
  /^(\[content_types\]\.xml|extension\.vsixmanifest)$/,
  /^(package\.json|readme\.md|changelog\.md|license\.txt)$/,
  /^dist\/((extension|cli|worker)(-[\w.-]+)?\.js|webview\.js|[\w-]+\.wasm|codicon\.(css|ttf))$/,
  /^media\/(icon\.png|activity-bar\.svg|walkthrough\/[\w-]+\.md)$/,
  /^examples\/analyses\/[\w-]+\.md$/,
  /^schemas\/[\w.-]+\.json$/,
];

/** By path in lower case, which is how vsce reads them. */
let files: Map<string, Buffer>;
const textOf = (path: string) => files.get(path)!.toString();
const absent = (paths: string[]) => paths.filter((path) => !files.has(path.toLowerCase()));

beforeAll(async () => {
  expect(existsSync(VSIX), 'Run `npm run package` first').toBe(true);
  const entries = [...(await readZip(VSIX, () => true))];
  files = new Map(entries.map(([path, bytes]) => [path.replace(/^extension\//, ''), bytes]));
});

test('it is under 10 MB, and holds only what runs and the notices', () => {
  expect(statSync(VSIX).size).toBeLessThan(10_000_000);
  expect([...files.keys()].filter((path) => !ALLOWED.some((kind) => kind.test(path)))).toEqual([NOTICES]);
});

test('every file that the manifest names is there', () => {
  const named = textOf('package.json').match(/(?<="(?:\.\/)?)(?:dist|media|schemas)\/[^"]+/g)!;
  expect(named).toEqual(expect.arrayContaining(['dist/extension.js', 'media/icon.png']));
  expect(absent(named)).toEqual([]);
});

test('the scripts are those that the entries load, and none holds a source map', () => {
  const loaded = new Set(['extension', 'cli', 'worker', 'webview'].map((name) => `dist/${name}.js`));
  for (const path of loaded) {
    expect(absent([path])).toEqual([]);
    expect(textOf(path)).not.toContain('sourceMappingURL=data:');
    for (const part of textOf(path).match(/(?<="\.\/)(?:extension|cli|worker)-[\w.-]+\.js(?=")/g) ?? []) {
      loaded.add(`dist/${part.toLowerCase()}`);
    }
  }
  expect([...files.keys()].filter((path) => path.endsWith('.js') && !loaded.has(path))).toEqual([]);
});

test('the notices cover libraries of every bundle, the grammars and the font, and no build tool', () => {
  const listed = textOf(NOTICES).match(/(?<=^={80}\n)\S+(?= .*\n={80}$)/gm)!;
  const wasm = [...files.keys()].flatMap((path) => /^dist\/(.+)\.wasm$/.exec(path)?.[1] ?? []);
  expect(wasm).toContain('tree-sitter-go');
  expect(listed.map((name) => name.replace('@tree-sitter-grammars/', ''))).toEqual(
    expect.arrayContaining([...wasm, '@vscode/codicons', 'lit-html', 'commander', 'saxes', 'hono', 'zod']),
  );
  expect(listed.filter((name) => ['esbuild', 'vitest', '@google/gemini-cli'].includes(name))).toEqual([]);
});

test('the extension page has no link or image that the editor cannot follow', () => {
  const page = textOf('readme.md');
  expect(page).toMatch(/^# Pollux\n/);
  expect(page).toContain('docs/reference/privacy.md');
  expect(page.match(/\]\((?!https:|#).*?\)/g)).toBeNull();
});
