import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyCoverage } from '../../../src/analyses/coverage/measure';
import { noticesOf } from '../../../src/analyses/coverage/notices';
import { tempFolder } from '../../support/temp-folder';
import { measureRoot, totalsOf } from './measure-folder';

const CODE = 'one();\ntwo();\n';
const DAY = 24 * 60;
const SOURCES = ['a.js', 'b.js', 'c.py', 'test/a.test.js', 'app/d.js', 'app/e.js', 'lib/f.js'];

/** Each file has two lines, of which the first or the second ran. */
const lcov = (ran: 1 | 2, ...paths: string[]) =>
  paths.map((path) => `SF:${path}\nDA:1,${2 - ran}\nDA:2,${ran - 1}\nend_of_record\n`).join('');
const cobertura = (ran: 1 | 2) =>
  `<coverage><packages><package><classes><class filename="a.js"><lines><line number="1" hits="${2 - ran}"/><line number="2" hits="${ran - 1}"/></lines></class></classes></package></packages></coverage>`;

/** Files with their age in minutes. The other sources are older than all of them. */
type Dated = Record<string, [text: string, minutes: number]>;

async function measureDated(dated: Dated, named: string[] = []) {
  const all = Object.entries({
    ...Object.fromEntries(SOURCES.map((path) => [path, [CODE, 30 * DAY]])),
    ...dated,
  });
  const root = await tempFolder(Object.fromEntries(all.map(([path, [text]]) => [path, String(text)])));
  for (const [path, [, minutes]] of all) {
    const time = new Date(Date.UTC(2025, 0, 1) - Number(minutes) * 60_000);
    await utimes(join(root, path), time, time);
  }
  return measureRoot(root, named);
}

const FRESH: Dated = { 'coverage/lcov.info': [lcov(1, 'a.js'), 0] };

test.each<[string, Dated]>([
  ['of code that has changed since', { 'old/lcov.info': [lcov(2, 'a.js', 'b.js'), 10], 'a.js': [CODE, 5] }],
  [
    'of tests that have changed since',
    { 'old/lcov.info': [lcov(2, 'a.js'), 10], 'test/a.test.js': [CODE, 5] },
  ],
  ['of other files, which have all changed', { 'old/lcov.info': [lcov(2, 'b.js'), 10], 'b.js': [CODE, 5] }],
  ['from another day', { 'old/lcov.info': [lcov(2, 'a.js'), DAY] }],
  ['in a second format', { 'coverage/cobertura-coverage.xml': [cobertura(2), 1] }],
  ['in a second format and place', { 'coverage.xml': [cobertura(2), 1] }],
  [
    'that was copied later, but has other lines',
    { 'old/lcov.info': ['SF:a.js\nDA:2,1\nDA:9,1\nend_of_record\n', -1] },
  ],
])('a report %s is left out', async (_name, dated) => {
  const measured = await measureDated({ ...FRESH, ...dated });
  const [file] = Object.keys(dated);
  expect(totalsOf(measured).lines).toBe('1/2');
  expect(measured).toMatchObject({ reports: [{ file: 'coverage/lcov.info' }], files: [{ stale: false }] });
  expect(noticesOf({ ...emptyCoverage(80), measured: true }, measured)).toMatchObject([
    { code: 'outdated-coverage', message: `Left out in favour of a later run: ${file}.` },
  ]);
});

test.each<[string, Dated, string]>([
  ['a shard', { 'coverage/shard-2/lcov.info': [lcov(2, 'a.js'), 40] }, '2/2'],
  ['a suite in another format', { 'coverage/e2e.xml': [cobertura(2), 40] }, '2/2'],
  [
    'a shard, when the code was checked out after both',
    { 'coverage/2.lcov': [lcov(2, 'a.js'), 9], 'a.js': [CODE, -5] },
    '2/2',
  ],
  ['the same run in a second format', { 'coverage.xml': [cobertura(1), 1] }, '1/2'],
  ['another language', { 'coverage.lcov': [lcov(2, 'c.py'), DAY], 'c.py': [CODE, 5] }, '2/4'],
  ['another package', { 'app/coverage/lcov.info': [lcov(2, 'app/d.js'), DAY], 'app/d.js': [CODE, 5] }, '2/4'],
  ['other files', { 'coverage/b/lcov.info': [lcov(2, 'b.js'), DAY] }, '2/4'],
])('a report of %s is merged', async (_name, dated, lines) => {
  const measured = await measureDated({ ...FRESH, ...dated });
  expect([totalsOf(measured).lines, measured.reports.length, measured.outdated]).toEqual([lines, 2, []]);
});

test('an older report of another package loses only the files that a later one names', async () => {
  const measured = await measureDated({
    'app/coverage/lcov.info': [lcov(2, 'app/d.js', 'app/e.js', 'lib/f.js'), DAY],
    'lib/coverage/lcov.info': [lcov(1, 'lib/f.js'), 0],
  });
  expect(totalsOf(measured).lines).toBe('3/6');
  expect(measured.outdated).toEqual([{ file: 'app/coverage/lcov.info', inPart: true }]);
});

test('named reports are merged whatever their age, unless the code changed between them', async () => {
  const dated: Dated = { ...FRESH, 'coverage.xml': [cobertura(2), DAY] };
  const named = Object.keys(dated);
  expect(totalsOf(await measureDated(dated, named)).lines).toBe('2/2');
  expect(totalsOf(await measureDated({ ...dated, 'a.js': [CODE, 5] }, named)).lines).toBe('1/2');
});
