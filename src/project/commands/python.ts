import { type BuildFile, type Found, ifShown, isPlain, when } from './build-file';

const MAX_PROGRAMS = 2;
const LOCKFILES: Record<string, string> = {
  'uv.lock': 'uv',
  'poetry.lock': 'poetry',
  'pdm.lock': 'pdm',
  Pipfile: 'pipenv',
};

function toolOf({ nearest, textOf }: BuildFile): string | undefined {
  const locked = LOCKFILES[nearest(Object.keys(LOCKFILES)) ?? ''];
  return locked ?? /^\[tool\.(uv|poetry|pdm)\b/m.exec(textOf('pyproject.toml'))?.[1];
}

function inEnvironment(file: BuildFile, command: string): string {
  const tool = toolOf(file);
  return tool ? `${tool} run ${command}` : command;
}

export function pyproject(file: BuildFile): Found[] {
  const { text } = file;
  const tool = toolOf(file);
  const install = tool === 'uv' ? 'uv sync' : `${tool} install`;
  const script = /^\[(?:project|tool\.poetry)\.scripts\]\s+([\w-]+)/m.exec(text);
  const run: Found[] = script?.[1]
    ? [['run', inEnvironment(file, script[1]), script.index + script[0].length]]
    : programs(file);
  const build = tool && tool !== 'pipenv' ? `${tool} build` : 'python -m build';
  return [
    ...ifShown(text, /^\[(project|tool\.poetry)\]/m, 'install', tool ? install : 'pip install -e .'),
    ...ifShown(text, /^\[build-system\]/m, 'build', build),
    ...run,
    ...tests(file),
    ...ifShown(text, /^\[tool\.ruff/m, 'lint', inEnvironment(file, 'ruff check')),
    ...ifShown(text, /^\[tool\.mypy/m, 'lint', inEnvironment(file, 'mypy .')),
  ];
}

/** For `requirements.txt`, `Pipfile` and `setup.py`. */
export function requirements(file: BuildFile): Found[] {
  const installs: Partial<Record<string, string>> = {
    Pipfile: 'pipenv install --dev',
    'setup.py': 'pip install -e .',
  };
  const install: Found = ['install', installs[file.name] ?? `pip install -r ${file.name}`, 0];
  return file.hasBeside('pyproject.toml') &&
    /^\[(project|tool\.poetry)\]/m.test(file.textOf('pyproject.toml'))
    ? when(file.name === 'requirements.txt', 'install', install[1])
    : [install, ...programs(file), ...tests(file)];
}

export function django(file: BuildFile): Found[] {
  const { text } = file;
  return [
    ...ifShown(text, /django/i, 'run', inEnvironment(file, 'python manage.py runserver')),
    ...(usesPytest(file)
      ? []
      : ifShown(text, /django/i, 'test', inEnvironment(file, 'python manage.py test'))),
  ];
}

function usesPytest({ below, textOf }: BuildFile): boolean {
  const lists = below(/^(requirements[\w/.-]*\.txt|pyproject\.toml|Pipfile|setup\.(py|cfg)|tox\.ini)$/);
  return (
    below(/^(tests?\/)?(pytest\.ini|conftest\.py)$/).length > 0 ||
    lists.some((path) => /\bpytest\b/.test(textOf(path)))
  );
}

function tests(file: BuildFile): Found[] {
  if (usesPytest(file)) {
    return [['test', inEnvironment(file, 'pytest'), Math.max(0, file.text.search(/\bpytest\b/))]];
  }
  const [test] = file.below(/(^|\/)manage\.py$/).length > 0 ? [] : file.below(/(^|\/)test_\w+\.py$/);
  const runner = /\bunittest\b/.test(file.textOf(test ?? '')) ? 'python -m unittest' : 'pytest';
  return when(test !== undefined, 'test', inEnvironment(file, runner));
}

function programs(file: BuildFile): Found[] {
  return file.entryPoints
    .filter((path) => /(?<!\b(manage|wsgi|asgi))\.py$/.test(path) && isPlain(path))
    .flatMap((path) => commandFor(path, file) ?? [])
    .slice(0, MAX_PROGRAMS)
    .map((command) => ['run', inEnvironment(file, command), 0]);
}

function commandFor(path: string, { textOf, hasBeside }: BuildFile): string | undefined {
  const text = textOf(path);
  const module = path.replace(/^src\/|(\/__(init|main)__)?\.py$/g, '').replaceAll('/', '.');
  if (/^import streamlit\b/m.test(text)) {
    return `streamlit run ${path}`;
  }
  if (path.endsWith('/__main__.py') || /^if __name__ == ['"]__main__/m.test(text)) {
    // A module of a package finds its siblings only with `-m`.
    const isInPackage = path.includes('/') && hasBeside(path.replace(/[^/]+$/, '__init__.py'));
    return isInPackage ? `python -m ${module}` : `python ${path}`;
  }
  const [, variable, framework] = /^(\w+)(?:: \w+)? = (Flask|FastAPI|Celery)\(/m.exec(text) ?? [];
  if (framework === 'FastAPI') {
    return `uvicorn ${module}:${variable}`;
  }
  if (framework === 'Celery') {
    return `celery -A ${module} worker`;
  }
  return /\bFlask\(/.test(text) ? `flask --app ${module} run` : undefined;
}
