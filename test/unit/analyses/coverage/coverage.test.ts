import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { shortfall } from '../../../../src/analyses/coverage/tallies';
import { toMarkdown } from '../../../../src/report/markdown';
import { answer, GITHUB_TOKEN } from '../../../support/answers';
import { lcov, SHOP, SHOP_LCOV } from '../../../support/covered-project';
import { type Overrides, projectWith } from '../../../support/executor';
import { projectOf, report as realReport } from '../../coverage/measure-folder';

const MEASURED = { ...SHOP, 'coverage/lcov.info': SHOP_LCOV };

async function coverageOf(files: Record<string, string>, overrides: Overrides = {}, reply?: string) {
  const project = await projectWith(files, reply ? [{ text: reply }] : undefined);
  return { ...(await project.run({ ...overrides, type: 'coverage' })), prompts: project.runtime.prompts };
}

test('lines and branches are added up by file and folder', async () => {
  const { details, summary, outcome } = await coverageOf({
    ...MEASURED,
    'src/extra.js': 'export const extra = () => 1;',
    'src/types.ts': 'export type Id = string;',
    'tool.py': 'print(1)',
    'vitest.config.js': 'export default defineConfig({});',
  });
  expect(outcome).toBe('complete');
  expect(details.totals).toEqual({ lines: { covered: 4, total: 11 }, branches: { covered: 2, total: 4 } });
  expect(details.folders).toEqual([
    { folder: 'src/', ...details.totals },
    { folder: 'src/jobs/', lines: { covered: 1, total: 3 }, branches: null },
  ]);
  expect(details.files[1]?.uncoveredLines.map(String)).toEqual(['4,4', '9,11', '14,14']);
  expect(details.unreported).toEqual(['src/extra.js']);
  expect(summary).toContain('36.3% of lines (4 of 11)');
});

test('the totals of a real report are the tool’s own', async () => {
  const path = 'javascript/nyc/lcov.info';
  const project = await projectWith({ ...projectOf(path), 'coverage/lcov.info': realReport(path) });
  const own = JSON.parse(realReport('javascript/nyc/coverage-summary.json')).total;
  expect(own).toMatchObject((await project.run({ type: 'coverage' })).details.totals!);
});

test.each([
  [7999, 10_000, 80, 1],
  [8, 10, 80, 0],
  [161, 250, 64.4, 0],
  [2, 3, 66.67, 1],
  [0, 5, 0, 0],
])('%i of %i against %d lacks %i', (covered, total, threshold, lacking) => {
  expect(shortfall({ covered, total }, threshold)).toBe(lacking);
});

test('gaps are ranked by risk, with reasons', async () => {
  const { gaps } = (await coverageOf(MEASURED)).details;
  expect(gaps.map(({ kind, symbol, line, reasons }) => [kind, symbol, line, ...reasons])).toEqual([
    ['function', 'print', 13, 'Never run', 'Calls a command sink', 'Called from 1 place'],
    ['function', 'nightly', 2, 'Never run', 'Calls print, which calls a command sink'],
    ['branch', 'total', 4, '1 line never run', 'Handles errors', 'Complexity 3'],
    ['function', 'label', 8, 'Never run'],
    ['branch', 'total', 6, '1 of 2 branches not taken', 'Complexity 3'],
  ]);
});

test.each([
  [
    'a.py',
    'import os\n@route\ndef run(x):\n    os.system(x)\n',
    { 1: 1, 2: 1, 3: 1, 4: 0 },
    'a command sink',
  ],
  [
    'A.java',
    'class A {\n  void run(String x) {\n    open().executeQuery(x);\n  }\n}',
    { 3: 0 },
    'a SQL sink',
  ],
  [
    'a.go',
    'package a\nimport "os"\nfunc run(x string) {\n\tos.ReadFile(x)\n}',
    { 3: 0, 4: 0 },
    'a file path sink',
  ],
])('in %s a function that never ran is found, with its sink', async (file, code, hits, sink) => {
  const { gaps } = (await coverageOf({ [file]: code, 'lcov.info': lcov(file, hits) })).details;
  expect(gaps).toMatchObject([{ kind: 'function', reasons: ['Never run', `Calls ${sink}`] }]);
});

test('changes count towards risk, except in Restricted Mode', async () => {
  const project = await projectWith(MEASURED);
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: project.root,
    });
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'First');
  await project.write('src/orders.js', `${SHOP['src/orders.js']}\n`);
  await git('commit', '-am', 'Second');
  const reasons = async (trusted: boolean) =>
    (await project.run({ type: 'coverage', trusted })).details.gaps[0]?.reasons;
  expect(await reasons(true)).toContain('File changed in 2 recent commits');
  expect(await reasons(false)).not.toContain('File changed in 2 recent commits');
});

test('the path to the threshold takes the largest functions, and only a miss is a medium finding', async () => {
  const missed = await coverageOf(MEASURED);
  expect(missed.details.pathToThreshold).toEqual({
    linesNeeded: 5,
    steps: [
      { file: 'src/orders.js', line: 8, symbol: 'label', lines: 3 },
      { file: 'src/jobs/nightly.js', line: 2, symbol: 'nightly', lines: 2 },
    ],
  });
  expect(missed.findings.filter(({ severity }) => severity === 'medium')).toMatchObject([
    { ruleId: 'coverage/threshold', snippet: 'export const label = (order) => {' },
  ]);
  const met = await coverageOf(MEASURED, { settings: { coverage: { threshold: 36.3 } } });
  expect(met.details.pathToThreshold).toBeNull();
  expect(met.findings.filter(({ ruleId }) => ruleId?.endsWith('threshold'))).toEqual([]);
});

test('branch coverage can be switched off', async () => {
  const { details, findings } = await coverageOf(MEASURED, { settings: { coverage: { branches: false } } });
  expect(details.totals?.branches).toBeNull();
  expect(details.files.flatMap(({ branchLines }) => branchLines)).toEqual([]);
  expect(details.gaps.filter(({ uncoveredLines }) => uncoveredLines === 0)).toEqual([]);
  expect(findings.map(({ ruleId }) => ruleId)).not.toContain('coverage/branch-threshold');
});

test('a scope limits totals, gaps and findings, and keeps the tests that import it', async () => {
  const jobs = await coverageOf(MEASURED, { scope: { paths: ['src/jobs'] } });
  expect(jobs.details).toMatchObject({ totals: { lines: { covered: 1, total: 3 } }, tests: { files: 0 } });
  expect(new Set([...jobs.findings, ...jobs.details.gaps].map(({ file }) => file))).toEqual(
    new Set(['src/jobs/nightly.js']),
  );
  expect((await coverageOf(MEASURED, { scope: { paths: ['src'] } })).details.tests.files).toBe(1);
  expect(await coverageOf(MEASURED, { scope: { paths: ['test'] } })).toMatchObject({
    details: { measured: false },
    notices: expect.arrayContaining([expect.objectContaining({ code: 'scope-not-measured' })]),
  });
});

test('a stale report and unmapped paths get notices, and lines that are gone break nothing', async () => {
  const project = await projectWith({ ...SHOP, 'coverage/lcov.info': SHOP_LCOV + lcov('gone.js', { 1: 0 }) });
  await project.write('src/orders.js', 'export const total = 1;\n');
  await utimes(join(project.root, 'coverage/lcov.info'), 1_000_000_000, 1_000_000_000);
  const { notices, details } = await project.run({ type: 'coverage' });
  expect(notices.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['stale-coverage', 'unmapped-coverage']),
  );
  expect(details.gaps.map(({ file }) => file)).toEqual(['src/jobs/nightly.js']);
});

test('a stale file has no findings on lines that may have moved', async () => {
  const project = await projectWith(MEASURED);
  const placesOf = async () =>
    (await project.run({ type: 'coverage' })).findings
      .filter(({ file }) => file === 'src/orders.js')
      .map(({ ruleId, line }) => ({ isGap: ruleId?.includes('untested'), line }));
  expect(await placesOf()).toContainEqual(expect.objectContaining({ isGap: true }));
  await utimes(join(project.root, 'coverage/lcov.info'), 1_000_000_000, 1_000_000_000);
  expect((await placesOf()).filter(({ isGap, line }) => isGap || line > 1)).toEqual([]);
});

test('an export lists each gap once', async () => {
  const report = await coverageOf(MEASURED);
  expect(report.findings.some(({ title }) => title.startsWith('No test runs'))).toBe(true);
  expect(toMarkdown(report)).toContain('untested function');
  expect(toMarkdown(report)).not.toContain('No test runs');
});

test('Go alone is held to the threshold by its statements', async () => {
  const files = {
    'go.mod': 'module example.org/a\n',
    'a.go': 'package a\nfunc A() {\n\tb(); b()\n}\nfunc B() {\n\tb(\n\t\t1,\n\t\t2)\n}\n',
    'coverage.out': 'mode: set\nexample.org/a/a.go:2.10,4.2 2 1\nexample.org/a/a.go:5.10,9.2 1 0\n',
  };
  const met = await coverageOf(files, { settings: { coverage: { threshold: 60 } } });
  expect(met.details).toMatchObject({ countsStatements: true, pathToThreshold: null });
  expect(shortfall(met.details.totals?.lines ?? { covered: 0, total: 0 }, 60)).toBeGreaterThan(0);

  const missed = await coverageOf(files);
  expect(missed.details.pathToThreshold).toMatchObject({
    linesNeeded: 1,
    steps: [{ symbol: 'B', lines: 1 }],
  });
  expect(missed.findings[0]?.title).toBe('Statement coverage is 66.7%, below the threshold of 80%');
  expect(toMarkdown(missed)).toContain('Statements: 66.7%');
});

test('a report of another project is an error, and not a pass', async () => {
  const report = await coverageOf({ ...SHOP, 'coverage/lcov.info': lcov('other/main.js', { 1: 1 }) });
  expect(report).toMatchObject({
    outcome: 'partial',
    details: { measured: false },
    errors: [{ code: 'coverage-not-mapped' }],
  });
});

test('without a report, the tests are described and no percentage appears, not even the model’s', async () => {
  const reply = answer([], {
    summary: 'The suite is thin. Coverage is about 40.5%. Start with the jobs.',
    recommendations: [{ priority: 'high', title: 'Reach 90 percent', description: '', files: [] }],
    details: {
      quality: [{ aspect: 'Naming', rating: 'Good', remark: 'Clear. Perhaps 70 % say what they check.' }],
    },
  });
  const report = await coverageOf(SHOP, {}, reply);
  expect(report.details).toMatchObject({
    measured: false,
    totals: null,
    gaps: [{ kind: 'module', file: 'src/jobs/nightly.js', uncoveredLines: null }],
    advice: { quality: [{ aspect: 'naming', rating: 'good', remark: 'Clear.' }] },
    tests: {
      frameworks: ['Vitest'],
      layout: [{ place: 'test/', files: 1 }],
      kinds: [{ kind: 'unit', files: 1 }],
      notImported: ['src/jobs/nightly.js'],
      commands: [{ folder: '', command: 'npx vitest run --coverage --coverage.reporter=lcov' }],
    },
  });
  expect(report.summary).toContain('The suite is thin. Start with the jobs.');
  expect(JSON.stringify({ ...report, prompts: [] }) + toMarkdown(report)).not.toMatch(/%|percent/);
});

test('a Go test reaches its package, and a Python import reaches the packages above', async () => {
  const { tests } = (
    await coverageOf({
      'api/go.mod': 'module example.org/api\n',
      'api/a.go': 'package api\nfunc A() {}\n',
      'api/a_test.go': 'package api\nimport "testing"\nfunc TestA(t *testing.T) { t.Fail() }\n',
      'api/cmd/main.go': 'package main\nfunc main() {}\n',
      'shop/__init__.py': 'setup()\n',
      'shop/cart.py': 'def add(): pass\n',
      'tests/test_cart.py': 'import unittest\nfrom shop.cart import add\ndef test_add(): assert add()\n',
    })
  ).details;
  expect(tests.notImported).toEqual(['api/cmd/main.go']);
  expect(tests.commands).toEqual([
    { folder: '', command: 'coverage run --branch -m unittest discover && coverage xml' },
    { folder: 'api', command: 'go test -coverprofile=coverage.out ./...' },
  ]);
});

test('test folders are a setting, and one that matches nothing is named', async () => {
  const files = { 'a.js': 'run();', 'qa/a.js': "require('../a');\nit('a', () => assert(1));" };
  expect((await coverageOf(files)).details.tests).toMatchObject({
    files: 0,
    notImported: ['a.js', 'qa/a.js'],
  });
  const report = await coverageOf(files, { settings: { coverage: { testFolders: ['.\\qa\\', 'checks'] } } });
  expect(report.details.tests).toMatchObject({ layout: [{ place: 'qa/', files: 1 }], notImported: [] });
  expect(report.notices.filter(({ code }) => code === 'empty-test-folder')).toMatchObject([
    { message: expect.stringContaining('"checks"') },
  ]);
});

test('findings are few, and a secret in a test’s name is masked everywhere', async () => {
  const spec = Array.from({ length: 30 }, (_, n) => `it.skip('${n} ${GITHUB_TOKEN}', () => {});`).join('\n');
  const report = await coverageOf({ 'a.test.js': spec }, {}, answer());
  expect(report.details.tests.skipped).toHaveLength(30);
  expect(report.findings).toHaveLength(10);
  expect(report.prompts).toHaveLength(1);
  expect(JSON.stringify(report)).not.toContain(GITHUB_TOKEN);
});
