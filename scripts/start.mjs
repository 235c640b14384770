// Usage: npm start [-- FOLDER]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { install, node, orExit, root } from './lib/shell.mjs';

const [written, ...flags] = process.argv.slice(2);
// npm runs scripts in the project's folder, and tells where the user was.
const folder = written ? resolve(process.env.INIT_CWD ?? '.', written) : join(root, 'examples', 'notes-app');
const toStderr = { stdio: ['ignore', process.stderr, process.stderr] };

install(toStderr);
orExit(node(['scripts/package.mjs'], { stdio: ['ignore', 'ignore', process.stderr] }));
const status = node(['dist/cli.js', 'security', '--root', folder, '--runtime', 'none', ...flags]);
if (status === 2) {
  process.exit(status);
}

console.error(`
The extension is packaged. To install it:
  code --install-extension "${join(root, 'pollux.vsix')}"
Then run "Pollux: Scan Security" from the Command Palette.`);

const editor = (process.env.PATH ?? '')
  .split(delimiter)
  .filter(isAbsolute)
  .map((directory) => join(directory, process.platform === 'win32' ? 'code.cmd' : 'code'))
  .find(existsSync);
if (editor) {
  console.error('Opening VS Code with the extension loaded.');
  const args = [`--extensionDevelopmentPath=${root}`, folder];
  const opened =
    process.platform === 'win32'
      ? spawnSync([editor, ...args].map((word) => `"${word}"`).join(' '), { shell: true, stdio: 'inherit' })
      : spawnSync(editor, args, { stdio: 'inherit' });
  if (opened.status !== 0) {
    console.error(`VS Code did not open${opened.error ? `: ${opened.error.message}` : ''}.`);
  }
}
process.exit(status);
