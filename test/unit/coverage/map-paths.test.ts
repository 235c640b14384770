import { expect, it } from 'vitest';
import { lcov, measure, projectOf, report } from './measure-folder';

async function mapped(sources: string[], reports: Record<string, string>) {
  const { files, unmapped } = await measure({
    ...Object.fromEntries(sources.map((file) => [file, ''])),
    ...reports,
  });
  return { files: files.map(({ file }) => file), unmapped };
}

it.each([
  './src/my cart.js',
  '../src/my cart.js',
  'src\\my cart.js',
  '/app/src/my cart.js',
  '/home/runner/work/shop/shop/src/my cart.js',
  'D:\\a\\shop\\SRC\\My Cart.js',
  '\\\\server\\share\\src\\my cart.js',
  'file:///C:/shop/src/my%20cart.js',
])('maps %s', async (path) => {
  const result = await mapped(['src/my cart.js', 'my cart.js', 'lib/my cart.js'], {
    'lcov.info': lcov(path),
  });
  expect(result).toEqual({ files: ['src/my cart.js'], unmapped: [] });
});

const MONOREPO = [
  'packages/a/src/index.js',
  'packages/b/src/index.js',
  'packages/b/src/only.js',
  'src/index.js',
];

it.each(['src/index.js', '/app/src/index.js', '/ci/packages/a/src/index.js'])(
  'reads %s from the package that holds the report',
  async (path) => {
    const { files } = await mapped(MONOREPO, { 'packages/a/coverage/lcov.info': lcov(path) });
    expect(files).toEqual(['packages/a/src/index.js']);
  },
);

it("follows a path into a package beside the report's own", async () => {
  const report = lcov('src/index.js', 'src/only.js', '../a/src/index.js');
  expect((await mapped(MONOREPO, { 'packages/b/lcov.info': report })).files).toEqual(MONOREPO.slice(0, 3));
});

it('does not guess between equal candidates', async () => {
  const result = await mapped(MONOREPO.slice(0, 3), {
    'lcov.info': lcov('/app/src/index.js', 'src/index.js'),
  });
  expect(result).toEqual({ files: [], unmapped: ['/app/src/index.js', 'src/index.js'] });
});

it("lets the report's other paths decide", async () => {
  const { files } = await mapped(MONOREPO, { 'lcov.info': lcov('/app/src/index.js', '/app/src/only.js') });
  expect(files).toEqual(['packages/b/src/index.js', 'packages/b/src/only.js']);
});

it.each(['/app/gone/util.js', '/app/node_modules/x/util.js', '/app/dist/src/a.js', '/other/src/a.js'])(
  'does not give %s to a namesake',
  async (path) => {
    const reports = { 'lcov.info': lcov('/app/src/a.js', '/app/src/b.js', path) };
    const result = await mapped(['src/a.js', 'src/b.js', 'util.js'], reports);
    expect(result).toEqual({ files: ['src/a.js', 'src/b.js'], unmapped: [path] });
  },
);

it('tries each Cobertura source, and gives up on a name that two of them hold', async () => {
  const classes = ['one.py', 'two.py', 'both.py'].map((name) => `<class filename="${name}"/>`).join('');
  const xml = `<coverage><sources><source>/ci/a</source><source>/ci/b/c</source></sources>${classes}</coverage>`;
  const result = await mapped(['a/one.py', 'a/both.py', 'b/c/two.py', 'b/c/both.py', 'one.py'], {
    'coverage.xml': xml,
  });
  expect(result).toEqual({ files: ['a/one.py', 'b/c/two.py'], unmapped: ['both.py'] });
});

it('tells Java modules apart by where the report lies, or by its groups', async () => {
  const [api, web] = ['api', 'web'].map((name) => `${name}/src/main/java/com/example/shop/Price.java`);
  const xml = report('java/jacoco.xml');
  const grouped = xml.replace(/<package .*<\/package>/, '<group name="api">$&</group>');
  expect((await mapped([api, web], { 'web/target/site/jacoco/jacoco.xml': xml })).files).toEqual([web]);
  expect((await mapped([api, web], { 'web/target/site/jacoco/jacoco.xml': grouped })).files).toEqual([api]);
  expect((await mapped([api, web], { 'jacoco.xml': xml })).unmapped).toEqual(['com/example/shop/Price.java']);
});

it('maps Go import paths by go.mod', async () => {
  const files = { ...projectOf('go', 'services/shop/'), 'coverage.out': report('go/coverage.out') };
  expect((await mapped(['cart.go', 'price/price.go'], files)).files).toEqual([
    'services/shop/cart.go',
    'services/shop/price/price.go',
  ]);
});
