import { expect, test } from 'vitest';
import { answer } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = {
  'package.json': JSON.stringify({
    main: 'dist/server.js',
    dependencies: { express: '4', pg: '8', vitest: '4' },
  }),
  'src/server.ts': 'a();\nb();\napp.listen(80);\n',
  'src/routes/users.ts': 'a();\r\nb();\r\nc();',
  'tools/report.py': 'a()\nb()\n',
  'README.md': 'Prose does not count.\n'.repeat(50),
};
const names = (items: { name: string }[]) => items.map(({ name }) => name);

test('is measured without a model', async () => {
  const { details, outcome } = await (await projectWith(FILES)).run({ type: 'overview' });
  expect(outcome).toBe('complete');
  expect(details.projectType).toBe('TypeScript server using Express');
  expect(details.languages).toEqual([
    { name: 'TypeScript', files: 2, lines: 6, share: 0.75 },
    { name: 'Python', files: 1, lines: 2, share: 0.25 },
  ]);
  expect(details.entryPoints.map(({ files }) => files)).toEqual([['src/server.ts']]);
  expect(names(details.integrations)).toEqual(['PostgreSQL']);
  expect(names(details.testing)).toEqual(['Vitest']);
});

test('the model explains, but changes no number and names no file that is not there', async () => {
  const details = {
    projectType: 'A user API',
    languages: [{ name: 'COBOL', share: 1 }],
    folders: [
      { path: 'tools', purpose: 'Reports' },
      { path: 'ghost/', purpose: 'Invented' },
    ],
    components: [
      { name: 'Routes', description: 'HTTP', files: ['src/routes', 'ghost.ts'] },
      { name: 'Billing', files: ['src/billing.ts'] },
      42,
    ],
  };
  const report = await (await projectWith(FILES, [{ text: answer([], { details }) }])).run({
    type: 'overview',
  });
  expect(report.details.projectType).toBe('A user API');
  expect(names(report.details.languages)).toEqual(['TypeScript', 'Python']);
  expect(report.details.folders.filter(({ purpose }) => purpose)).toMatchObject([{ path: 'tools/' }]);
  expect(report.details.components).toEqual([
    { name: 'Routes', description: 'HTTP', files: ['src/routes/'], origin: 'model' },
  ]);
});

test.each([
  ['pyproject.toml', '[project]\ndependencies = ["Flask>=3"]\n', 'Flask'],
  ['requirements-dev.txt', '# web\r\nDjango==5.0\r\n', 'Django'],
  ['go.mod', 'module m\n\nrequire (\n\tgithub.com/gin-gonic/gin v1.9.0\n)\n', 'Gin'],
  [
    'pom.xml',
    '<project><dependencies><dependency><artifactId>spring-webmvc</artifactId></dependency></dependencies></project>',
    'Spring',
  ],
  ['build.gradle', "dependencies { implementation 'org.springframework:spring-webmvc:6.1.0' }", 'Spring'],
  ['Cargo.toml', '[dependencies]\naxum = "0.7"\n', 'Axum'],
])('reads the stack from %s', async (file, text, framework) => {
  expect(
    names((await (await projectWith({ [file]: text })).run({ type: 'overview' })).details.stack),
  ).toContain(framework);
});

test('reads the stack through a version catalog', async () => {
  const project = await projectWith({
    'build.gradle.kts': 'dependencies { implementation(libs.orm) }',
    'gradle/libs.versions.toml': '[libraries]\norm = "org.jetbrains.exposed:exposed-core:1.0.0"\n',
  });
  expect(names((await project.run({ type: 'overview' })).details.stack)).toContain('Exposed');
});

test('an empty folder says so, and asks no model', async () => {
  const project = await projectWith({}, [{ text: answer() }]);
  expect(await project.run({ type: 'overview' })).toMatchObject({ notices: [{ code: 'no-files' }] });
  expect(project.runtime.calls).toEqual([]);
});

const LINKED = {
  'README.md': 'A shop.\n',
  'server.js': "import './cart.js';\nimport './db.js';\napp.listen(80);\n",
  'cart.js':
    "import { query } from './db.js';\nimport 'left-pad';\nexport function total(a) { return a ? 1 : 0; }\n",
  'db.js': 'export class Db { query() {} }\n',
  'test/a.test.js': "import '../cart.js';\n",
  'test/b.test.js': "import '../cart.js';\n",
};

test('ranks central files without tests, and gives the model their symbols', async () => {
  const project = await projectWith(LINKED, [{ text: answer() }]);
  const { details } = await project.run({ type: 'overview' });
  expect(details.centralFiles).toEqual([
    { file: 'db.js', importers: 2 },
    { file: 'cart.js', importers: 1 },
  ]);
  expect(details.readingOrder.map(({ file }) => file)).toEqual(['README.md', 'server.js', 'db.js']);
  expect(details.sizes).toContainEqual({ file: 'cart.js', lines: 3, language: 'JavaScript' });
  expect(project.runtime.prompts[0]).toContain('"db.js" (2) Db{query}');
});

test('the map of a large project keeps to a small budget', async () => {
  const files = Array.from({ length: 400 }, (_, index) => [
    `src/part${index % 20}/module${index}.js`,
    `import '../../db.js';\nexport function handle${index}() { return process.env.SETTING_${index}; }\n`,
  ]);
  const project = await projectWith({ ...LINKED, ...Object.fromEntries(files) }, [{ text: answer() }]);
  const report = await project.run({ type: 'overview', settings: { tokenBudget: 5000 } });
  expect(report.outcome).toBe('complete');
  expect(project.runtime.prompts[0]).toContain('"db.js" (402)');
  expect(project.runtime.prompts[0]!.length / 3).toBeLessThan(5000);
});

test('an overview of a folder lists its routes with the prefix that they are mounted at', async () => {
  const project = await projectWith({
    'server.js': `const app = require('express')();
app.use('/api/users', require('./users/routes'));
app.get('/up', (req, res) => res.end());`,
    'users/routes.js': `const router = require('express').Router();
router.get('/:id', (req, res) => res.end());
module.exports = router;`,
  });
  const { details } = await project.run({ type: 'overview', scope: { paths: ['users'] } });
  expect(details.routes).toEqual([
    { method: 'GET', path: '/api/users/:id', file: 'users/routes.js', line: 2 },
  ]);
});

test('an overview of one file explains that file', async () => {
  const project = await projectWith(LINKED, [{ text: answer() }]);
  const { details } = await project.run({ type: 'overview', scope: { paths: ['cart.js'] } });
  expect(details.outline).toEqual({
    file: 'cart.js',
    symbols: [{ name: 'total', kind: 'function', line: 3, visibility: 'public', complexity: 2 }],
    imports: [{ file: 'db.js', line: 1 }],
    externalPackages: ['left-pad'],
    importers: ['server.js', 'test/a.test.js', 'test/b.test.js'].map((file) => ({ file, line: 1 })),
  });
  expect(project.runtime.prompts[0]).toMatch(/Explain the file "cart.js"[\s\S]*3\|export function total/);
});

test('the model gives a package its purpose, and nothing else', async () => {
  const packages = [
    { name: 'a', purpose: 'Bills', lines: 99, dependents: ['b'] },
    { name: 'ghost', purpose: 'x' },
  ];
  const files = {
    'a/package.json': '{ "name": "a" }',
    'b/package.json': '{ "name": "b", "description": "Own" }',
  };
  const project = await projectWith(files, [{ text: answer([], { details: { packages } }) }]);
  expect((await project.run({ type: 'overview' })).details.packages).toMatchObject([
    { name: 'a', purpose: 'Bills', lines: 0, dependents: [] },
    { name: 'b', purpose: 'Own' },
  ]);
});
