import { expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../../support/answers';
import { projectWith } from '../../support/executor';

async function overviewOf(files: Record<string, string>) {
  return (await (await projectWith(files)).run({ type: 'overview' })).details;
}
const json = (value: object) => JSON.stringify(value, null, 2);

test('environment variables in four languages and .env files, by name only', async () => {
  const details = await overviewOf({
    '.env.example': 'PORT=8123\n# OPTIONAL_FLAG=1\n# a remark\nexport REGION=moon\n',
    'a.ts': `// process.env.COMMENT
const KEY = 'BY_CONSTANT';
const { HOST, DEBUG: debug = '' } = process.env;
listen(process.env.PORT, process.env['QUOTED'], process.env[KEY], process.env[unknown]);
process.env.hasOwnProperty(import.meta.env.VITE_URL);`,
    'b.py': 'import os\nos.environ["PY_A"]\nos.getenv("PY_B", "x")\nenviron.get("PATH_INFO")\n',
    'C.java': 'class C { String a = System.getenv("JAVA_A"); }',
    'd.go': 'package d\nvar a = os.Getenv("GO_A")\n',
    'a.test.ts': 'process.env.ONLY_IN_TESTS',
  });
  expect(details.environment.map(({ name }) => name).join(' ')).toBe(
    'BY_CONSTANT DEBUG GO_A HOST JAVA_A OPTIONAL_FLAG PORT PY_A PY_B QUOTED REGION VITE_URL',
  );
  expect(details.environment.find(({ name }) => name === 'PORT')?.uses).toEqual([
    { file: '.env.example', line: 1 },
    { file: 'a.ts', line: 4 },
  ]);
  expect(JSON.stringify(details)).not.toMatch(/8123|moon/);
});

test('scripts are run with the package manager in use, from the workspace root', async () => {
  const scripts = { 'test:api': 'x', test: 'x', build: 'x', release: 'x', 'test: two words': 'x' };
  const { commands } = await overviewOf({
    'package.json': json({ workspaces: ['a'], scripts }),
    'yarn.lock': '',
    'a/package.json': json({ scripts }),
  });
  expect(commands.map(({ purpose, command, line }) => [purpose, command, line])).toEqual([
    ['install', 'yarn install', 2],
    ['build', 'yarn run build', 8],
    ['test', 'yarn test', 7],
    ['test', 'yarn run test:api', 6],
  ]);
});

test.each([
  [{ Makefile: 'build := 1\ntest: deps\n\tx\n' }, ['make test']],
  [
    { 'pyproject.toml': '[project]\n[tool.pytest.ini_options]\n', 'uv.lock': '' },
    ['uv sync', 'uv run pytest'],
  ],
  [{ 'pom.xml': '<project/>', mvnw: '', 'a/pom.xml': '<project/>' }, ['./mvnw package', './mvnw test']],
  [{ 'build.gradle': "plugins { id 'application' }" }, ['gradle build', 'gradle run', 'gradle test']],
  [
    { 'go.mod': 'module m', 'cmd/api/main.go': 'package main\nfunc main() {}' },
    ['go mod download', 'go build ./...', 'go run ./cmd/api', 'go test ./...', 'go vet ./...'],
  ],
  [{ 'Taskfile.yml': 'tasks:\r\n    # All\r\n    test:\r\n        cmd: x\r\n' }, ['task test']],
  [{ justfile: 'test *args:\n  x\nbuild := 1\n' }, ['just test']],
  [{ 'Cargo.toml': '[package]' }, ['cargo build', 'cargo test', 'cargo clippy']],
  [{ 'package.json': '{ "scripts": [1, ' }, []],
])('commands from %j', async (files, expected) => {
  expect((await overviewOf(files)).commands.map(({ command }) => command)).toEqual(expected);
});

test('packages have dependents from manifests and from imports', async () => {
  const { packages } = await overviewOf({
    'package.json': json({ name: 'root', workspaces: ['packages/*'] }),
    'packages/core/package.json': json({ name: 'core', description: 'The core' }),
    'packages/core/index.js': 'export const a = 1;\n',
    'packages/web/package.json': json({ name: 'web', dependencies: { core: '*' } }),
    'packages/cli/package.json': json({ name: 'cli' }),
    'packages/cli/main.js': "import '../core/index.js';\n",
  });
  expect(packages).toMatchObject([
    { name: 'cli', dependents: [] },
    { name: 'core', folder: 'packages/core/', purpose: 'The core', lines: 1, dependents: ['cli', 'web'] },
    { name: 'web', dependents: [] },
  ]);
});

test('a secret in a route or a description is masked', async () => {
  const details = await overviewOf({
    'a/package.json': json({ name: 'a', description: `Uses ${GITHUB_TOKEN}` }),
    'b/package.json': json({ name: 'b' }),
    'b/hook.js': `import express from 'express';\nexpress().post('/hook/${GITHUB_TOKEN}', (req, res) => res.end());`,
  });
  expect(details.routes).toHaveLength(1);
  expect(details.packages[0]?.purpose).toMatch(/^Uses /);
  expect(JSON.stringify(details)).not.toContain(GITHUB_TOKEN.slice(8));
});

test('a main function counts where it is declared, and not in a string or a comment', async () => {
  const { entryPoints, commands } = await overviewOf({
    'go.mod': 'module m\n',
    'cmd/main.go': 'package main\nfunc main() {}\n',
    'gen/template.go': 'package gen\nconst program = `\nfunc main() {}\n`\n',
    'App.java': 'class App { public static void main(String[] a) {} }',
    'Lesson.java': 'class Lesson { String code = "public static void main(String[] a) {}"; }',
    'a/main.rs': 'fn main() {}\n',
    'b/main.rs': '// fn main() {}\n',
    'cli.py': '"""\napp = Flask(__name__)\n"""\n',
  });
  expect(entryPoints.flatMap(({ files }) => files)).toEqual(['App.java', 'a/main.rs', 'cmd/main.go']);
  expect(commands.filter(({ purpose }) => purpose === 'run')).toMatchObject([{ command: 'go run ./cmd' }]);
});

test('variables are read past a quote in JSX text, in CRLF files and in scripts without an extension', async () => {
  const { environment } = await overviewOf({
    'a.jsx': "// a\r\n// b\r\nconst a = <p>it's</p>; // process.env.NO isn't read\r\nprocess.env.IN_JSX;\r\n",
    'bin/tool': '#!/usr/bin/env python3\nimport os\nos.getenv("IN_SCRIPT")\n',
  });
  expect(environment).toEqual([
    { name: 'IN_JSX', uses: [{ file: 'a.jsx', line: 4 }] },
    { name: 'IN_SCRIPT', uses: [{ file: 'bin/tool', line: 3 }] },
  ]);
});
