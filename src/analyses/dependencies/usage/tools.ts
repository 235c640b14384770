import type { Declaration } from '../../../packages/inventory-types';
import type { Ecosystem } from '../../../report/details/dependencies';

const NPM_PATTERNS = [
  /^@types\/|-types$|\/types$/,
  /(^|[/-])(plugins?|presets?|config|loader|reporter|launcher|adapter|theme|transformer|environment|resolver|polyfills?|cli)([/-]|$)/,
  /^(@babel|@swc|@vitest|@storybook|@commitlint|@nestjs\/platform|@fontsource[\w-]*|@angular(-devkit)?)[/-]/,
  /^(babel|eslint|karma|grunt|gulp|jest|postcss|stylelint|remark|hexo|gatsby|react-native|expo)-/,
  // Compilers, helpers and drivers that another package loads when it finds them.
  /^(typescript|tslib|ts-node|jiti|core-js|regenerator-runtime|zone\.js|rxjs|react|react-dom|sharp|sass|sass-embedded|less|stylus|postcss|tailwindcss|autoprefixer|terser|jsdom|happy-dom|jasmine-core|pg|pg-hstore|mysql2?|sqlite3|better-sqlite3|tedious|pug|ejs|hbs|reflect-metadata|class-(validator|transformer)|encoding|bufferutil|utf-8-validate)$/,
];

const PYTHON_PATTERNS = [
  /^types-|-stubs$|^(pytest|flake8|sphinx|sphinxcontrib|mkdocs|django|opentelemetry|jupyter)(-|$)/,
  /^(gunicorn|uvicorn|uwsgi|hypercorn|daphne|waitress|gevent|eventlet|uvloop|httptools|whitenoise|alembic|celery)$/,
  /^(psycopg2?(-\w+)?|asyncpg|aiosqlite|mysqlclient|pymysql|pyodbc|redis|hiredis|lxml|html5lib|openpyxl|xlrd|pyarrow|pillow)$/,
  /^(python-multipart|python-dotenv|email-validator|jinja2|bcrypt|argon2-cffi|cryptography|tzdata|certifi|colorama)$/,
  /^(pip|setuptools|wheel|build|twine|tox|nox|black|isort|ruff|mypy|pylint|coverage|pre-commit|ipython|ipykernel)$/,
];

/** Frameworks turn on their own components and bridges when they find them. */
const PHP_PATTERNS = [
  /^(symfony|doctrine|twig|laminas|illuminate)\/|[/-](bridge|adapter|driver|bundle|plugin|polyfill)(-|$)/,
];

const PATTERNS: Partial<Record<Ecosystem, RegExp[]>> = {
  npm: NPM_PATTERNS,
  PyPI: PYTHON_PATTERNS,
  Packagist: PHP_PATTERNS,
};

/** Commands that share no word with their package. */
const COMMANDS = new Map(
  Object.entries({
    'npm-run-all': ['run'],
    'npm-run-all2': ['run'],
    'npm-check-updates': ['ncu'],
    'dependency-cruiser': ['depcruise'],
    concurrently: ['conc'],
  }),
);
const COMMON_WORDS = new Set([
  'js',
  'ts',
  'node',
  'npm',
  'core',
  'test',
  'run',
  'build',
  'json',
  'src',
  'package',
  'file',
]);

/** True for types, plugins, drivers and the like, which work without being imported. */
export function isLoadedByTool(ecosystem: Ecosystem, name: string): boolean {
  return PATTERNS[ecosystem]?.some((pattern) => pattern.test(name)) ?? false;
}

/** Words that betray a development tool in a script, or in the name of its configuration file. */
export function toolWordsOf({ name, kind }: Declaration): string[] {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const own =
    kind === 'development' ? [words.join(''), ...words.filter((word) => !COMMON_WORDS.has(word))] : [];
  return [...own, ...(COMMANDS.get(name) ?? [])];
}
