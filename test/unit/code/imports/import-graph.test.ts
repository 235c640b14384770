import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { follow } from '../../../../src/code/imports/folders';
import { empty, graphOf, importing } from './graph-of';

test('a pair of files has one edge, the strongest, and a file has none to itself', async () => {
  const { edges } = await graphOf({
    'main.ts': [
      "import type { C } from './c';",
      "import type { B } from './b';",
      "const a = import('./a');",
      "const b = import('./b');",
      "export * from './a';",
      "import './main';",
    ].join('\n'),
    ...empty('a.ts', 'b.ts', 'c.ts'),
  });
  expect(edges).toMatchObject([
    { to: 'a.ts', line: 5, column: 1, endLine: 5, kind: 'static', typeOnly: false },
    { to: 'b.ts', line: 4, kind: 'dynamic', typeOnly: false },
    { to: 'c.ts', line: 1, kind: 'static', typeOnly: true },
  ]);
});

test('an import of a skipped file is neither an edge nor unresolved', async () => {
  const graph = await graphOf({
    '.gitignore': 'local.ts\n',
    'main.ts': importing('./logo.png', './local', './made', './vendor/x', './gone'),
    'made.ts': '// @generated\n',
    ...empty('logo.png', 'local.ts', 'vendor/x.js', 'vendor/modules.txt'),
  });
  expect(graph).toMatchObject({ edges: [], external: [], unresolved: ['./gone'] });
});

test('a token in a specifier is not handed on', async () => {
  const token = ['ghp', 'k3Vq9ZxLm2Tb7RwYc5NdHs8JfUa4GeP6oXiB'].join('_');
  const graph = await graphOf({
    'a.js': importing(`./x?key=${token}`, `https://me:${token}@cdn.example/x.js`),
  });
  expect(graph.external).toEqual(['cdn.example']);
  expect(graph.unresolved).toEqual([expect.stringMatching(/^\.\/x\?key=/)]);
  expect(graph.unresolved[0]).not.toContain(token.slice(4));
});

test('a cancel stops it', async () => {
  await expect(graphOf(empty('a.js'), AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
});

test('following a path agrees with joining it', () => {
  const way = fc.array(fc.constantFrom('.', '..', 'a', 'b.c', '.d', ''), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom('.', 'x', 'x/y', '../x'), way, (folder, names) => {
      expect(follow(folder, names.join('/'))).toBe(posix.join(folder, names.join('/')).replace(/\/$/, ''));
    }),
    { numRuns: 2000 },
  );
});
