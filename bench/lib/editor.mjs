import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { findEditor } from '../../test/editor/find-editor.mjs';
import { Skip } from './bench.mjs';

const REPOSITORY = join(import.meta.dirname, '../..');

/**
 * Starts code-server with the packaged extension. `probe` runs in the same extension host, as an extension of its
 * own. It gets `require`, and appends lines of JSON to the file in PROBE_FILE.
 */
export async function launchWithProbe(bench, probe, { env: moreEnv, ...options }) {
  const { missing } = findEditor();
  if (missing) {
    throw new Skip(missing);
  }
  const home = await bench.tempFolder();
  const probeFile = join(home, 'probe.jsonl');
  const probeFolder = await writeProbe(home, probe);
  await writeFile(probeFile, '');
  const env = {
    ...moreEnv,
    PATH: process.env.PATH,
    HOME: home,
    POLLUX_HOME: join(home, 'pollux'),
    PROBE_FILE: probeFile,
  };
  const editor = await (await editorTools()).launchEditor({ env, ...options });
  const address = `vscode-remote://${new URL(editor.workbench.url).host}${probeFolder}`;
  const payload = JSON.stringify([['extensionDevelopmentPath', address]]);
  return {
    ...editor,
    open: (folder) => editor.workbench.open({ folder, payload }),
    records: async () => (await readFile(probeFile, 'utf8')).split('\n').slice(0, -1).map(JSON.parse),
  };
}

/** The editor tests' launcher. It is TypeScript, so it is compiled to where it can find its packages. */
async function editorTools() {
  const source = join(REPOSITORY, 'test/editor');
  const outfile = join(REPOSITORY, 'node_modules/.cache/pollux-bench/launch-editor.cjs');
  await build({
    entryPoints: [join(source, 'launch-editor.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    define: { __dirname: JSON.stringify(source) },
  });
  return createRequire(import.meta.url)(outfile);
}

async function writeProbe(home, probe) {
  const folder = join(home, 'probe');
  const manifest = {
    name: 'probe',
    publisher: 'bench',
    version: '0.0.0',
    engines: { vscode: '^1.99.0' },
    extensionKind: ['workspace'],
    activationEvents: ['*'],
    main: 'probe.js',
  };
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest));
  await writeFile(join(folder, 'probe.js'), `exports.activate = () => void (${probe.toString()})(require);`);
  return folder;
}
