// Files that list tasks by name.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { parseJsonc } from '../../platform/jsonc';
import { type BuildFile, type Found, ifShown, isPlain, namedTasks, type Task, when } from './build-file';

const MANAGERS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};
/** Such as the `test` that `npm init` writes. */
const PLACEHOLDER = /^(?:echo (?:"[^"]*"|'[^']*'|[^&|;>]*)(?:\s*(?:&&|;)\s*exit \d)?|exit \d|true|)\s*$/;

function scriptsIn(text: string): Task[] {
  // `parseJsonc` copes with nesting that would overflow the stack.
  const tree = parseJsonc(text).value === undefined ? undefined : parseTree(text);
  const scripts = tree && findNodeAtLocation(tree, ['scripts']);
  return (scripts?.children ?? [])
    .filter(({ children }) => !PLACEHOLDER.test(String(children?.[1]?.value)))
    .map(({ children, offset }) => ({ name: String(children?.[0]?.value), offset }));
}

export function packageScripts(file: BuildFile): Found[] {
  const { text, nearest, entryPoints } = file;
  const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec(text)?.[1];
  const manager = declared ?? MANAGERS[nearest(Object.keys(MANAGERS)) ?? ''] ?? 'npm';
  // `bun test` starts Bun's own runner and not the script.
  const isShort = (name: string): boolean => manager !== 'bun' && (name === 'test' || name === 'start');
  const commandFor = (name: string): string => `${manager} ${isShort(name) ? '' : 'run '}${name}`;
  const tasks = namedTasks(scriptsIn(text), commandFor, file);
  const program = entryPoints.find(
    (path) => /\.[cm]?js$/.test(path) && isPlain(path) && /\.listen\(|^#!/.test(file.textOf(path)),
  );
  return [
    ...ifShown(text, /"(dependencies|devDependencies|workspaces)"\s*:/, 'install', `${manager} install`),
    ...tasks,
    ...when(program !== undefined && !tasks.some(([purpose]) => purpose === 'run'), 'run', `node ${program}`),
  ];
}

export function composer(file: BuildFile): Found[] {
  const { text, hasBeside } = file;
  const tasks = namedTasks(scriptsIn(text), (name) => `composer ${name}`, file);
  const isLaravel = hasBeside('artisan');
  const root = ['public', 'web', '.'].find((folder) => hasBeside(`${folder}/index.php`.replace('./', '')));
  const runner = /"pestphp\/pest"/.test(text) ? 'vendor/bin/pest' : 'vendor/bin/phpunit';
  const byDefault: Found[] = [
    ...when(isLaravel, 'run', 'php artisan serve'),
    ...when(!isLaravel && root !== undefined, 'run', `php -S localhost:8000 -t ${root}`),
    ...ifShown(text, /"(phpunit\/phpunit|pestphp\/pest)"/, 'test', isLaravel ? 'php artisan test' : runner),
  ];
  return [
    ['install', 'composer install', 0],
    ...tasks,
    ...byDefault.filter(([purpose]) => !tasks.some(([other]) => other === purpose)),
  ];
}

function tasksMatching(text: string, pattern: RegExp): Task[] {
  return [...text.matchAll(pattern)].map(({ 1: name = '', 2: description, index }) => ({
    name,
    description,
    offset: index,
  }));
}

export function makeTargets(file: BuildFile): Found[] {
  return [
    ...ifShown(file.text, /^all[ \t]*:/m, 'build', 'make all'),
    ...namedTasks(tasksMatching(file.text, /^([\w-]+)[ \t]*:(?!:?=)/gm), (name) => `make ${name}`, file),
  ];
}

export function justRecipes(file: BuildFile): Found[] {
  const recipes = tasksMatching(file.text, /^@?([\w-]+)(?: \*\w+| \w+=\S+)*[ \t]*:(?!=)/gm);
  return namedTasks(recipes, (name) => `just ${name}`, file);
}

export function taskfile(file: BuildFile): Found[] {
  const start = file.text.search(/^tasks:/m);
  const indent = /^tasks:.*\n(?:[ \t]*(?:#.*)?\n)*( +)/m.exec(file.text)?.[1] ?? '  ';
  const task = new RegExp(String.raw`^${indent}([\w:-]+):[ \t]*$(?:\n +desc:[ \t]*["']?([\w -]*\w))?`, 'gm');
  const tasks = tasksMatching(file.text, task);
  return namedTasks(
    tasks.filter(({ offset }) => start !== -1 && offset > start),
    (name) => `task ${name}`,
    file,
  );
}

/** One that only starts a database does not run the project. */
export function compose({ text, isDocumented }: BuildFile): Found[] {
  const builds = ifShown(text, /^[ \t]+build:/m, 'run', 'docker compose up');
  const isAdvised = isDocumented('docker compose up') || isDocumented('docker-compose up');
  return builds.length > 0 ? builds : when(isAdvised, 'run', 'docker compose up');
}
