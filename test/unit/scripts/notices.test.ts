import { join } from 'node:path';
import { expect, test } from 'vitest';
// @ts-expect-error The build's scripts are plain JavaScript.
import { bundledFiles, noticesFor } from '../../../scripts/lib/notices.mjs';
import { tempFolder } from '../../support/temp-folder';

async function noticesOf(name: string, license: unknown, files: Record<string, string> = {}) {
  const all = { 'package.json': JSON.stringify({ name, version: '1.2.3', license }), ...files };
  const folder = `node_modules/outer/node_modules/${name}`;
  const root = await tempFolder(
    Object.fromEntries(Object.entries(all).map(([path, text]) => [`${folder}/${path}`, text])),
  );
  return noticesFor([join(root, 'src/own.ts'), join(root, folder, 'lib/a.js'), join(root, folder, 'b.js')]);
}

test('a package is listed once, with its licence, its notice and the licences of what it took in', async () => {
  const notices = await noticesOf('@scope/inner', 'Apache-2.0', {
    LICENSE: '\uFEFFOwn terms, © 2020\r\n',
    'NOTICE.txt': 'A notice',
    'vendor/qs/licence.md': 'Vendored terms',
    'license.js': 'Just code',
    'node_modules/unused/LICENSE': 'Not bundled',
  });
  expect(notices.match(/^.* \(Apache-2\.0\)$/gm)).toEqual(['@scope/inner 1.2.3 (Apache-2.0)']);
  expect(notices).toMatch(/Own terms, © 2020\n+A notice\n+Vendored terms\n$/);
});

test('a package known to ship no text gets its copyright above the standard terms', async () => {
  const notices = await noticesOf('saxes', 'ISC');
  expect(notices).toMatch(/Copyright \(c\) Contributors.*Permission to use/s);
  expect(notices).not.toContain('Internet Systems Consortium');
});

test.each([
  ['MIT', {}, 'has no licence text'],
  ['MIT', { LICENSE: ' \n', 'vendor/LICENSE': 'Of others' }, 'has no licence text'],
  [undefined, { LICENSE: 'Terms' }, 'names no licence'],
  ['GPL-3.0-only', { LICENSE: 'Terms' }, 'has the licence "GPL-3.0-only", which is not accepted'],
  ['CC-BY-4.0', { LICENSE: 'Terms' }, 'has the licence "CC-BY-4.0", which is not accepted'],
])('%s with %j stops the build', async (license, files, fault) => {
  await expect(noticesOf('inner', license, files)).rejects.toThrow(`inner 1.2.3 ${fault}`);
});

test('a grammar with no known copyright stops the build', async () => {
  await expect(noticesFor(['tree-sitter-bash.wasm'])).rejects.toThrow('bash grammar has no licence text');
});

test('a file that was shaken out whole is not bundled', () => {
  const inputs = { 'kept.js': { bytesInOutput: 9 }, 'dropped.js': { bytesInOutput: 0 } };
  expect(bundledFiles({ outputs: { 'out.js': { inputs } } })).toEqual(['kept.js']);
});
