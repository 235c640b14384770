// Usage: node scripts/check-imports.mjs [SOURCE_FOLDER]
// Holds the layers of docs/contributing/architecture.md: a folder imports only from rows below its own.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { root } from './lib/shell.mjs';

const ROWS = [
  ['extension', 'cli'],
  ['executor'],
  ['analyses'],
  ['security'],
  ['coverage', 'search', 'project', 'runtimes'],
  ['packages'],
  ['languages'],
  ['code'],
  ['workspace'],
  ['config', 'store'],
  ['webview'],
  ['report'],
  ['platform'],
  ['base'],
];
const RUNS_IN_BROWSER = ['webview', 'report', 'base'];
/** A statement that starts a line, or a call. Type-only imports count too. */
const IMPORT =
  /^(?:(?:import|export)\b[^'"`;]*?\bfrom|import)\s*['"]([^'"]+)['"]|^[^'"`/\n]*?\b(?:import|require)\(\s*['"]([^'"]+)['"]/gm;

const rowOf = (layer) => ROWS.findIndex((row) => row.includes(layer));

function faultOf(file, specifier) {
  const [layer] = file.split('/');
  if (specifier === 'vscode') {
    return layer === 'extension' ? undefined : 'only extension/ may import vscode';
  }
  if (!specifier.startsWith('.')) {
    return specifier.startsWith('node:') && RUNS_IN_BROWSER.includes(layer)
      ? `${layer}/ runs in a browser`
      : undefined;
  }
  const path = posix.join(posix.dirname(file), specifier);
  const [target] = path.split('/');
  if (target === layer || path === '../package.json') {
    return undefined;
  }
  if (target === 'webview') {
    return 'nothing may import webview/';
  }
  return rowOf(target) > rowOf(layer) ? undefined : `${layer}/ may not import from ${target}/`;
}

const source = process.argv[2] ?? join(root, 'src');
const files = readdirSync(source, { recursive: true })
  .map((file) => file.split(sep).join('/'))
  .filter((file) => file.endsWith('.ts'));
const faults = [];
let imports = 0;
for (const file of files) {
  if (rowOf(file.split('/')[0]) === -1) {
    faults.push(`${file}: is in no layer`);
    continue;
  }
  for (const match of readFileSync(join(source, file), 'utf8').matchAll(IMPORT)) {
    const specifier = match[1] ?? match[2];
    const fault = faultOf(file, specifier);
    imports += 1;
    if (fault) {
      faults.push(`${file}: imports ${specifier}, but ${fault}`);
    }
  }
}
if (imports === 0) {
  faults.push(`No import was found under ${source}, so nothing was checked`);
}

console.log(
  [...faults, `${imports} imports in ${files.length} files, ${faults.length} against the layers`].join('\n'),
);
process.exit(faults.length > 0 ? 1 : 0);
