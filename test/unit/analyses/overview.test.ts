import { expect, test } from 'vitest';
import { answer } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = {
  'package.json': JSON.stringify({
    main: 'dist/server.js',
    dependencies: { express: '4', pg: '8', vitest: '4' },
  }),
  'src/server.ts': 'a();\nb();\nc();\n',
  'src/routes/users.ts': 'a();\r\nb();\r\nc();',
  'tools/report.py': 'a()\nb()\n',
  'README.md': 'Prose does not count.\n'.repeat(50),
};
const names = (items: { name: string }[]) => items.map(({ name }) => name);

test('is measured without a model', async () => {
  const { details, outcome } = await (await projectWith(FILES)).run({ type: 'overview' });
  expect(outcome).toBe('complete');
  expect(details.projectType).toBe('TypeScript project using Express');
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
  ['pom.xml', '<artifactId>app</artifactId><dependency><artifactId>spring-webmvc</artifactId>', 'Spring'],
  ['Cargo.toml', '[dependencies]\naxum = "0.7"\n', 'Axum'],
])('reads the stack from %s', async (file, text, framework) => {
  expect(
    names((await (await projectWith({ [file]: text })).run({ type: 'overview' })).details.stack),
  ).toContain(framework);
});

test('an empty folder says so, and asks no model', async () => {
  const project = await projectWith({}, [{ text: answer() }]);
  expect(await project.run({ type: 'overview' })).toMatchObject({ notices: [{ code: 'no-files' }] });
  expect(project.runtime.calls).toEqual([]);
});
