import { posix } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { parseJsonc } from '../../platform/jsonc';
import { type BuildFile, type Found, ifShown, namedTasks } from './build-file';

const MANAGERS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};
const MAX_PROGRAMS = 3;

export interface CommandReader {
  name: RegExp;
  /** A file like this builds those of its kind below it, whose commands are then left out. */
  gathers?(file: BuildFile): boolean;
  read(file: BuildFile): Found[];
}

export const COMMAND_READERS: CommandReader[] = [
  {
    name: /^package\.json$/,
    gathers: ({ text, hasBeside }) =>
      /"workspaces"\s*:/.test(text) || hasBeside('pnpm-workspace.yaml') || hasBeside('lerna.json'),
    read: packageScripts,
  },
  { name: /^(GNUm|[Mm])akefile$/, gathers: () => true, read: makeTargets },
  { name: /^pyproject\.toml$/, gathers: ({ text }) => text.includes('[tool.uv.workspace]'), read: pyproject },
  { name: /^requirements\.txt$/, read: () => [['install', 'pip install -r requirements.txt', 0]] },
  { name: /^manage\.py$/, read: django },
  { name: /^pom\.xml$/, gathers: () => true, read: maven },
  { name: /^build\.gradle(\.kts)?$/, gathers: () => true, read: gradle },
  { name: /^go\.mod$/, read: go },
  { name: /^Cargo\.toml$/, gathers: ({ text }) => text.includes('[workspace]'), read: cargo },
];

function packageScripts({ text, nearest }: BuildFile): Found[] {
  // `parseJsonc` copes with nesting that would overflow the stack.
  const tree = parseJsonc(text).value === undefined ? undefined : parseTree(text);
  const scripts = tree && findNodeAtLocation(tree, ['scripts']);
  const tasks = (scripts?.children ?? []).map(({ children, offset }) => ({
    name: String(children?.[0]?.value),
    offset,
  }));
  const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec(text)?.[1];
  const manager = declared ?? MANAGERS[nearest(Object.keys(MANAGERS)) ?? ''] ?? 'npm';
  // `bun test` starts Bun's own runner and not the script.
  const isShort = (name: string): boolean => manager !== 'bun' && (name === 'test' || name === 'start');
  return [
    ...ifShown(text, /"(dependencies|devDependencies|workspaces)"\s*:/, 'install', `${manager} install`),
    ...namedTasks(tasks, (name) => (isShort(name) ? `${manager} ${name}` : `${manager} run ${name}`)),
  ];
}

function makeTargets({ text }: BuildFile): Found[] {
  const targets = [...text.matchAll(/^([\w-]+)[ \t]*:(?!:?=)/gm)].map(({ 1: name = '', index }) => ({
    name,
    offset: index,
  }));
  return [
    ...ifShown(text, /^all[ \t]*:/m, 'build', 'make all'),
    ...namedTasks(targets, (name) => `make ${name}`),
  ];
}

function pyproject({ text, nearest }: BuildFile): Found[] {
  const locked = nearest(['uv.lock', 'poetry.lock', 'pdm.lock'])?.replace('.lock', '');
  const tool = locked ?? /^\[tool\.(uv|poetry|pdm)\b/m.exec(text)?.[1];
  const inEnvironment = (command: string): string => (tool ? `${tool} run ${command}` : command);
  const install = tool === 'uv' ? 'uv sync' : `${tool} install`;
  const script = /^\[(?:project|tool\.poetry)\.scripts\]\s+([\w-]+)/m.exec(text);
  const run: Found[] = script?.[1]
    ? [['run', inEnvironment(script[1]), script.index + script[0].length]]
    : [];
  return [
    ...ifShown(text, /^\[(project|tool\.poetry)\]/m, 'install', tool ? install : 'pip install -e .'),
    ...ifShown(text, /^\[build-system\]/m, 'build', tool ? `${tool} build` : 'python -m build'),
    ...run,
    ...ifShown(text, /^\[tool\.pytest|"pytest\b|^pytest\s*=/m, 'test', inEnvironment('pytest')),
    ...ifShown(text, /^\[tool\.ruff/m, 'lint', inEnvironment('ruff check')),
    ...ifShown(text, /^\[tool\.mypy/m, 'lint', inEnvironment('mypy .')),
  ];
}

function django({ text }: BuildFile): Found[] {
  return [
    ...ifShown(text, /django/i, 'run', 'python manage.py runserver'),
    ...ifShown(text, /django/i, 'test', 'python manage.py test'),
  ];
}

function maven({ text, hasBeside }: BuildFile): Found[] {
  const mvn = hasBeside('mvnw') ? './mvnw' : 'mvn';
  return [
    ['build', `${mvn} package`, 0],
    ...ifShown(text, /spring-boot-maven-plugin/, 'run', `${mvn} spring-boot:run`),
    ...ifShown(text, /quarkus-maven-plugin/, 'run', `${mvn} quarkus:dev`),
    ['test', `${mvn} test`, 0],
    ...ifShown(text, /spotless-maven-plugin/, 'lint', `${mvn} spotless:check`),
    ...ifShown(text, /maven-checkstyle-plugin/, 'lint', `${mvn} checkstyle:check`),
  ];
}

function gradle({ text, hasBeside }: BuildFile): Found[] {
  const tool = hasBeside('gradlew') ? './gradlew' : 'gradle';
  return [
    ['build', `${tool} build`, 0],
    ...ifShown(text, /id\W+org\.springframework\.boot/, 'run', `${tool} bootRun`),
    ...ifShown(text, /id\W+application\b|^[ \t]*application\b/m, 'run', `${tool} run`),
    ['test', `${tool} test`, 0],
  ];
}

function go({ entryPoints }: BuildFile): Found[] {
  const folders = entryPoints
    .filter((file) => file.endsWith('.go'))
    .map((file) => posix.dirname(`./${file}`));
  const programs = [...new Set(folders)].filter((folder) => /^[\w./-]+$/.test(folder));
  return [
    ['install', 'go mod download', 0],
    ['build', 'go build ./...', 0],
    ...programs.slice(0, MAX_PROGRAMS).map((folder): Found => ['run', `go run ${folder}`, 0]),
    ['test', 'go test ./...', 0],
    ['lint', 'go vet ./...', 0],
  ];
}

function cargo({ hasBeside }: BuildFile): Found[] {
  const run: Found[] = hasBeside('src/main.rs') ? [['run', 'cargo run', 0]] : [];
  return [['build', 'cargo build', 0], ...run, ['test', 'cargo test', 0], ['lint', 'cargo clippy', 0]];
}
