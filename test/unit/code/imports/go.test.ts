import { expect, test } from 'vitest';
import { graphOf } from './graph-of';

const program = (...paths: string[]) => `package main\n${paths.map((path) => `import "${path}"\n`).join('')}`;

test('an import leads to each file that is compiled into the package', async () => {
  const graph = await graphOf({
    'go.mod': '// Ours\r\nmodule "shop" // short\r\nrequire (\r\n\tgopkg.in/yaml.v3 v3.0.1\r\n)\r\n',
    'main.go': program('shop/db', 'net/http', 'gopkg.in/yaml.v3/x', 'shop/gone', 'shop/api'),
    'db/a.go': 'package db',
    'db/b.go': 'package db',
    'db/a_test.go': 'package db',
    'db/generate.go': '//go:build ignore\npackage main',
    'db/deep/c.go': 'package deep',
    'api/api.pb.go': 'package api',
  });
  expect(graph.targetsOf('main.go')).toEqual(['db/a.go', 'db/b.go']);
  expect(graph).toMatchObject({ external: ['gopkg.in/yaml.v3'], unresolved: ['shop/gone'] });
});

test('the longest module path wins, and replace moves a module', async () => {
  const graph = await graphOf({
    'go.work': 'use ./app\nreplace x.org/work => ./patched\n',
    'app/go.mod': `module x.org/app
      require x.org/app/v2 v2.0.0
      replace (
        x.org/up v1.0.0 => ../fork
        x.org/away => y.org/away v1.2.0
      )`,
    'app/main.go': program(
      'x.org/app/sub',
      'x.org/up/p',
      'x.org/work',
      'x.org/app/v2',
      'x.org/away',
      'x.org/fake',
    ),
    'sub/go.mod': 'module x.org/app/sub',
    'sub/s.go': 'package sub',
    'fork/p/p.go': 'package p',
    'patched/w.go': 'package work',
    'away/go.mod': 'module x.org/away',
    'away/a.go': 'package away',
    'app/testdata/go.mod': 'module x.org/fake',
    'app/testdata/f.go': 'package fake',
  });
  expect(graph.targetsOf('app/main.go')).toEqual(['sub/s.go', 'fork/p/p.go', 'patched/w.go']);
  expect(graph).toMatchObject({ external: ['x.org/app/v2', 'x.org/away', 'x.org/fake'], unresolved: [] });
});
