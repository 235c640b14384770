import { describe, expect, test } from 'vitest';
import { empty, graphOf, importing } from './graph-of';

describe('relative imports', () => {
  test('find extensions, index files, sources behind .js, declarations and mains', async () => {
    const graph = await graphOf({
      'src/main.ts': importing(
        './a',
        './b',
        './c.js',
        './d.mjs',
        './e',
        './f.css?inline',
        './g',
        './a/',
        '..',
      ),
      'src/g/package.json': { main: 'start' },
      ...empty('src/a.ts', 'src/a/index.ts', 'src/b/index.tsx', 'src/c.ts', 'src/d.mts', 'src/e.d.ts'),
      ...empty('src/f.css', 'src/g/start.js', 'index.js'),
    });
    expect(graph.targetsOf('src/main.ts')).toEqual([
      'src/a.ts',
      'src/b/index.tsx',
      'src/c.ts',
      'src/d.mts',
      'src/e.d.ts',
      'src/f.css',
      'src/g/start.js',
      'src/a/index.ts',
      'index.js',
    ]);
  });

  test('prefer the importer’s own language, and declarations for types', async () => {
    const graph = await graphOf({
      'one.js': "require('./a'); require('./b');",
      'two.ts': "import './a';\nimport type { B } from './b';\n",
      'three.ts': '/// <reference path="b.d.ts" />\n',
      ...empty('a.js', 'a.ts', 'b.js', 'b.d.ts'),
    });
    expect(graph.targetsOf('one.js')).toEqual(['a.js', 'b.js']);
    expect(graph.targetsOf('two.ts')).toEqual(['a.ts', 'b.d.ts']);
    expect(graph.targetsOf('three.ts')).toEqual(['b.d.ts']);
  });

  test('packages are external, the runtime’s modules are left out, and the rest is unresolved', async () => {
    const graph = await graphOf({
      'a.js': importing(
        'fs',
        'node:test',
        'virtual:x',
        'lodash/fp',
        '@a/b/c',
        'npm:zod@4',
        './b',
        '../c',
        '@/d',
      ),
    });
    expect(graph).toMatchObject({ external: ['lodash', '@a/b', 'zod'], unresolved: ['./b', '../c', '@/d'] });
  });
});

describe('tsconfig', () => {
  test('paths try the longest pattern and each target, then baseUrl, then packages', async () => {
    const graph = await graphOf({
      'tsconfig.json': `// A comment.
        { "compilerOptions": { "baseUrl": "src", "paths": {
          "@app/*": ["none/*", "app/*"], "@app/ui/*": ["ui/*"], "db": ["store/db.ts"], "*": ["types/*"], } } }`,
      'src/main.ts': importing('@app/a', '@app/ui/b', 'db', 'util/c', 'react', '@app/gone'),
      ...empty('src/app/a.ts', 'src/app/ui/b.ts', 'src/ui/b.ts', 'src/store/db.ts', 'src/util/c.ts'),
    });
    expect(graph.targetsOf('src/main.ts')).toEqual([
      'src/app/a.ts',
      'src/ui/b.ts',
      'src/store/db.ts',
      'src/util/c.ts',
    ]);
    expect(graph).toMatchObject({ external: ['react'], unresolved: ['@app/gone'] });
  });

  test('extends follows lists and workspace packages, past cycles and bases that are not installed', async () => {
    const graph = await graphOf({
      'package.json': { workspaces: ['*'] },
      'weak.json': { compilerOptions: { paths: { '~/*': ['./wrong/*'] } } },
      'config/package.json': { name: '@acme/config' },
      'config/base.json': {
        extends: '../app/tsconfig.json',
        compilerOptions: { paths: { '~/*': ['${configDir}/code/*'], shared: ['./shared'] } },
      },
      'app/tsconfig.json': { extends: ['../weak', '@acme/config/base.json', '@tsconfig/node20'] },
      'app/main.ts': importing('~/a', 'shared'),
      ...empty('app/code/a.ts', 'wrong/a.ts', 'config/shared.ts'),
    });
    expect(graph.targetsOf('app/main.ts')).toEqual(['app/code/a.ts', 'config/shared.ts']);
  });

  test('a solution hands each file to the reference that lists it, or else to the first', async () => {
    const options = (folder: string) => ({ paths: { 'my/*': [`./${folder}/*`] } });
    const graph = await graphOf({
      'tsconfig.json': { exclude: ['web'], compilerOptions: options('wrong') },
      'web/tsconfig.json': {
        files: [],
        references: [{ path: './tsconfig.app.json' }, { path: './node.json' }],
      },
      'web/tsconfig.app.json': { include: ['src/**/*.ts'], compilerOptions: options('src') },
      'web/node.json': { include: ['vite.config.*'], compilerOptions: options('tools') },
      'web/src/main.ts': importing('my/a'),
      'web/unlisted.ts': importing('my/a'),
      'web/vite.config.ts': importing('my/a'),
      ...empty('web/src/a.ts', 'web/tools/a.ts', 'wrong/a.ts'),
    });
    expect(graph.edges.map(({ to }) => to)).toEqual(['web/src/a.ts', 'web/src/a.ts', 'web/tools/a.ts']);
  });

  test('jsconfig and rootDirs count', async () => {
    const graph = await graphOf({
      'jsconfig.json': { compilerOptions: { rootDirs: ['src', 'made'] } },
      'src/x/main.js': importing('./a'),
      'made/x/a.js': '',
    });
    expect(graph.targetsOf('src/x/main.js')).toEqual(['made/x/a.js']);
  });

  test.each([
    '',
    '[]',
    '{"compilerOptions": {"paths": {"a": 1, "": [""]}}, "include": [""], "extends": 3',
    'null',
  ])('the damaged config %j costs no other edge', async (text) => {
    const graph = await graphOf({
      'tsconfig.json': text,
      'package.json': text,
      'a.ts': importing('./b'),
      'b.ts': '',
    });
    expect(graph.targetsOf('a.ts')).toEqual(['b.ts']);
  });

  test('SvelteKit’s aliases need no generated config', async () => {
    const graph = await graphOf({
      'package.json': {},
      'src/routes/+page.svelte': `<script>\n${importing('$lib/a', '$app/state', './$types')}\n</script>`,
      'src/lib/a.ts': '',
    });
    expect(graph).toMatchObject({ edges: [{ to: 'src/lib/a.ts' }], external: [], unresolved: [] });
  });
});

describe('packages', () => {
  test('exports and imports follow conditions and patterns, also from the package itself', async () => {
    const graph = await graphOf({
      'package.json': {
        name: 'me',
        exports: { '.': { require: './c.cjs', import: './m.mjs' }, './x/*': './in/*.js', './x/hidden': null },
        imports: { '#in/*': './in/*.js', '#dep': 'left-pad' },
      },
      'one.mjs': importing('me', 'me/x/a', '#in/b', '#dep', 'me/x/hidden', 'me/in/a.js', '#none'),
      'two.cjs': "require('me');",
      ...empty('c.cjs', 'm.mjs', 'in/a.js', 'in/b.js', 'in/hidden.js'),
    });
    expect(graph.targetsOf('one.mjs')).toEqual(['m.mjs', 'in/a.js', 'in/b.js']);
    expect(graph.targetsOf('two.cjs')).toEqual(['c.cjs']);
    expect(graph).toMatchObject({
      external: ['left-pad'],
      unresolved: ['me/x/hidden', 'me/in/a.js', '#none'],
    });
  });

  test.each([
    ['package.json', { workspaces: ['./packages/*/', '!packages/old'] }],
    ['package.json', { workspaces: { packages: ['packages/*', '!packages/old'] } }],
    ['lerna.json', { packages: ['packages/a'] }],
    [
      'pnpm-workspace.yaml',
      "packages:\r\n# Ours\r\n- packages/* # all\r\n- '!**/old'\r\ncatalog:\r\n  - test/*\r\n",
    ],
    ['pnpm-workspace.yaml', 'packages: ["packages/*", "!packages/old"]'],
  ])('only members of the workspace in %s are local (%#)', async (path, content) => {
    const graph = await graphOf({
      [path]: content,
      'main.js': importing('a', 'old', 'react'),
      'packages/a/package.json': { name: 'a' },
      'packages/old/package.json': { name: 'old' },
      'test/react/package.json': { name: 'react' },
      ...empty('packages/a/index.js', 'packages/old/index.js', 'test/react/index.js'),
    });
    expect(graph).toMatchObject({ edges: [{ to: 'packages/a/index.js' }], external: ['old', 'react'] });
  });

  test('a file: dependency is linked without a workspace', async () => {
    const graph = await graphOf({
      'app/package.json': { dependencies: { tools: 'file:../toolkit' } },
      'app/main.js': importing('tools'),
      'toolkit/package.json': { name: 'other' },
      'toolkit/index.js': '',
    });
    expect(graph.targetsOf('app/main.js')).toEqual(['toolkit/index.js']);
  });

  test.each([{}, empty('a/dist/main.js', 'c/dist/c.js')])(
    'built files lead to their sources (%#)',
    async (built) => {
      const graph = await graphOf({
        'package.json': { workspaces: ['*'] },
        'main.ts': importing('a', 'a/lib/deep/x', 'b', 'c', './a/build/y.js'),
        'a/package.json': { name: 'a', main: 'dist/main.js' },
        'b/package.json': { name: 'b', exports: { types: './made/start.d.ts', default: './made/start.js' } },
        'b/tsconfig.json': { compilerOptions: { outDir: 'made', rootDir: 'code' } },
        'c/package.json': { name: 'c', exports: './dist/c.js' },
        ...empty('a/src/main.ts', 'a/src/deep/x.ts', 'a/src/y.ts', 'b/code/start.ts', 'c/src/index.ts'),
        ...built,
      });
      expect(graph.targetsOf('main.ts')).toEqual([
        'a/src/main.ts',
        'a/src/deep/x.ts',
        'b/code/start.ts',
        'c/src/index.ts',
        'a/src/y.ts',
      ]);
    },
  );
});
