import type { Finding } from '../../src/report/finding';
import { finding, securityReport } from './samples';

const step = (file: string, line: number, message: string, snippet: string) => ({
  file,
  line,
  column: 3,
  endLine: line,
  endColumn: 3 + snippet.length,
  message,
  snippet,
});
export const TRACE = [
  step('src/routes.js', 4, 'Read from the request', 'req.params.id'),
  step('src/routes.js', 5, 'Passed to findOrder', 'findOrder(id)'),
  step('src/orders.js', 12, 'Reaches the query', finding().snippet),
];

const named = (id: string, title: string, overrides: Partial<Finding> = {}) =>
  finding({ id, title, origin: 'rule', severity: 'high', ...overrides });

const standing = [
  finding({
    origin: 'rule',
    trace: TRACE,
    verdict: 'confirmed',
    confidence: 'medium',
    quickFix: 'Bind the values as parameters',
  }),
  named('foreign', 'Weak hash', { origin: 'import', severity: 'low', verdict: 'unreviewed' }),
  named('doubted', 'Path from a request', {
    verdict: 'disputed',
    verdictReason: 'The name is checked first.',
  }),
];
const unproved = named('unproved', 'Command from a request', {
  confidence: 'low',
  description: 'The data meets a check whose effect could not be worked out.',
  trace: TRACE,
});
const dismissed = [
  named('filed', 'Open redirect', { dismissal: { by: 'file', reason: 'Only our own hosts are listed.' } }),
  named('commented', 'Debug mode', { dismissal: { by: 'comment', reason: 'Local use only.' } }),
];

const base = securityReport({ findings: standing });
export const triagedReport = securityReport({
  findings: [...standing, unproved, ...dismissed],
  notices: [{ code: 'no-runtime', message: 'Set `pollux.runtime` in my_own_settings.' }],
  details: {
    ...base.details,
    profile: [
      {
        topic: 'roles',
        by: 'code',
        text: '12 endpoints: 2 public, 10 for signed-in users. Guards: requireUser.',
      },
      { topic: 'tenancy', by: 'team', text: 'Each shop sees only its own orders.' },
    ],
    depth: {
      languages: [
        { name: 'JavaScript', files: 2, depth: 'syntax' },
        { name: 'Ruby', files: 1, depth: 'text' },
      ],
      partlyParsed: [],
    },
  },
});

const changed = securityReport({
  findings: [
    finding({ change: 'persisting' }),
    named('leaked', 'Token in a commit', { change: 'new', commit: '9b1d44e0aa', file: 'old.env' }),
    named('added', 'Stack traces reach the client', { change: 'new', severity: 'low' }),
  ],
});
const ROUTE = {
  method: 'GET',
  path: '/orders',
  access: 'public' as const,
  file: 'src/orders.js',
  line: 3,
  roles: [],
  guards: [],
};

export const changesReport = {
  ...changed,
  details: {
    ...changed.details,
    changes: {
      since: 'main',
      mergeBase: '51c0ffee12',
      files: [
        { file: 'src/orders.js', status: 'modified' as const },
        { file: 'src/legacy.js', status: 'deleted' as const },
      ],
      resolved: [named('gone', 'Input passed to eval', { file: 'src/legacy.js', trace: TRACE })],
      unknown: [named('unread', 'Command from a request', { file: 'src/huge.js' })],
      endpoints: {
        added: [{ ...ROUTE, path: '/export' }],
        removed: [{ ...ROUTE, path: '/legacy', file: 'src/legacy.js' }],
        weakened: [
          { ...ROUTE, before: { access: 'role' as const, roles: ['admin'] }, lostGuards: ['requireAdmin'] },
        ],
      },
    },
  },
};
