// npm runs this before it packs, and when it installs from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { install, node, orExit, root } from './lib/shell.mjs';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) {
  // Without this flag, which pre-commit passes, npm would link the package to a clone that it deletes.
  if (process.env.npm_config_install_links !== 'true') {
    console.error(`Pollux cannot be built, because its development dependencies are not installed.
In a checkout, run: npm ci
npm leaves them out of a global install from a git URL. Run instead:
  npm pack GIT_URL
  npm install -g ./pollux-VERSION.tgz`);
    process.exit(1);
  }
  install({ env: { ...process.env, npm_config_global: 'false' } });
}
orExit(node(['scripts/build.mjs', '--clean']));
