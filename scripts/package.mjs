// Builds, then writes pollux.vsix in the repository's root.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { withoutLocalAddresses } from './lib/extension-page.mjs';
import { node, orExit, root } from './lib/shell.mjs';

const read = (path) => readFile(join(root, path), 'utf8');

/** Given a repository, vsce points the README's links and image at it. */
async function readmeOptions() {
  if (JSON.parse(await read('package.json')).repository) {
    return {};
  }
  const readmePath = 'dist/extension-page.md';
  await writeFile(join(root, readmePath), withoutLocalAddresses(await read('README.md')));
  return { readmePath, allowMissingRepository: true };
}

orExit(node(['scripts/build.mjs', '--clean']));
// vsce's search for secrets times itself, at a cost that grows with the square of the number of files.
performance.mark = () => undefined;
await createVSIX({
  cwd: root,
  packagePath: join(root, 'pollux.vsix'),
  dependencies: false,
  ...(await readmeOptions()),
});
