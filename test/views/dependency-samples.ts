import type { Advisory, DependenciesDetails, Package } from '../../src/report/details/dependencies';
import type { ReportOf } from '../../src/report/report';
import { common, finding } from './samples';

export function npmPackage(name: string, version: string, overrides: Partial<Package> = {}): Package {
  return {
    ecosystem: 'npm',
    name,
    version,
    direct: false,
    dev: false,
    license: 'MIT',
    licenseKind: 'permissive',
    source: 'registry',
    declared: [],
    chain: [],
    parents: [],
    imports: [],
    ...overrides,
  };
}

const declaredAt = (line: number, range: string) => ({
  direct: true,
  declared: [{ file: 'web/package.json', line, column: 5, endLine: line, endColumn: 20, range }],
});

const PACKAGES = [
  npmPackage('router', '4.1.0', {
    ...declaredAt(7, '^4.1.0'),
    latest: '5.0.1',
    gap: 'major',
    installedBytes: 210_000,
    imports: [{ file: 'web/server.js', line: 1 }],
  }),
  npmPackage('body-reader', '1.2.0', { chain: [0], parents: [0], latest: '1.2.0', gap: 'none' }),
  npmPackage('query-text', '6.7.0', { chain: [0, 1], parents: [1, 3], deprecated: 'Use URLSearchParams.' }),
  npmPackage('charts', '2.0.0', {
    ...declaredAt(8, '2.0.0'),
    latest: '2.3.0',
    gap: 'minor',
    license: 'AGPL-3.0-only',
    licenseKind: 'network-copyleft',
    installedBytes: 4_200_000,
    imports: [{ file: 'web/page.js', line: 2 }],
  }),
  npmPackage('@shop/tools', '1.0.0', {
    ...declaredAt(11, '^1'),
    dev: true,
    source: 'private',
    license: null,
    licenseKind: 'unknown',
  }),
];

const advisory = (id: string, position: number, overrides: Partial<Advisory>): Advisory => ({
  id,
  aliases: [],
  package: position,
  summary: '',
  severity: 'high',
  score: null,
  fixedIn: null,
  url: `https://osv.dev/vulnerability/${id}`,
  findingId: `finding-${id}`,
  ...overrides,
});

const ADVISORIES = [
  advisory('TEST-1', 2, {
    summary: 'A crafted query overwrites the prototype',
    aliases: ['CVE-0000-0001'],
    score: 7.5,
    fixedIn: '6.7.3',
    reach: {
      state: 'unknown',
      explanation: 'No code that ships imports it directly. Whether other packages call it is not known.',
      places: [],
    },
  }),
  advisory('TEST-2', 0, {
    summary: 'Redirects accept any host',
    severity: 'medium',
    fixedIn: '4.2.0',
    reach: {
      state: 'called',
      explanation: 'This code calls router.redirect.',
      places: [{ file: 'web/server.js', line: 9 }],
    },
  }),
  advisory('TEST-3', 3, { summary: 'Labels are not escaped', severity: null, fixedIn: '2.1.0' }),
  advisory('TEST-4', 3, {
    summary: 'A long legend is slow',
    severity: 'low',
    dismissal: { by: 'file', reason: 'Legends are ours', until: '2999-01-31' },
  }),
];

const CHECKED = { state: 'checked', answered: 4, leftOut: 1, asOf: '2026-03-04T07:00:00Z' } as const;
export const NOT_CHECKED = {
  state: 'not-checked',
  reason: 'Look-ups need your consent: pass `--lookups`.',
  answered: 0,
  leftOut: 0,
} as const;

const DETAILS: DependenciesDetails = {
  projects: [
    {
      ecosystem: 'npm',
      manager: 'yarn',
      manifests: ['web/package.json'],
      lockfile: 'web/yarn.lock',
      license: 'MIT',
      packages: 5,
      depth: 3,
      limits: ['yarn.lock holds no licences.'],
    },
  ],
  packages: PACKAGES,
  checks: { advisories: true, outdated: true, licenses: true, transitive: true },
  advisoriesChecked: true,
  lookups: { advisories: CHECKED, registry: CHECKED },
  advisories: ADVISORIES,
  upgrades: [
    {
      package: 0,
      manifest: 'web/package.json',
      advisories: [0, 1],
      target: '4.2.0',
      fitsRange: true,
      command: 'yarn upgrade router',
      explanation: 'The declared range allows the fix, so only the lockfile changes.',
    },
    {
      package: 3,
      manifest: 'web/package.json',
      advisories: [2, 3],
      target: '2.1.0',
      fitsRange: false,
      command: 'yarn add charts@2.1.0',
      explanation: 'This changes the declared range.',
    },
  ],
  licenses: [
    { license: 'MIT', kind: 'permissive', packages: [0, 1, 2] },
    { license: 'AGPL-3.0-only', kind: 'network-copyleft', packages: [3], problem: 'conflict' },
    { license: null, kind: 'unknown', packages: [4] },
  ],
  duplicates: [{ ecosystem: 'npm', name: 'query-text', versions: ['6.7.0', '6.11.0'] }],
  installedBytes: 5_100_000,
  heavy: [{ package: 3, bytes: 4_400_000, importedBy: [{ file: 'web/page.js', line: 2 }] }],
  unused: [{ name: '@shop/tools', manifest: 'web/package.json' }],
  undeclared: [
    { name: 'dates', manifest: 'web/package.json', importedBy: [{ file: 'web/page.js', line: 3 }] },
  ],
  advice: {
    upgrades: [
      { package: 0, breakingRisk: 'low', reason: 'It faces **every** request.', advisories: ['TEST-1'] },
      { package: 3, breakingRisk: 'medium', reason: 'The page sets `labels`.', advisories: ['TEST-3'] },
    ],
    alternatives: [{ package: 3, alternative: 'Inline SVG', reason: 'The page draws one bar chart.' }],
  },
};

export function dependenciesReport(overrides: Partial<DependenciesDetails> = {}): ReportOf<'dependencies'> {
  const details = { ...DETAILS, ...overrides };
  const findings = details.advisories.map(({ id, findingId, summary, dismissal }) =>
    finding({
      id: findingId,
      origin: 'rule',
      severity: 'high',
      category: 'dependencies',
      ruleId: `advisory/${id}`,
      title: `${id}: ${summary}`,
      file: 'web/package.json',
      dismissal,
      dismissalExpired: id === 'TEST-2' ? '2026-01-31' : undefined,
    }),
  );
  return { ...common, type: 'dependencies', details, findings };
}

export const uncheckedReport = dependenciesReport({
  packages: PACKAGES.map(({ latest: _latest, gap: _gap, ...rest }) => rest),
  advisoriesChecked: false,
  lookups: { advisories: NOT_CHECKED, registry: NOT_CHECKED },
  advisories: [],
  upgrades: [],
  advice: { upgrades: [], alternatives: [] },
});
