import { expect, test } from 'vitest';
import { toMermaid } from '../../../src/report/mermaid';
import { projectWith } from '../../support/executor';

const request = { type: 'architecture' } as const;
const mapOf = async (files: Record<string, string>) =>
  (await (await projectWith(files)).run(request)).details;

test('joins a client’s calls to the endpoints that serve them', async () => {
  const details = await mapOf({
    'api/package.json': '{ "dependencies": { "express": "5" } }',
    'api/server.js': `const app = require('express')();
app.get('/api/users/:id', (q, s) => s.end());
app.delete('/api/users/:id', (q, s) => s.end());
app.get('/api/users/me', (q, s) => s.end());
app.get('*', (q, s) => s.end());
app.listen(80);`,
    'web/package.json': '{ "dependencies": { "react": "19" } }',
    'web/users.js': `const base = '/api/users';
fetch(\`\${base}/\${id}\`, { method: 'DELETE' });
client.get('/users/me?full=1');
axios.get(HOST + '/api/users/' + id);
fetch('https://other.example/api/users/me');
fetch('/api/missing');
router.push('/users/me');
// fetch('/api/users/me');`,
  });
  expect(details.parts.map(({ kind, folder }) => `${kind} ${folder}`)).toEqual([
    'server api/',
    'web client web/',
  ]);
  expect(
    details.requests.map(({ line, method, path, toLine }) => `${line} ${method} ${path} ${toLine}`),
  ).toEqual(['2 DELETE /api/users/:id 3', '3 GET /api/users/me 4', '4 GET /api/users/:id 2']);
  expect(details.orphans).toEqual([]);
  expect(toMermaid(details)).toContain('n1 -.->|HTTP| n0');
});

test('what a framework or a tool loads by name is no orphan', async () => {
  const loaded = [
    'app/robots.ts',
    'alembic/versions/a1.py',
    'shop/management/commands/tidy.py',
    'src/widget.js',
  ];
  const { orphans } = await mapOf({
    ...Object.fromEntries([...loaded, 'src/routes/old.js'].map((path) => [path, 'a = 1\n'])),
    'rollup.config.js': "export default { input: 'src/widget.js' };\n",
    'Clock.java': 'class Clock {}\n',
    'beans.xml': '<bean class="Clock"/>\n',
    'Beans.java': '@Configuration\nclass Beans {}\n',
  });
  expect(orphans).toEqual(['src/routes/old.js']);
});

test('a cycle exists at load time only if the compiler keeps its imports', async () => {
  const uses = {
    interface: 'export let a: { b: Shape, c: 1 };',
    annotation: 'export function a(one: Box, more: Box[]): Promise<Box> {}',
    created: 'export const a = (): Box => new Box();',
    extended: 'export class a extends Box {}',
    property: 'export const a = { type: Box };',
    chosen: 'export const a = b ? c : Box;',
    'kept/interface': 'export let a: Shape;',
  };
  const { cycles } = await mapOf({
    ...Object.fromEntries(
      Object.entries(uses).flatMap(([folder, code]) => [
        [`${folder}/a.ts`, `import { ${/Shape|Box/.exec(code)?.[0]} } from './b';\n${code}\n`],
        [
          `${folder}/b.ts`,
          "import { a } from './a';\nexport interface Shape {}\nexport class Box {}\na();\n",
        ],
      ]),
    ),
    'kept/tsconfig.json': '{ "extends": "./base.json" }',
    'kept/base.json': '{ "compilerOptions": { "verbatimModuleSyntax": true } }',
    'late/a.js': "exports.a = () => require('./b');\n",
    'late/b.js': "require('./a');\n",
  });
  const kinds = cycles.map(({ files, typeOnly, deferred }) => [
    files[0]?.split('/')[0],
    typeOnly ? 'types' : deferred ? 'deferred' : 'load',
  ]);
  expect(Object.fromEntries(kinds)).toEqual({
    interface: 'types',
    annotation: 'types',
    created: 'load',
    extended: 'load',
    property: 'load',
    chosen: 'load',
    kept: 'load',
    late: 'deferred',
  });
});

test('Go’s files depend on those whose names they use, and a selected name has its own users', async () => {
  const project = await projectWith({
    'go.mod': 'module m\n',
    'store/open.go': 'package store\n\ntype Store struct{}\n\nfunc Open() *Store {\n\treturn connect()\n}\n',
    'store/pool.go': 'package store\n\nconst (\r\n\tsize = 1\r\n)\n\nfunc connect() *Store { return nil }\n',
    'store/users.go':
      'package store\n\n// connect\nfunc (s *Store) ListUsers() { size := "connect"; _ = size }\n',
    'a/a.go': 'package a\n\nimport db "m/store"\n\nvar s = db.Open()\n',
    'b/b.go': 'package b\n\nimport "m/store"\n\nfunc B() { store.Open().ListUsers() }\n',
    'c/c.go': 'package c\n\nfunc Open() {}\n\nfunc C() { Open() }\n',
    'js/sum.js': 'export function sum() {}\nexport function mean() { return sum(); }\n',
    'js/index.js': "export * from './sum.js';\n",
    'js/cart.js': "import { sum } from './index.js';\nsum();\n",
    'js/stats.js': "import { mean } from './sum.js';\n// sum\n",
  });
  const { imports } = (await project.run(request)).details;
  expect(
    imports.filter(({ to }) => to.endsWith('.go')).map(({ from, line, to }) => `${from}:${line} ${to}`),
  ).toEqual([
    'a/a.go:3 store/open.go',
    'b/b.go:3 store/open.go',
    'b/b.go:3 store/users.go',
    'store/open.go:6 store/pool.go',
    'store/pool.go:7 store/open.go',
    'store/users.go:4 store/open.go',
  ]);
  const usesOf = async (file: string, line: number, column: number, length: number) => {
    const selection = { line, column, endLine: line, endColumn: column + length };
    const { symbol } = (await project.run({ ...request, scope: { paths: [file], selection } })).details;
    return symbol?.uses.map((use) => `${use.file}:${use.line}`);
  };
  expect(await usesOf('store/open.go', 5, 6, 4)).toEqual(['a/a.go:5', 'b/b.go:5']);
  expect(await usesOf('store/users.go', 4, 17, 9)).toEqual(['b/b.go:5']);
  expect(await usesOf('js/cart.js', 2, 1, 3)).toEqual(['js/cart.js:1', 'js/cart.js:2', 'js/sum.js:2']);
  expect(await usesOf('js/cart.js', 1, 1, 6)).toBeUndefined();
});
