import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { measureCoverage } from '../../../src/coverage/measure';
import { WorkerPool } from '../../../src/platform/workers/pool';
import { localFilesOf } from '../../../src/workspace/local-files';
import { Workspace } from '../../../src/workspace/workspace';
import { tempFolder } from '../../support/temp-folder';
import { bundleWorker } from '../workspace/bundle-worker';
import { lcov, measure, measureRoot } from './measure-folder';

const REPORT = lcov('src/a.js');

it('finds reports where tools put them, and nowhere else', async () => {
  const found = [
    'Coverage/LCOV.INFO',
    'build/reports/jacoco/test/jacocoTestReport.xml',
    'c.out',
    'htmlcov/coverage.json',
    'packages/web/coverage/chrome/lcov.info',
    'target/site/jacoco/jacoco.xml',
  ];
  const passedOver = [
    'node_modules/x/coverage/lcov.info',
    'build/node_modules/x/lcov.info',
    'build/a/b/c/d/e/f/g/lcov.info',
    'build/checkout/lcov.info',
    'coverage/tmp/coverage-1.json',
    'test/fixtures/lcov.info',
  ];
  const { reports, faults } = await measure({
    ...Object.fromEntries([...found, ...passedOver].map((path) => [path, REPORT])),
    '.gitignore': 'coverage/\nCoverage/\nbuild/\ntarget/\n*.out\n',
    'build/checkout/.git': 'gitdir: elsewhere',
    'a.out': new Uint8Array([127, 0, 0, 0, 1]),
    'coverage/sonar.xml': '<coverage version="1"><file path="src/a.js"/></coverage>',
    'src/a.js': '',
  });
  expect(reports.map(({ file }) => file)).toEqual(found);
  expect(faults).toEqual([]);
});

it('says so when a file with the usual name holds no report', async () => {
  const { faults } = await measure({ 'coverage/lcov.info': '', 'cover.out': 'mode: set\n' });
  expect(faults).toEqual([
    { file: 'cover.out', cause: 'it lists no files' },
    { file: 'coverage/lcov.info', cause: 'it is empty' },
  ]);
});

it('reads a report outside the root only if it is named, and then no other', async () => {
  const outside = await tempFolder({ 'lcov.info': REPORT });
  const root = await tempFolder({ '.gitignore': 'coverage', 'own.lcov': REPORT, 'src/a.js': '' });
  symlinkSync(outside, join(root, 'coverage'), 'junction');
  const named = join(outside, 'lcov.info');
  expect(measureRoot(root).reports).toMatchObject([{ file: 'own.lcov' }]);
  expect(measureRoot(root, [named, named]).reports).toMatchObject([{ file: named, mappedFiles: 1 }]);
});

it('marks files that were saved after the report, or are unsaved', async () => {
  const names = ['later.js', 'older.js', 'unsaved.js'];
  const root = await tempFolder({
    ...Object.fromEntries(names.map((name) => [name, ''])),
    'lcov.info': lcov(...names),
  });
  for (const [name, day] of Object.entries({
    'older.js': 1,
    'unsaved.js': 1,
    'lcov.info': 2,
    'later.js': 3,
  })) {
    utimesSync(join(root, name), new Date(), new Date(Date.UTC(2024, 0, day)));
  }
  const { files, reports } = measureRoot(root, [], new Map([['unsaved.js', 'edited']]));
  expect(files.filter(({ stale }) => stale).map(({ file }) => file)).toEqual(['later.js', 'unsaved.js']);
  expect(reports).toMatchObject([{ writtenAt: '2024-01-02T00:00:00.000Z', mappedFiles: 3, staleFiles: 2 }]);
});

it('measures a snapshot in a worker', async () => {
  const pool = new WorkerPool(bundleWorker());
  onTestFinished(() => pool.dispose());
  const root = await tempFolder({ '.gitignore': 'coverage/', 'coverage/lcov.info': REPORT, 'src/a.js': '' });
  const options = { exclude: [], maxFileBytes: 100, mayStartProcesses: false };
  const files = localFilesOf(await new Workspace(root, pool).snapshot(options));
  const { signal } = new AbortController();

  const measured = await measureCoverage(pool, { files, named: [] }, { mayStartProcesses: false, signal });
  expect(measured.files).toEqual([{ file: 'src/a.js', lines: new Map([[1, 1]]), stale: false }]);
  await expect(
    measureCoverage(pool, { files, named: [join(root, 'absent')] }, { mayStartProcesses: false, signal }),
  ).rejects.toThrow(InputError);
});
