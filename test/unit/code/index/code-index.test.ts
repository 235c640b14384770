import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { CodeIndex } from '../../../../src/code/index/code-index';
import { LANGUAGES } from '../../../../src/languages/registry';
import { rootKey } from '../../../../src/platform/hash';
import { WorkerPool } from '../../../../src/platform/workers/pool';
import { SharedTexts } from '../../../../src/workspace/shared-texts';
import { Workspace } from '../../../../src/workspace/workspace';
import { bundleWorker } from '../../workspace/bundle-worker';

const pool = new WorkerPool(bundleWorker(), 1);
const run = vi.spyOn(pool, 'run');
afterAll(() => pool.dispose());

let folder = '';
let root = '';
let cacheFolder = '';
let warnings = [];

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'pollux-index-'));
  root = join(folder, 'root');
  cacheFolder = join(folder, 'cache');
  warnings = [];
  mkdirSync(root);
  write('a.js', "import './b';\nfunction a() { go(); }\n");
  write('b.py', 'import os');
  write('notes.md', 'import nothing');
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

const write = (path, text) => writeFileSync(join(root, path), text);
/** Files get a stamp only when they are no longer brand new. */
const settle = () => setTimeout(150);
const shards = () =>
  readdirSync(join(cacheFolder, rootKey(root))).map((name) => join(cacheFolder, rootKey(root), name));
const stored = () =>
  shards()
    .map((path) => readFileSync(path, 'utf8'))
    .join();
const specifiers = (result, path) => result.files.get(path).imports.statements.map((s) => s.specifier);
const parsed = () =>
  run.mock.calls.flatMap(([, input]) => input.files ?? []).map(({ path, kinds }) => `${path} ${kinds}`);

function start(options = {}) {
  const log = {
    info() {},
    warn: (message) => warnings.push(message),
    error: (message) => warnings.push(message),
  };
  return new CodeIndex({ root, languages: LANGUAGES, pool, cacheFolder, log, ...options });
}

async function view(index, { maxFileBytes = 1e6, buffers, signal = new AbortController().signal } = {}) {
  const options = { exclude: [], maxFileBytes, mayStartProcesses: false, buffers };
  const snapshot = await new Workspace(root, pool).snapshot(options);
  run.mockClear();
  return index.of(snapshot, signal);
}

async function ask(kinds = ['imports'], index = start(), options = {}) {
  const result = await (await view(index, options)).facts(kinds);
  await index.flush();
  return result;
}

it('computes only what is asked for, once', async () => {
  const index = start();
  const facts = await view(index);
  const progress = [];
  const [first, second] = await Promise.all([
    facts.facts(['imports'], { onProgress: (...step) => progress.push(step) }),
    facts.facts(['imports', 'symbols', 'calls'], { paths: ['notes.md', 'a.js', 'gone.js'] }),
  ]);
  await index.flush();
  expect([...first.files.values()]).toMatchObject([
    { path: 'a.js', lines: 2, hasErrors: false },
    { path: 'b.py', lines: 1, hasErrors: false },
  ]);
  expect([...second.files.values()]).toMatchObject([{ symbols: [{ name: 'a' }], calls: [{ name: 'go' }] }]);
  expect(parsed()).toEqual(['a.js imports', 'b.py imports', 'a.js symbols,calls']);
  expect(progress.at(-1)).toEqual([2, 2]);
});

it('parses nothing after a restart', async () => {
  const before = await ask(['imports', 'symbols', 'calls']);
  expect(await ask(['imports', 'symbols', 'calls'])).toEqual(before);
  expect(parsed()).toEqual([]);
  expect(warnings).toEqual([]);
});

it('parses and stores only an edited file, even if its size and time are the same', async () => {
  utimesSync(join(root, 'a.js'), 1000.5, 1000.5);
  await settle();
  await ask();
  const inodes = shards().map((path) => statSync(path).ino);
  write('a.js', "import './c';\nfunction a() { go(); }\n");
  utimesSync(join(root, 'a.js'), 1000.5, 1000.5);
  await settle();
  expect(specifiers(await ask(), 'a.js')).toEqual(['./c']);
  expect(parsed()).toEqual(['a.js imports']);
  expect(shards().filter((path, at) => statSync(path).ino === inodes[at])).toHaveLength(1);
});

it('follows an unsaved buffer, and the disk again once it is discarded', async () => {
  const index = start();
  await settle();
  await ask(['imports'], index);
  const buffers = new Map([['a.js', "require('./typed')"]]);
  expect(specifiers(await ask(['imports'], index, { buffers }), 'a.js')).toEqual(['./typed']);
  expect(specifiers(await ask(['imports'], index), 'a.js')).toEqual(['./b']);
});

it('reads no unchanged file after a restart, and parses none that was only saved again', async () => {
  await settle();
  const before = await ask();
  const cache = { cacheFolder, log: console };
  const options = { exclude: [], maxFileBytes: 1e6, mayStartProcesses: false };
  const earlier = new Workspace(root, pool, cache);
  await (await earlier.snapshot(options)).hashes([...before.files.keys()]);
  await earlier.flush();
  write('b.py', 'import os');
  const snapshot = await new Workspace(root, pool, cache).snapshot(options);
  const read = vi.spyOn(SharedTexts.prototype, 'share');
  onTestFinished(() => read.mockRestore());
  run.mockClear();
  const index = start();
  expect(await index.of(snapshot, new AbortController().signal).facts(['imports'])).toEqual(before);
  await index.flush();
  expect(read.mock.calls.map(([{ path }]) => path)).toEqual(['b.py']);
  expect(parsed()).toEqual([]);
});

it('leaves out a known file that is over a lowered size limit', async () => {
  await settle();
  await ask();
  expect([...(await ask(['imports'], start(), { maxFileBytes: 20 })).files.keys()]).toEqual(['b.py']);
});

it('forgets a deleted file', async () => {
  await ask(['imports', 'symbols']);
  expect(stored()).toContain('b.py');
  rmSync(join(root, 'b.py'));
  expect([...(await ask(['imports', 'symbols'])).files.keys()]).toEqual(['a.js']);
  expect(stored()).not.toContain('b.py');
});

it.each([
  ['is cut off', (text) => text.slice(0, 30), 1],
  ['has a damaged entry', (text) => text.replaceAll('statements', 'other'), 1],
  ['comes from other extraction logic', (text) => text.replace(/"extraction":\d+/, '"extraction":0'), 0],
])('rebuilds a cache that %s', async (_, damage, warned) => {
  const before = await ask();
  for (const path of shards()) {
    writeFileSync(path, damage(readFileSync(path, 'utf8')));
  }
  expect(await ask()).toEqual(before);
  expect(parsed()).toHaveLength(2);
  await ask();
  expect(parsed()).toEqual([]);
  expect(warnings).toHaveLength(warned);
});

it('works from memory when the cache cannot be written', async () => {
  writeFileSync(cacheFolder, 'a file');
  const index = start();
  await ask(['imports'], index);
  expect(specifiers(await ask(['imports'], index), 'a.js')).toEqual(['./b']);
  expect(parsed()).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('The code index was not saved')]);
});

it('removes the index of a root that has long been unused', async () => {
  const [old, recent] = [rootKey('/old'), rootKey('/recent')];
  mkdirSync(join(cacheFolder, old), { recursive: true });
  mkdirSync(join(cacheFolder, recent));
  utimesSync(join(cacheFolder, old), 1000, 1000);
  await ask();
  expect(readdirSync(cacheFolder).sort()).toEqual([recent, rootKey(root)].sort());
});

it('stores no secret', async () => {
  const password = ['k8Zq', 'P2vLx', '91Tr'].join('');
  write(
    'a.js',
    `import 'https://bot:${password}@cdn.acme.io/a.js';\n'${password}'.trim(); login('${password}');`,
  );
  write('a.test.js', `it('${password}', () => {}); // ${password}\nstubs['${password}'] = () => {};`);
  const { files } = await ask(['imports', 'symbols', 'calls', 'spans', 'tests']);
  expect(files.get('a.test.js').tests.cases).toHaveLength(1);
  expect(stored()).toContain('cdn.acme.io');
  expect(stored()).not.toContain(password);
});

it('lists a file that passes the deadline, goes on, and tries it again in the next run', async () => {
  write('a.js', 'f(1);\n'.repeat(160_000));
  const late = await ask(['imports'], start({ parseDeadlineMs: 100 }));
  expect(late.unfinished).toEqual([
    { file: 'a.js', reason: 'deadline', detail: 'Parsing took longer than 100 ms.' },
  ]);
  expect([...late.files.keys()]).toEqual(['b.py']);
  expect(stored()).not.toContain('a.js');
});

it('stops when cancelled', async () => {
  const cancel = new AbortController();
  const facts = await view(start(), { signal: cancel.signal });
  cancel.abort(new Error('Cancelled'));
  await expect(facts.facts(['imports'])).rejects.toThrow('Cancelled');
  expect(parsed()).toEqual([]);
});

async function skim() {
  const index = start();
  const result = await (await view(index)).skimImports();
  await index.flush();
  return result;
}

it.each([
  ['a late require', "import './a';\nconst x = 1;\nfunction f() {\n  require('./late');\n}\nclass A {}\n"],
  ['a late re-export', "import './a';\nclass A {}\nexport {\n  b } from './b';\nconst c = 1;\n"],
  ['an unindented body', "function f() {\nimport('./a');\nconst x = 1;\n}\nconst y = 2;\n"],
  ['a template', "import './a';\nconst t = `\nimport './no';\nconst x = 1;\n`;\nconst y = 2;\n"],
  ['a comment', "import './a';\n/* a/\nimport './no';\nconst x = 1;\n*/\nconst y = 2;\n"],
  ['a decorator', "@Use(require('./a'))\nexport class A {}\n"],
  ['Windows line ends', "import type { A } from './a';\r\nexport class B {}\r\n"],
  ['no import', 'export const a = 1;\n'],
])('skims the same imports as a whole reading finds, with %s', async (_name, text) => {
  write('c.ts', text);
  const skimmed = await skim();
  const whole = await ask();
  expect(skimmed).toEqual(whole);
  expect(specifiers(whole, 'c.ts')).not.toContain('./no');
});

it('never passes a skim off as a whole reading, and skims alike whatever ran before', async () => {
  write('late.ts', "import './a';\nexport function f( {{{\n");
  write('early.ts', "let = = ;\nimport './a';\nexport const b = 1;\n");
  const withErrors = ({ files }) =>
    [...files.values()].filter((file) => file.hasErrors).map(({ path }) => path);
  expect(withErrors(await skim())).toEqual(['early.ts']);
  await skim();
  expect(parsed()).toEqual([]);
  expect(withErrors(await ask())).toEqual(['early.ts', 'late.ts']);
  expect(parsed()).toEqual(['a.js imports', 'b.py imports', 'late.ts imports']);
  expect(withErrors(await skim())).toEqual(['early.ts']);
  expect(parsed()).toEqual(['late.ts imports']);
});
