import { expect, test } from 'vitest';
import { json, npmFiles } from '../../../support/shop-project';
import { dependenciesOf } from './run';

const anyVersionOf = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '*']));

async function detailsOf(files: Record<string, string>) {
  const { details } = await (await dependenciesOf(files, {})).analyse({ lookupConsent: undefined });
  const importsOf = (name: string) => details.packages.find((each) => each.name === name)?.imports;
  const names = (list: { name: string }[]) => list.map(({ name }) => name).sort();
  return { ...details, importsOf, unused: names(details.unused), undeclared: names(details.undeclared) };
}

test('only a package that nothing imports, runs, names or loads is unused', async () => {
  const { unused } = await detailsOf({
    'package.json': json({
      scripts: { lint: 'biome check', bom: 'make-bom', all: 'run-s lint bom' },
      dependencies: anyVersionOf('used', 'forgotten', 'styles', 'by-name', '@acme/make-bom', 'pg'),
      devDependencies: anyVersionOf(
        '@biomejs/biome',
        'npm-run-all',
        'prettier',
        'publint',
        '@types/node',
        'eslint-plugin-x',
        'typescript',
        'idle',
      ),
      peerDependencies: anyVersionOf('host'),
    }),
    '.prettierrc': '{}',
    '.github/workflows/ci.yml': 'steps:\n  - run: npx publint\n',
    'README.md': 'We once used `forgotten`.\n',
    'src/a.css': '@import "styles/base.css";\n',
    'src/a.js': "import 'used/sub';\n// forgotten, and idle\nload('by-name');\n",
  });
  expect(unused).toEqual(['forgotten', 'idle']);
});

test('only a needed import that no manifest above it names is undeclared', async () => {
  const { undeclared } = await detailsOf({
    ...npmFiles(
      { name: 'app', dependencies: { outer: '*' }, devDependencies: { '@types/vscode': '*' } },
      {
        outer: { version: '1.0.0', dependencies: { inner: '*' } },
        inner: { version: '1.0.0' },
        '@types/vscode': { version: '1.0.0' },
      },
    ),
    'src/widgets/button.ts': '',
    'src/a.ts': [
      "import 'outer'; import 'inner'; import 'missing';",
      "import 'node:fs'; import 'vscode'; import 'widgets/button'; import 'https://cdn.example/x.js';",
      "import type { T } from 'only-types';",
      "try { require('optional'); } catch {}",
    ].join('\n'),
    'test/a.test.ts': "import 'test-only';\n",
  });
  expect(undeclared).toEqual(['inner', 'missing']);
});

test('peers, styles and assets count as uses, and a bundler’s own names are no packages', async () => {
  const used = [
    'sassy',
    'lessy',
    'tailwindcss',
    'icons',
    'fonts',
    'copied',
    'sheet',
    'in-vue',
    'widget',
    'peer',
    'far-peer',
    'soft-peer',
  ];
  const { unused, undeclared } = await detailsOf({
    ...npmFiles(
      { dependencies: anyVersionOf(...used, 'idle'), peerDependencies: anyVersionOf('host') },
      {
        ...Object.fromEntries([...used, 'idle', 'host'].map((name) => [name, { version: '1.0.0' }])),
        widget: {
          version: '1.0.0',
          dependencies: { core: '*' },
          peerDependencies: anyVersionOf('peer', 'soft-peer'),
          peerDependenciesMeta: { 'soft-peer': { optional: true } },
        },
        core: { version: '1.0.0', peerDependencies: anyVersionOf('far-peer') },
      },
    ),
    'src/a.scss': '@use "pkg:sassy";\n@tailwind base;\n@font-face { src: url(~fonts/a.woff2); }\n',
    'src/a.less': '@import (css) "~lessy/a";\n',
    'src/a.vue': '<style>@import "in-vue/a.css";</style>\n',
    'index.html': '<link href="/node_modules/icons/all.css">\n',
    'angular.json': json({ assets: [{ input: 'node_modules/copied/build' }] }),
    'src/assets/logo.svg': '<svg/>',
    'src/a.js': [
      "import 'widget'; import 'host'; import 'sheet/a.css'; import 'lost/a.css';",
      "import 'assets/logo.svg?url'; import 'virtual:pwa'; import '~icons/mdi/home'; import 'uno.css'; import '!!raw-loader!./a.less';",
    ].join('\n'),
  });
  expect([unused, undeclared]).toEqual([['idle'], ['lost']]);
});

test('a Python package is unused only if every import is accounted for', async () => {
  const files = {
    'pyproject.toml': '[project]\nname = "app"\ndependencies = ["PyYAML", "Pillow", "gunicorn", "arrow"]\n',
    'app.py': 'import os, yaml\nfrom PIL import Image\n',
  };
  const clear = await detailsOf(files);
  expect(clear.unused).toEqual(['arrow']);
  expect(clear.importsOf('pillow')).toEqual([{ file: 'app.py', line: 2 }]);
  const doubtful = await detailsOf({ ...files, 'more.py': 'import mystery\n' });
  expect([doubtful.unused, doubtful.undeclared, doubtful.importsOf('arrow')]).toEqual([[], [], null]);
});

test('PHP imports go by namespace, and a package that is named in full or loads itself is used', async () => {
  const packages = Object.entries({
    Used: { require: { 'acme/inner': '*' } },
    Inner: {},
    Idle: {},
    Named: {},
    Helpers: { extra: { laravel: {} } },
    Kit: { type: 'metapackage', require: { 'acme/offered': '*' } },
    Offered: {},
  }).map(([name, rest]) => ({
    name: `acme/${name.toLowerCase()}`,
    version: '1.0.0',
    autoload: { 'psr-4': { [`Acme\\${name}\\`]: 'src' } },
    ...rest,
  }));
  const { unused, undeclared, importsOf } = await detailsOf({
    'composer.json': json({
      require: anyVersionOf('acme/used', 'acme/idle', 'acme/named', 'acme/helpers', 'acme/kit'),
    }),
    'composer.lock': json({ packages }),
    'src/a.php':
      '<?php\nuse Acme\\Used\\Client;\nuse Acme\\Inner\\Part;\nuse Acme\\Offered\\Tool;\nnew \\Acme\\Named\\Thing();\n',
  });
  expect([unused, undeclared]).toEqual([['acme/idle'], ['acme/inner']]);
  expect([importsOf('acme/used'), importsOf('acme/helpers')]).toEqual([
    [{ file: 'src/a.php', line: 2 }],
    null,
  ]);
});

test('Go imports go to the longest module path, and a crate is never said to have none', async () => {
  const { importsOf } = await detailsOf({
    'go.mod':
      'module example.org/app\n\ngo 1.22\n\nrequire (\n\texample.org/a/sdk v1.0.0\n\texample.org/a/sdk/store v1.0.0\n)\n',
    'main.go': 'package main\n\nimport "example.org/a/sdk/store/blobs"\n',
    'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n\n[dependencies]\nitoa = "1"\ncfg-if = "1"\n',
    'src/main.rs': 'use cfg_if::cfg_if;',
  });
  expect(importsOf('example.org/a/sdk/store')).toEqual([{ file: 'main.go', line: 3 }]);
  expect([importsOf('example.org/a/sdk'), importsOf('itoa')]).toEqual([[], null]);
  expect(importsOf('cfg-if')).toEqual([{ file: 'src/main.rs', line: 1 }]);
});

test('a package is heavy with what it brings in, and only where browser code imports it', async () => {
  const installed = (name: string, bytes: number) => ({
    [`node_modules/${name}/package.json`]: json({ name, version: '1.0.0' }),
    [`node_modules/${name}/index.js`]: 'x'.repeat(bytes),
  });
  const { heavy, packages, installedBytes } = await detailsOf({
    ...npmFiles(
      { dependencies: anyVersionOf('charts', 'database') },
      {
        charts: { version: '1.0.0', dependencies: { shapes: '*' } },
        shapes: { version: '1.0.0' },
        database: { version: '1.0.0' },
      },
    ),
    ...installed('charts', 600_000),
    ...installed('shapes', 600_000),
    ...installed('database', 2_000_000),
    'src/page.tsx': "import 'charts';\nimport type { Row } from 'database';\n",
    'src/store.ts': "import 'database';\n",
  });
  expect(heavy.map((each) => [packages[each.package]?.name, Math.round(each.bytes / 1000)])).toEqual([
    ['charts', 1200],
  ]);
  expect(Math.round(installedBytes! / 1000)).toBe(3200);
});
