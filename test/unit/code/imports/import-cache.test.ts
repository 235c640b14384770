// @module-tag slow
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { CodeIndex } from '../../../../src/code/index/code-index';
import { Languages } from '../../../../src/code/language';
import { LANGUAGES } from '../../../../src/languages/registry';
import { WorkerPool } from '../../../../src/platform/workers/pool';
import { findRoles } from '../../../../src/project/role-evidence';
import { Workspace } from '../../../../src/workspace/workspace';
import { type Versions, whileEditing } from '../../../support/edited-projects';
import { tempFolder } from '../../../support/temp-folder';

const pool = new WorkerPool(join(import.meta.dirname, '../../../../dist/worker.js'));
afterAll(() => pool.dispose());

/** Stands for one process. Each call is one run. */
function processAt(root: string, cacheFolder: string, languages = LANGUAGES) {
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const workspace = new Workspace(root, pool, { cacheFolder, log });
  const index = new CodeIndex({ root, languages, pool, cacheFolder, log });
  return async () => {
    const snapshot = await workspace.snapshot({ exclude: [], maxFileBytes: 1e6, mayStartProcesses: false });
    const { indexed, ...graph } = await index.of(snapshot, new AbortController().signal).importGraph();
    const roles = await findRoles(snapshot, graph.edges);
    await Promise.all([workspace.flush(), index.flush()]);
    expect(log.warn).not.toHaveBeenCalled();
    return {
      ...graph,
      linksOf: [...indexed.files.keys()].map((path) => [path, graph.linksOf(path)]),
      roles: snapshot.paths.map((path) => [path, roles.of(path)]),
    };
  };
}

const GENERATED = '// @generated\n';
const PROJECTS: Record<string, Versions> = {
  JavaScript: {
    'src/a.ts': [
      "import './b'; import '@/c'; import 'pkg';",
      "\n\nimport type { B } from './b';",
      "import '../test/mock-d';",
    ],
    'src/b.ts': ["import('./a'); import '@/c';", GENERATED],
    'src/b/index.ts': ['', "import 'pkg';"],
    'lib/c.ts': ['', "import 'pkg/x';"],
    'test/mock-d.ts': [''],
    'tsconfig.json': ['{ "extends": "./base.json" }', '{}'],
    'base.json': ['lib', 'src'].map((folder) =>
      JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } }),
    ),
    'package.json': ['{ "workspaces": ["lib"] }', '{}'],
    'lib/package.json': ['{ "name": "pkg", "main": "c.ts" }', '{ "name": "other" }'],
    '.gitignore': ['', 'lib/'],
  },
  Python: {
    'app.py': ['from shop import cart\nimport tax', '# moved\ndef f():\n    import shop.cart'],
    'code/shop/cart.py': ['from . import tax', '# @generated\n'],
    'code/shop/tax.py': ['', 'import app'],
    'code/shop/__init__.py': [''],
    'pyproject.toml': ['', '[tool.setuptools.packages.find]\nwhere = ["code"]\n'],
  },
  Java: {
    'A.java': ['package a; import b.*; class A { B b; C c; }', 'package a;\nimport b.B;\nclass A {}'],
    'B.java': [
      'package b; class B {}',
      'package a; class B {}',
      'package b; class B {} class C {}',
      GENERATED,
    ],
    'C.java': ['package a; class C { A a; }', 'package c; class C {}'],
  },
  Go: {
    'go.mod': ['module x.org/m', 'module x.org/n'],
    'main.go': ['package main\nimport "x.org/m/a"', 'package main\n\nimport "x.org/n/a"'],
    'a/a.go': ['package a', 'package main', GENERATED],
    'a/b.go': ['package a'],
  },
};

test.each(Object.entries(PROJECTS))(
  '%s: kept and saved imports agree with fresh ones after any edits',
  (_, versions) =>
    whileEditing(versions, async (root) => {
      const cacheFolder = await tempFolder();
      const longLived = processAt(root, await tempFolder());
      return async () => {
        const fresh = await processAt(root, await tempFolder())();
        expect(await longLived()).toEqual(fresh);
        expect(await processAt(root, cacheFolder)()).toEqual(fresh);
      };
    }),
);

test('a new process resolves only the imports of the edited file', async () => {
  const resolved: string[] = [];
  const javascript = LANGUAGES.named('javascript');
  const resolver = async () => async (input) => {
    const real = await (await javascript.resolver())(input);
    return {
      resolve(statement, importer) {
        resolved.push(importer.path);
        return real.resolve(statement, importer);
      },
    };
  };
  const watched = new Languages([{ ...javascript, resolver }]);
  const root = await tempFolder({ 'a.js': "import './b';", 'b.js': "import './c';", 'c.js': '' });
  const cacheFolder = await tempFolder();
  await processAt(root, cacheFolder, watched)();
  writeFileSync(join(root, 'b.js'), "import './a';");
  const { edges } = await processAt(root, cacheFolder, watched)();
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(['a.js b.js', 'b.js a.js']);
  expect(resolved).toEqual(['a.js', 'b.js', 'b.js']);
});
