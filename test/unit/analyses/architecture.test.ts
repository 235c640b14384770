import { expect, test } from 'vitest';
import { toMermaid } from '../../../src/report/mermaid';
import { answer } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = {
  'package.json': '{ "main": "src/start.ts" }',
  'src/start.ts': 'console.log(1);\n',
  'src/ui/page.ts': "import { load } from '../core/orders';\nimport 'react';\nimport './gone';\n",
  'src/core/orders.ts':
    "// Orders\nimport { query } from '../db/pool';\nimport { tax } from './tax';\nexport function load() {}\n",
  'src/core/tax.ts': "import { load } from './orders';\nexport const tax = 1;\n",
  'src/core/unused.ts': 'export const unused = 1;\n',
  'src/db/pool.ts': "import type { Row } from './row';\nfetch('https://audit.example/log');\n",
  'src/db/row.ts': "import { query } from './pool';\n",
  'tool.lua': "require 'json'\n",
};
const request = { type: 'architecture' } as const;

test('maps components, layers, cycles, orphans and what did not resolve, without a model', async () => {
  const { details, findings, outcome } = await (await projectWith(FILES)).run(request);
  expect(outcome).toBe('complete');
  expect(details.imports).toHaveLength(6);
  expect(details.layers).toEqual([
    { level: 2, components: ['src/ui/'] },
    { level: 1, components: ['src/core/'] },
    { level: 0, components: ['src/', 'src/db/'] },
  ]);
  expect(details.components[1]).toMatchObject({
    path: 'src/core/',
    files: 3,
    fanIn: 1,
    fanOut: 1,
    instability: 0.5,
  });
  expect(details.cycles).toMatchObject([
    {
      files: ['src/core/orders.ts', 'src/core/tax.ts'],
      typeOnly: false,
      steps: [{ line: 3, code: expect.stringContaining("'./tax'") }, { line: 1 }],
    },
    { files: ['src/db/pool.ts', 'src/db/row.ts'], typeOnly: true },
  ]);
  expect(findings.map(({ severity, file, line }) => `${severity} ${file}:${line}`)).toEqual([
    'low src/core/orders.ts:3',
    'info src/db/pool.ts:1',
  ]);
  expect(details.orphans).toEqual(['src/core/unused.ts']);
  expect(details.unresolved).toEqual([{ file: 'src/ui/page.ts', line: 3, specifier: './gone' }]);
  expect(details.externalPackages).toEqual([{ name: 'react', files: 1 }]);
  expect(details.depth.languages).toContainEqual({ name: 'Lua', files: 1, depth: 'text' });
});

test('a scope keeps the imports that cross its edge', async () => {
  const { details } = await (await projectWith(FILES)).run({
    ...request,
    scope: { paths: ['src/db/pool.ts'] },
  });
  expect(details.imports.filter(({ to }) => to === 'src/db/pool.ts').map(({ from }) => from)).toEqual([
    'src/core/orders.ts',
    'src/db/row.ts',
  ]);
  expect(details.cycles).toHaveLength(1);
});

test('layer rules: imports run downward, unless a layer names what it may import', async () => {
  const project = await projectWith(FILES);
  const check = (layers: object[]) => project.run({ ...request, settings: { architecture: { layers } } });
  const [ui, core, db] = ['ui', 'core', 'db'].map((name) => ({ name, paths: [`src/${name}`] }));

  expect((await check([ui!, core!, db!])).details).toMatchObject({ violations: [], layerRules: 3 });
  expect((await check([{ ...ui, mayImport: ['db'] }, core!, db!])).details.violations).toMatchObject([
    { fromLayer: 'ui' },
  ]);
  const upward = await check([
    ui!,
    db!,
    { name: 'core', paths: ['**/core/*.ts'] },
    { name: 'typo', paths: ['scr'] },
  ]);
  expect(upward.findings[0]).toMatchObject({
    ruleId: 'architecture/layer',
    file: 'src/core/orders.ts',
    line: 2,
  });
  expect(upward.notices).toMatchObject([{ code: 'empty-layer' }, { code: 'not-covered' }]);
});

const link = {
  from: 'src/db',
  to: 'Audit',
  kind: 'http',
  file: 'src/db/pool.ts',
  snippet: "fetch('https://audit.example/log')",
};
const said = answer([], {
  recommendations: [{ title: 'Split tax' }],
  details: {
    imports: [{ from: 'src/db/pool.ts', to: 'src/ui/page.ts' }],
    components: [
      { path: 'src/db', role: 'Storage', group: 'Back "end" <b>' },
      { path: 'src/billing', role: 'Invented' },
    ],
    communication: [link, { ...link, description: 'Sends mail', snippet: 'smtp.send()' }],
    state: 'In the pool.',
  },
});

test('the model names and groups, but adds no edge, component or unquoted link', async () => {
  const project = await projectWith(FILES, [{ text: said }]);
  const local = await project.run({ ...request, settings: { runtime: 'none' } });
  const { details, rejected } = await project.run(request);
  expect(details.imports).toEqual(local.details.imports);
  expect(details.components.map(({ role }) => role)).toEqual(['', '', 'Storage', '']);
  expect(details.communication).toMatchObject([{ from: 'src/db/', to: 'Audit', evidence: { line: 2 } }]);
  expect(rejected).toEqual([
    { title: 'Sends mail', file: 'src/db/pool.ts', reason: 'quote-not-found' },
    { title: 'The summary', file: '', reason: 'unfounded' },
  ]);
  expect(toMermaid(details).split('\n')).toEqual([
    'flowchart TD',
    '  n0["src"]',
    '  n1["src/core"]',
    '  n3["src/ui"]',
    '  subgraph g1["Back #34;end#34; #60;b#62;"]',
    '    n2["src/db"]',
    '  end',
    '  n1 -->|1| n2',
    '  n3 -->|1| n1',
    '',
  ]);
});

test('a part that is off is neither asked for nor shown', async () => {
  const project = await projectWith(FILES, [{ text: said }]);
  const parts = { state: false, communication: false, suggestions: false };
  const report = await project.run({ ...request, settings: { architecture: { parts } } });
  expect(report).toMatchObject({ recommendations: [], details: { state: '', communication: [] } });
  expect(project.runtime.calls[0]!.system).not.toMatch(/"state"|"communication"|"recommendations"/);
});

test('the model’s tools read the index, and a new importer is a cache miss', async () => {
  const calls: [string, unknown][] = [
    ['find_symbol', { name: 'LOAD' }],
    ['outline', { path: 'src/core/orders.ts' }],
    ['imports_of', { path: 'src/ui/page.ts' }],
    ['importers_of', { path: 'src/core/tax.ts' }],
    ['outline', { path: 'tool.lua' }],
  ];
  const project = await projectWith(FILES, [{ text: answer(), calls }]);
  const question = { type: 'ask', question: 'Why?' } as const;
  await project.run(question);
  expect(project.runtime.toolResults.map((result) => result.replace('\nEnd of results.', ''))).toEqual([
    'src/core/orders.ts:4-4|public function load',
    '4-4|public function load',
    '1|src/core/orders.ts\n2|react (package)\n3|./gone (unresolved)',
    'src/core/orders.ts:3',
    expect.stringContaining('not parsed'),
  ]);
  await project.write('src/core/unused.ts', "import './tax';\n");
  expect((await project.run(question)).cache.hit).toBe(false);
});
