import { describe, expect, it } from 'vitest';
import { projectWith } from '../../support/executor';
import { measure, projectOf, report, totalsOf } from './measure-folder';

/** Reads the reports from a git-ignored folder of their project. */
function measureReports(...paths: string[]) {
  const reports = Object.fromEntries(paths.map((path) => [`coverage/${path}`, report(path)]));
  return measure({ ...projectOf(paths[0]!), '.gitignore': 'coverage/\n', ...reports });
}

function istanbulTotals(tool: string) {
  const { lines, branches } = JSON.parse(report(`javascript/${tool}/coverage-summary.json`)).total;
  return { lines: `${lines.covered}/${lines.total}`, branches: `${branches.covered}/${branches.total}` };
}

describe.each(['c8', 'nyc'])('%s', (tool) => {
  const [lcov, json, xml] = ['lcov.info', 'coverage-final.json', 'cobertura-coverage.xml'].map(
    (name) => `javascript/${tool}/${name}`,
  );

  it.each([
    ['lcov', [lcov]],
    ['istanbul', [json]],
    ['cobertura istanbul lcov', [lcov, json, xml]],
  ])('gives its own totals from %s', async (formats, paths) => {
    const measured = await measureReports(...paths, `javascript/${tool}/coverage-summary.json`);
    expect(measured).toMatchObject({ faults: [], unmapped: [] });
    expect(measured.reports.map(({ format }) => format).join(' ')).toBe(formats);
    expect(totalsOf(measured)).toMatchObject(istanbulTotals(tool));
  });

  it('gives its own totals from Cobertura, but for a branch on a line without a statement', async () => {
    const lost = tool === 'nyc' ? { branches: '8/12' } : {};
    expect(totalsOf(await measureReports(xml))).toMatchObject({ ...istanbulTotals(tool), ...lost });
  });
});

it('merges two runs as nyc itself does', async () => {
  const runs = ['javascript/nyc-guest/lcov.info', 'javascript/nyc-member/lcov.info'];
  expect(totalsOf(await measureReports(runs[0]))).not.toMatchObject(istanbulTotals('nyc'));
  expect(totalsOf(await measureReports(...runs))).toMatchObject(istanbulTotals('nyc'));
});

describe.each(['7.4.4', '7.10.7'])('coverage.py %s', (version) => {
  const own = JSON.parse(report(`python/${version}/coverage.json`)).totals;

  it.each(['json', 'xml', 'lcov', 'json lcov', 'xml lcov', 'json xml lcov'])(
    'gives its own totals from %s',
    async (formats) => {
      const measured = await measureReports(
        ...formats.split(' ').map((format) => `python/${version}/coverage.${format}`),
      );
      expect(measured).toMatchObject({ faults: [], unmapped: [] });
      expect(totalsOf(measured)).toMatchObject({
        lines: `${own.covered_lines}/${own.num_statements}`,
        branches: `${own.covered_branches}/${own.num_branches}`,
      });
      const cart = measured.files.find(({ file }) => file === 'shop/cart.py');
      expect([...cart!.lines.keys()], 'line 5 is a docstring').toEqual([1, 4, 7, 8, 10, 11, 12, 13, 14, 15]);
    },
  );
});

it("tells a class's docstring from a string under an attribute, which coverage.py counts", async () => {
  const summary = { covered_lines: 3, num_statements: 3 };
  const { files } = await measure({
    'a.py': 'rate = 1\n"""The rate."""\nclass Cart:  # A cart.\n\n    """The cart."""\n',
    'coverage.json': JSON.stringify({
      files: { 'a.py': { executed_lines: [1, 2, 3, 5], missing_lines: [], summary } },
    }),
  });
  expect([...files[0].lines.keys()]).toEqual([1, 2, 3]);
});

it("gives JaCoCo's own totals", async () => {
  const [heading, ...rows] = report('java/jacoco.csv')
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(','));
  const sum = (column: string) => rows.reduce((all, row) => all + Number(row[heading.indexOf(column)]), 0);
  const own = (kind: string) => `${sum(`${kind}_COVERED`)}/${sum(`${kind}_COVERED`) + sum(`${kind}_MISSED`)}`;

  const measured = await measureReports('java/jacoco.xml');
  expect(measured.files.map(({ file }) => file)).toEqual(['src/main/java/com/example/shop/Price.java']);
  expect(totalsOf(measured)).toMatchObject({ lines: own('LINE'), branches: own('BRANCH') });
});

it('gives the share of statements that `go tool cover` gives', async () => {
  const measured = await measureReports('go/coverage.out');
  const [covered, total] = totalsOf(measured).statements.split('/').map(Number);
  expect(`${((100 * covered) / total).toFixed(1)}%`).toBe(
    /\(statements\)\s+(\S+)/.exec(report('go/summary.txt'))![1],
  );

  const price = measured.files.find(({ file }) => file === 'price/price.go')!;
  expect([...price.lines].filter(([, hits]) => hits === 0).map(([line]) => line)).toEqual([7, 20, 21]);
  expect([...price.lines.keys()], 'no blank line, comment or bracket').toEqual([
    5, 6, 7, 11, 12, 13, 16, 17, 18, 19, 20, 21,
  ]);
  expect(price.branches).toBeUndefined();
});

it("names Go's unit in the report", async () => {
  const project = await projectWith({ ...projectOf('go'), 'coverage.out': report('go/coverage.out') });
  const { details, summary } = await project.run({ type: 'coverage' });
  expect(details.totals?.statements).toEqual({ covered: 10, total: 14 });
  expect(summary).toContain('Counted in statements, as Go does, they cover 71.4% of the Go code (10 of 14).');
});
