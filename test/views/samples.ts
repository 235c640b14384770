import { NO_DEPTH } from '../../src/report/details/depth';
import { overviewDetailsSchema } from '../../src/report/details/overview';
import type { Finding } from '../../src/report/finding';
import { countBySeverity } from '../../src/report/finding';
import type { ReportState } from '../../src/report/messages';
import type { Report, ReportOf } from '../../src/report/report';

export function finding(overrides: Partial<Finding> = {}): Finding {
  const snippet = "db.query('SELECT * FROM orders WHERE id = ' + req.params.id)";
  return {
    id: 'sql',
    origin: 'model',
    severity: 'critical',
    category: 'injection',
    cwe: 89,
    owasp: 'A05:2025',
    title: 'Order id is concatenated into SQL',
    description: '`req.params.id` reaches the query unescaped, so any caller can read **every** order.',
    file: 'src/orders.js',
    line: 12,
    column: 22,
    endLine: 12,
    endColumn: 22 + snippet.length,
    snippet,
    excerpt: {
      line: 10,
      column: 1,
      text: `// One order, by its id\napp.get('/orders/:id', async (req, res) => {\n  const rows = await ${snippet};\n  res.json(rows[0]);\n});`,
    },
    remediation:
      "Pass the id as a parameter:\n\n```js\ndb.query('SELECT * FROM orders WHERE id = ?', [req.params.id]);\n```",
    ...overrides,
  };
}

const secret = finding({
  id: 'secret',
  origin: 'rule',
  severity: 'high',
  category: 'secrets',
  cwe: 798,
  owasp: 'A07:2025',
  ruleId: 'secret/password',
  title: 'Password in source code',
  description: 'Anyone who can read the repository can use it.',
  file: 'config/database.yml',
  line: 3,
  column: 13,
  endLine: 3,
  endColumn: 25,
  snippet: '************',
  excerpt: { line: 1, column: 1, text: 'production:\n  user: shop\n  password: ************' },
  remediation: 'Change the password, then read it from the environment.',
  verdict: 'confirmed',
  verdictReason: 'The production pool connects with it.',
});

const lesser = {
  excerpt: undefined,
  description: 'Set in the server start-up.',
  category: 'configuration',
  owasp: 'A02:2025',
  file: 'src/server.js',
};
const FINDINGS = [
  finding(),
  secret,
  finding({
    ...lesser,
    id: 'cors',
    severity: 'medium',
    cwe: 942,
    title: 'Any origin may send credentials',
    line: 8,
    endLine: 8,
    snippet: 'cors({ origin: true })',
  }),
  finding({
    ...lesser,
    id: 'stack',
    severity: 'low',
    cwe: 209,
    title: 'Stack traces reach the client',
    line: 31,
    endLine: 31,
    snippet: 'res.send(error.stack)',
  }),
];

export const common = {
  formatVersion: 1,
  id: 'run-1',
  project: 'corner-shop',
  runtime: 'gemini-cli',
  models: ['gemini-2.5-pro'],
  startedAt: '2026-03-04T10:15:00Z',
  durationMs: 18_400,
  scope: { paths: [] },
  commit: '3f9c2ab71d',
  outcome: 'complete',
  summary: '',
  findings: [],
  recommendations: [],
  rejected: [],
  analyzedFiles: ['config/database.yml', 'src/orders.js', 'src/server.js'],
  modelFiles: ['src/orders.js', 'src/server.js'],
  skippedFiles: [{ file: 'logo.png', reason: 'binary' }],
  tokenUsage: { prompt: 12_040, completion: 910, total: 12_950 },
  cache: { hit: false, hits: 1, misses: 2 },
  activity: {
    requests: 3,
    retries: 1,
    toolCalls: [
      { task: 'Review src', tool: 'read_file', arguments: '{"path":"src/orders.js"}', decision: 'allowed' },
      {
        task: 'Review src',
        tool: 'read_file',
        arguments: '{"path":"../notes.txt"}',
        decision: 'denied',
        reason: 'Outside the folder',
      },
    ],
  },
  errors: [],
  notices: [],
  unusableAnswers: [],
} satisfies Omit<Report, 'type' | 'details'>;

export function securityReport(overrides: Partial<ReportOf<'security'>> = {}): ReportOf<'security'> {
  const findings = overrides.findings ?? FINDINGS;
  const hasModel = overrides.runtime !== 'none' && (overrides.outcome ?? 'complete') === 'complete';
  const byModel = hasModel ? (['model'] as const) : [];
  const categories = {
    'A02:2025': 'Security Misconfiguration',
    'A05:2025': 'Injection',
    'A07:2025': 'Authentication Failures',
  };
  return {
    ...common,
    type: 'security',
    findings,
    summary: hasModel
      ? 'The order routes trust their input, and the production password is committed. Fix the query in `src/orders.js` first.'
      : '',
    recommendations: hasModel
      ? [
          {
            priority: 'medium',
            title: 'Limit sign-in attempts',
            description: 'Nothing slows down password guessing.',
            files: ['src/server.js'],
          },
        ]
      : [],
    rejected: hasModel
      ? [{ title: 'Input passed to eval', file: 'src/admin.js', reason: 'file-not-found' }]
      : [],
    details: {
      bySeverity: countBySeverity(findings),
      byOwasp: Object.entries(categories)
        .map(([id, name]) => ({ id, name, count: findings.filter(({ owasp }) => owasp === id).length }))
        .filter(({ count }) => count > 0),
      secrets: findings.includes(secret)
        ? [{ type: 'Password', file: secret.file, line: 3, findingId: 'secret' }]
        : [],
      fixFirst: findings.slice(0, 2).map(({ id }) => id),
      parts: [
        { id: 'secrets', name: 'Secrets', enabled: true, checkedBy: ['rules', ...byModel] },
        { id: 'validation', name: 'Input validation', enabled: true, checkedBy: [...byModel] },
        { id: 'auth', name: 'Authentication', enabled: true, checkedBy: [...byModel] },
        { id: 'crypto', name: 'Cryptography', enabled: false, checkedBy: [] },
      ],
      severityThreshold: 'low',
      belowThreshold: 2,
      depth: NO_DEPTH,
    },
    ...overrides,
  };
}

const measured = (name: string, description: string, ...files: string[]) => ({
  name,
  description,
  files,
  origin: 'measured' as const,
});
const written = (name: string, description: string, ...files: string[]) => ({
  name,
  description,
  files,
  origin: 'model' as const,
});

export const overviewReport: ReportOf<'overview'> = {
  ...common,
  type: 'overview',
  summary: 'A small web shop: an Express API over PostgreSQL, with a Python import job.',
  details: overviewDetailsSchema.parse({
    projectType: 'Web service',
    totals: { files: 84, lines: 10_000 },
    languages: [
      { name: 'JavaScript', files: 60, lines: 7200, share: 0.72 },
      { name: 'Python', files: 14, lines: 2000, share: 0.2 },
      { name: 'CSS', files: 10, lines: 800, share: 0.08 },
    ],
    folders: [
      { path: 'src/', files: 60, lines: 7200, purpose: 'Routes and database access' },
      { path: 'jobs/', files: 14, lines: 2000, purpose: 'The nightly catalogue import' },
    ],
    dataFlow: '1. `src/server.js` takes a request.\n2. A route queries PostgreSQL and answers with JSON.',
    stack: [
      measured('Express', 'Web framework', 'package.json'),
      measured('PostgreSQL', 'Database', 'package.json'),
    ],
    components: [written('Orders', 'Creates and lists orders.', 'src/orders.js')],
    entryPoints: [measured('src/server.js', 'The start script', 'src/server.js')],
    conventions: [written('One file a route', 'Each exports a router.')],
    patterns: [],
    testing: [measured('Vitest', '12 test files', 'test/')],
    integrations: [],
    configuration: [measured('Database', 'One block an environment', 'config/database.yml')],
    features: [],
  }),
};

export const askReport: ReportOf<'ask'> = {
  ...common,
  type: 'ask',
  details: { question: 'How is an order loaded?' },
  summary: 'The `/orders/:id` route reads it **straight from the database** and returns the first row.',
  findings: [
    finding({ severity: 'info', title: 'The route runs the query', description: '', remediation: '' }),
  ],
};

export function show(report: Report | undefined, state: Partial<ReportState> = {}) {
  const whole = {
    key: 'panel-1',
    type: report?.type ?? 'security',
    report,
    changedFiles: [],
    staleFindings: [],
    ...state,
  };
  return { type: 'report', state: whole };
}

export const REPORT_SCENES = {
  security: show(securityReport()),
  changed: show(securityReport(), { changedFiles: ['src/orders.js'], staleFindings: ['sql'] }),
  running: show(securityReport({ outcome: 'partial', findings: [secret] }), {
    progress: { phase: 'ask', message: 'Asking Gemini', done: 1, total: 3 },
  }),
  local: show(
    securityReport({
      runtime: 'none',
      findings: [],
      notices: [
        {
          code: 'not-installed',
          message: 'Gemini CLI is not installed.',
          remedy: 'Install it for a full review.',
        },
      ],
    }),
  ),
  failed: show(
    securityReport({
      outcome: 'failed',
      findings: [],
      errors: [
        {
          code: 'truncated-answer',
          message: 'The answer was cut off.',
          remedy: 'Scan a smaller folder.',
          helpUrl: 'https://example.com/help',
        },
      ],
      unusableAnswers: [{ task: 'Review src', code: 'truncated', text: '{"summary": "The order rou' }],
      skippedFiles: [
        { file: 'logo.png', reason: 'binary' },
        { file: 'src/orders.js', reason: 'task-failed' },
      ],
    }),
  ),
  planned: show(
    securityReport({
      outcome: 'planned',
      findings: [secret],
      plan: {
        destination: 'Google, through Gemini CLI',
        model: 'gemini-2.5-pro',
        files: ['src/orders.js'],
        tasks: [{ label: 'Review src', files: ['src/orders.js'], estimatedTokens: 4200 }],
        readableFiles: 3,
        requests: 1,
        estimatedTokens: 4200,
        maskedSecrets: 1,
        withheld: [{ file: '.env', reason: 'ignored' }],
      },
    }),
  ),
  unstarted: show(undefined, { failure: 'The folder no longer exists.' }),
  overview: show(overviewReport),
  ask: show(askReport),
};

export const SIDEBAR_SCENES = {
  folders: {
    type: 'sidebar',
    state: {
      folders: [
        { name: 'corner-shop', report: overviewReport },
        { name: 'website' },
        { name: 'archive', failure: 'The folder could not be read.' },
      ],
    },
  },
  empty: { type: 'sidebar', state: { folders: [] } },
};
