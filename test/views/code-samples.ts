import type { ImportEdge } from '../../src/report/details/architecture';
import type { Depth } from '../../src/report/details/depth';
import type { ReportOf } from '../../src/report/report';
import { common, finding, overviewReport } from './samples';

const depth: Depth = {
  languages: [
    { name: 'TypeScript', files: 7, depth: 'syntax' },
    { name: 'Ruby', files: 2, depth: 'text' },
  ],
  partlyParsed: ['lib/old.ts'],
};

const edge = (from: string, to: string, line: number, typeOnly = false): ImportEdge => ({
  from,
  to,
  line,
  kind: 'static',
  typeOnly,
});

const loop = [edge('api/orders.ts', 'db/query.ts', 2), edge('db/query.ts', 'api/orders.ts', 5)];
const typeLoop = [edge('lib/log.ts', 'lib/types.ts', 1, true), edge('lib/types.ts', 'lib/log.ts', 3)];

const cycle = (steps: ImportEdge[], typeOnly: boolean) => ({
  files: steps.map(({ from }) => from),
  tangle: steps.map(({ from }) => from),
  typeOnly,
  deferred: false,
  steps: steps.map(({ from, to, line }) => ({ from, to, line, code: `import { it } from '../${to}';` })),
});

const component = (path: string, files: number, fanIn: number, fanOut: number, role: string) => ({
  path,
  name: path,
  files,
  lines: files * 100,
  level: Math.min(fanOut, 1),
  fanIn,
  fanOut,
  instability: fanOut / (fanIn + fanOut),
  role,
  group: 'Server',
});

const FILES = ['api/orders.ts', 'api/users.ts', 'db/query.ts', 'lib/log.ts', 'lib/types.ts', 'lib/old.ts'];

export const architectureReport: ReportOf<'architecture'> = {
  ...common,
  type: 'architecture',
  summary: 'Routes over a thin database layer.',
  findings: [
    finding({ id: 'layer', origin: 'rule', title: 'db may not import api', file: 'db/query.ts', line: 5 }),
    finding({ id: 'mixed', severity: 'low', title: 'A route builds its own SQL' }),
  ],
  details: {
    files: FILES.map((file) => ({ file, lines: 100 })),
    imports: [
      ...loop,
      ...typeLoop,
      edge('api/users.ts', 'db/query.ts', 7),
      edge('db/query.ts', 'lib/log.ts', 1),
    ],
    parts: [],
    requests: [],
    cycles: [cycle(loop, false), cycle(typeLoop, true)],
    components: [
      component('api/', 2, 1, 1, 'Answers HTTP requests.'),
      component('db/', 1, 1, 2, 'Runs queries.'),
      component('lib/', 3, 1, 0, 'Shared helpers.'),
    ],
    dependencies: [
      { from: 'api/', to: 'db/', imports: 2 },
      { from: 'db/', to: 'api/', imports: 1 },
      { from: 'db/', to: 'lib/', imports: 1 },
    ],
    layers: [
      { level: 1, components: ['api/', 'db/'] },
      { level: 0, components: ['lib/'] },
    ],
    orphans: ['lib/old.ts'],
    violations: [{ from: 'db/query.ts', to: 'api/orders.ts', line: 5, fromLayer: 'data', toLayer: 'web' }],
    layerRules: 2,
    unresolved: [{ file: 'api/users.ts', line: 3, specifier: './generated' }],
    externalPackages: [{ name: 'express', files: 2 }],
    depth,
    communication: [
      {
        from: 'api/',
        to: 'lib/',
        kind: 'event',
        description: 'Each order is announced.',
        evidence: {
          file: 'api/orders.ts',
          line: 20,
          column: 3,
          endLine: 20,
          endColumn: 20,
          snippet: "bus.emit('order')",
        },
      },
    ],
    dataFlow: 'A request becomes a query.',
    state: 'All of it is in the database.',
    separation: 'Routes know about SQL.',
    patterns: [
      { name: 'Gateway', fit: 'mixed', description: 'Some routes go around it.', files: ['db/query.ts'] },
    ],
  },
};

const excerpt = { line: 8, column: 1, text: 'function limit(user) {\n  return attempts(user) < 5;\n}' };
const range = { line: 9, column: 10, endLine: 9, endColumn: 28 };

export const searchReport: ReportOf<'search'> = {
  ...common,
  type: 'search',
  summary: 'Sign-ins are limited in one place.',
  details: {
    question: 'Where do we rate-limit logins?',
    widenedWith: ['throttle'],
    matches: [
      {
        file: 'api/users.ts',
        ...range,
        symbol: 'limit',
        excerpt,
        origin: 'model',
        reason: 'Allows **five** tries.',
      },
      { file: 'lib/old.ts', ...range, symbol: null, excerpt, origin: 'local', reason: 'Matches __limit__' },
    ],
    depth,
  },
};

export const richOverviewReport: ReportOf<'overview'> = {
  ...overviewReport,
  details: {
    ...overviewReport.details,
    sizes: [
      { file: 'src/orders.js', lines: 300, language: 'JavaScript' },
      { file: 'src/server.js', lines: 200, language: 'JavaScript' },
      { file: 'jobs/load.py', lines: 400, language: 'Python' },
      { file: 'site.css', lines: 100, language: 'CSS' },
    ],
    centralFiles: [{ file: 'src/orders.js', importers: 9 }],
    hotspots: [{ file: 'src/server.js', complexity: 41, commits: 12 }],
    commitsRead: 300,
    readingOrder: [{ file: 'README.md', reason: 'Introduces the project' }],
    commands: [{ purpose: 'test', command: 'npm test', folder: '', file: 'package.json', line: 6 }],
    routes: Array.from({ length: 30 }, (_, index) => ({
      method: index % 2 ? 'POST' : 'GET',
      path: `/orders/v${index}`,
      file: 'src/orders.js',
      line: index + 1,
    })),
    environment: [{ name: 'PORT', uses: [{ file: 'src/server.js', line: 4 }] }],
    packages: [
      { name: 'shop', folder: '', manifest: 'package.json', purpose: 'The API', lines: 600, dependents: [] },
      {
        name: 'loader',
        folder: 'jobs/',
        manifest: 'jobs/pyproject.toml',
        purpose: '',
        lines: 400,
        dependents: ['shop'],
      },
    ],
    depth,
  },
};

export const explainedFileReport: ReportOf<'overview'> = {
  ...richOverviewReport,
  summary: 'Creates and lists orders.',
  details: {
    ...richOverviewReport.details,
    outline: {
      file: 'src/orders.js',
      symbols: [{ name: 'listOrders', kind: 'function', line: 10, visibility: 'public', complexity: 4 }],
      imports: [{ file: 'src/db.js', line: 2 }],
      externalPackages: ['express'],
      importers: [{ file: 'src/server.js', line: 3 }],
    },
  },
};
