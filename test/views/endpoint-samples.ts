import type { Endpoint } from '../../src/report/details/endpoints';
import type { ReportOf } from '../../src/report/report';
import { architectureReport } from './code-samples';
import { finding } from './samples';

const file = 'src/server.ts';

/** By its method and path. */
export function endpoint(name: string, overrides: Partial<Endpoint> = {}): Endpoint {
  const [method = '', ...path] = name.split(' ');
  const facts = { roles: [], guards: [], inputs: [], tables: [], sinks: [] };
  return {
    kind: 'http',
    framework: 'Express',
    method,
    path: path.join(' '),
    file,
    line: 1,
    access: 'public',
    ...facts,
    ...overrides,
  };
}

export const endpointsReport: ReportOf<'endpoints'> = {
  ...architectureReport,
  type: 'endpoints',
  summary: '2 endpoints: 1 for a role, 1 of unknown access.',
  findings: [
    finding({
      id: 'owner',
      title: 'Record changed without its owner',
      endpoints: [{ method: 'DELETE', path: '/admin/users/:id', access: 'role', file, line: 12 }],
    }),
  ],
  details: {
    endpoints: [
      {
        kind: 'http',
        framework: 'Express',
        method: 'DELETE',
        path: '/admin/users/:id',
        file,
        line: 12,
        access: 'role',
        roles: ['admin'],
        guards: [{ name: 'requireAdmin', file: 'src/auth.ts', line: 4, kind: 'router', grants: 'role' }],
        handler: { name: 'removeUser', file, line: 30, endLine: 34 },
        inputs: [{ name: 'id', in: 'path' }],
        tables: [
          { table: 'users', does: 'delete', conditions: [{ column: 'id', from: 'caller' }], file, line: 31 },
        ],
        sinks: [{ weakness: 'sql-injection', file, line: 31 }],
      },
      {
        kind: 'http',
        framework: 'Express',
        method: 'GET',
        path: '/reports',
        file,
        line: 14,
        access: 'unknown',
        doubt: 'No rule describes gatekeeper',
        roles: [],
        guards: [],
        inputs: [],
        tables: [],
        sinks: [],
      },
    ],
  },
};
