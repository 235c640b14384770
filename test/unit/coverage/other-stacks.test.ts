import { expect, it } from 'vitest';
import { measure, projectOf, report, totalsOf } from './measure-folder';

const CODE = '\n'.repeat(30);

it('gives PHPUnit’s own totals, also for a method on one line', async () => {
  const lines = /Lines: +[\d.]+% \((\d+\/\d+)\)/.exec(report('php/summary.txt'))![1];
  for (const [path, name] of [
    ['build/logs/clover.xml', 'clover'],
    ['coverage.xml', 'cobertura'],
  ]) {
    const measured = await measure({
      ...projectOf('php'),
      '.gitignore': 'build/\n',
      [path]: report(`php/${name}.xml`),
    });
    expect(measured).toMatchObject({ faults: [], unmapped: [], reports: [{ format: name }] });
    expect(totalsOf(measured).lines).toBe(lines);
  }
});

it('reads a condition in Clover as Istanbul and as OpenClover mean it', async () => {
  const clover = (lines: string) =>
    `<coverage generated="1"><project><file name="a.js" path="/ci/a.js">${lines}</file></project>` +
    '<testproject><file name="b.js"><line num="1" type="stmt" count="1"/></file></testproject></coverage>';
  const totals = async (lines: string) =>
    totalsOf(await measure({ 'a.js': CODE, 'b.js': CODE, 'clover.xml': clover(lines) }));
  expect(await totals('<line num="2" count="5" type="cond" truecount="3" falsecount="1"/>')).toMatchObject({
    lines: '1/1',
    branches: '3/4',
  });
  expect(
    await totals(
      '<line num="2" count="3" type="stmt"/><line num="2" type="cond" truecount="3" falsecount="0"/>',
    ),
  ).toMatchObject({ lines: '1/1', branches: '1/2' });
});

it('gives SimpleCov’s own totals over two suites, without what :nocov: hides', async () => {
  const results = report('ruby/.resultset.json');
  const measureSet = (text: string) =>
    measure({ ...projectOf('ruby'), '.gitignore': '/coverage/\n', 'coverage/.resultset.json': text });
  const measured = await measureSet(results);
  expect(measured).toMatchObject({ faults: [], unmapped: [], reports: [{ format: 'simplecov' }] });
  expect(totalsOf(measured)).toMatchObject(JSON.parse(report('ruby/summary.json')));

  const withOldSuite = await measureSet(results.replace(/"timestamp": \d+/, '"timestamp": 1'));
  expect(totalsOf(withOldSuite).branches).toBe('1/4');
  expect((await measureSet(results.slice(0, 600))).faults).toMatchObject([{ cause: 'it is cut off' }]);
});

it.each([
  [{ RSpec: { coverage: { '/ci/a.rb': [1, null, 0] }, timestamp: 1 } }, '0/0'],
  [{ RSpec: { timestamp: 1, coverage: { '/ci/a.rb': { branches: {}, lines: [1, 0] } } } }, '0/0'],
  [
    {
      meta: { simplecov_version: '0.22.0' },
      coverage: {
        '/ci/a.rb': {
          lines: [1, null, 0, 'ignored'],
          branches: [1, 0, 'ignored'].map((coverage) => ({
            type: 'then',
            start_line: 1,
            end_line: 1,
            coverage,
          })),
        },
      },
    },
    '1/2',
  ],
])('reads SimpleCov’s other forms: %j', async (content, branches) => {
  const measured = await measure({ 'a.rb': CODE, 'coverage/coverage.json': JSON.stringify(content) });
  expect(totalsOf(measured)).toMatchObject({ lines: '1/2', branches });
});

it('counts coverlet’s two formats alike, with a lambda’s branches beside those of its line', async () => {
  const line = (number: number, hits: number, taken?: number) =>
    `<line number="${number}" hits="${hits}" ${taken === undefined ? 'branch="False"' : `branch="True" condition-coverage="50% (${taken}/2)"`}/>`;
  const type = (name: string, lines: string) =>
    `<class name="${name}" filename="a\\shop\\src\\Shop\\Cart.cs"><methods><method><lines>${lines}</lines></method></methods><lines>${lines}</lines></class>`;
  const cobertura = `<coverage line-rate="0.5"><sources><source>D:\\</source></sources><packages><package name="Shop"><classes>
    ${type('Shop.Cart', line(5, 2, 1) + line(6, 0))}${type('Shop.Cart/&lt;&gt;c', line(5, 1, 2))}</classes></package></packages></coverage>`;
  const point = (kind: string, sl: number, vc: number) => `<${kind}Point vc="${vc}" sl="${sl}" fileid="1"/>`;
  const method = (...points: string[]) =>
    `<Method><FileRef uid="1"/>${points.join('')}<MethodPoint vc="1" sl="4" fileid="1"/></Method>`;
  const openCover = `<CoverageSession><Modules><Module><Files><File uid="1" fullPath="/_/src/Shop/Cart.cs"/></Files><Classes>
    ${method(point('Sequence', 5, 2), point('Sequence', 6, 0), point('Sequence', 16707566, 1), point('Branch', 5, 2), point('Branch', 5, 0))}
    ${method(point('Sequence', 5, 1), point('Branch', 5, 1), point('Branch', 5, 1))}</Classes></Module></Modules></CoverageSession>`;
  const folder = 'tests/Shop.Tests/TestResults/5f0c2d1e-8a77-4c1b-9d55-0e6f3b1a2c44';
  const one = { [`${folder}/coverage.cobertura.xml`]: `\ufeff${cobertura}` };
  const other = { [`${folder}/coverage.opencover.xml`]: openCover };
  for (const reports of [one, other, { ...one, ...other }]) {
    const measured = await measure({ 'src/Shop/Cart.cs': CODE, '.gitignore': 'TestResults/\n', ...reports });
    expect(measured).toMatchObject({ faults: [], unmapped: [], outdated: [] });
    expect(totalsOf(measured)).toMatchObject({ lines: '1/2', branches: '3/4' });
  }
});

it('finds Kover’s report, and Kotlin files whose folders leave out the package', async () => {
  const inPackage = (name: string, file: string) =>
    `<package name="${name}"><sourcefile name="${file}"><line nr="1" mi="0" ci="2" mb="0" cb="0"/></sourcefile></package>`;
  const { files, unmapped } = await measure({
    'src/main/kotlin/App.kt': CODE,
    'src/main/kotlin/routes/Users.kt': CODE,
    '.gitignore': 'build/\n',
    'build/reports/kover/report.xml': `<report name="Kover">${inPackage('com/shop', 'App.kt')}${inPackage('com/shop/routes', 'Users.kt')}</report>`,
  });
  expect([files.length, unmapped]).toEqual([2, []]);
});

it('leaves out a branch that lcov marks as unreachable', async () => {
  const lcov = 'SF:a.js\nBRDA:2,0,a,1\nBRDA:2,U0,!a,0\nBRDA:2,e0,1,0\nDA:2,1\nend_of_record\n';
  expect(totalsOf(await measure({ 'a.js': CODE, 'lcov.info': lcov })).branches).toBe('1/2');
});
