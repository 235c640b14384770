import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { LANGUAGES } from '../../../../src/languages/registry';
import type { Report } from '../../../../src/report/report';
import { projectWith } from '../../../support/executor';
import { expectFlows } from '../../../support/flows';
import { commitAll, git } from '../../workspace/run-git';

const gapsOf = ({ notices }: Report) =>
  notices.filter(({ code }) => code === 'not-covered').map(({ message }) => message);

test('languages and frameworks without rules, and code that did not parse, are named', async () => {
  const project = await projectWith({
    'a.pl': 'print 1;',
    'a.rs': 'fn main() {}',
    'a.html': '<script>run()</script>',
    'views/a.ejs': '<%= a %>',
    'views/b.pug': 'p= a',
    'a.css': 'a {}',
    'test/b.lua': '',
    'api.ts': "import { Hono } from 'hono';",
    'rpc.ts': "import { initTRPC } from '@trpc/server';",
    'own.js': "import { feathers } from '@feathersjs/feathers';",
    '.pollux/rules/feathers.yml':
      'language: javascript\npackages: ["@feathersjs/feathers"]\nsources: [{ read: "@feathersjs/feathers.HookContext.data" }]',
    'web.py': 'from twisted import web',
    'client.py': 'import twisted',
    'broken.py': 'def f(:\nimport os',
  });
  expect(gapsOf(await project.run())).toEqual([
    'The rules looked only for secrets in Perl (1 file), Rust (1 file).',
    'The rules read the scripts of 1 page, and the markup only where it is rendered as a template.',
    'The rules read the tags of 2 templates, and not the scripts around them.',
    'The rules do not know where input enters through Twisted (1 file).',
    'Parts of 1 file did not parse, and were not analysed: broken.py.',
  ]);
  expect(gapsOf(await project.run({ type: 'architecture' }))[0]).toBe(
    'Imports and symbols were not read in Perl (1 file), Lua (1 file).',
  );
  expect(gapsOf(await project.run({ scope: { paths: ['client.py'] } }))).toEqual([]);
});

test('a submodule that is not checked out leaves the report partial', async () => {
  const project = await projectWith({
    '.gitmodules': '[submodule "s"]\r\n\tpath = libs/my service\r\n',
    'a.js': '',
  });
  mkdirSync(join(project.root, 'libs/my service'), { recursive: true });
  const report = await project.run();
  expect(report.outcome).toBe('partial');
  expect(gapsOf(report)).toEqual(['Not checked out, and so not read: libs/my service/ (A submodule).']);
  expect((await project.run({ settings: { exclude: ['libs'] } })).outcome).toBe('complete');
});

test('so does a sparse checkout', async () => {
  const { root, run } = await projectWith({ 'web/a.js': '', 'api/v1/b.js': '' });
  commitAll(root);
  git(root, 'sparse-checkout', 'set', 'web');
  expect(await run()).toMatchObject({
    outcome: 'partial',
    skippedFiles: [{ file: 'api/', reason: 'missing' }],
  });
});

test.each([
  ['UTF-16 appended to UTF-8', [Buffer.from('PASSWORD=abc\r\n'), Buffer.from('PORT=80\r\n', 'utf16le')]],
  ['UTF-8 appended to UTF-16', [Buffer.from('\uFEFFPORT=80\r\n', 'utf16le'), Buffer.from('PASSWORD=abcd\n')]],
  ['UTF-16 without a mark', [Buffer.from('PORT=80\r\n', 'utf16le')]],
])('%s is not read, and the cause is named', async (_name, parts) => {
  const report = await (await projectWith({ 'app.env': Buffer.concat(parts) })).run();
  expect(report).toMatchObject({ outcome: 'partial', analyzedFiles: [] });
  expect(report.errors[0]?.message).toMatch(/app\.env.*Save it as UTF-8/);
});

test.each([
  ['java', 'class A { void f(Object o) { if (o instanceof Q.B(String s, Q.C(var t))) { g(s); } } }'],
  [
    'java',
    'class A { int f(Object o) { return switch (o) { case B(int _), C _ -> 1; case final D d -> 2; }; } }',
  ],
  [
    'java',
    'import module java.base;\nclass A { A(int x) { check(x); super(x); } void f(String @Nullable ... a) {} }',
  ],
  ['py', 'class A[T = int, **P = [int]]: pass\ntype X[T = int] = list[T]\nx = f"{d:=^10}"'],
  ['py', 'lazy import json\nlazy from a import b'],
  ['go', 'package a\nfunc (s S) M[T any](x T) { p := new(1 + 2); q := new(T) }'],
  [
    'ts',
    "export * from 'c' with { type: 'json' };\nfor (await using e of d) {}\nclass A { static accessor y = 2; }",
  ],
  ['ts', 'interface I {\n  <T>(a: T): void\n  <U>(b: U): void\n  in: 1\n}\nf<<T extends U>(a: T) => T>();'],
  ['tsx', 'const a = <a href="x?a=1&b=2">Tom & Jerry && b</a>;'],
  ['js', "import d from 'a' assert { type: 'json' };\nimport defer * as x from 'b';\nvar using = 1;"],
])('current %s parses: %s', async (extension, code) => {
  expect(await withTree(LANGUAGES, `a.${extension}`, `${code}\n`, ({ hasErrors }) => hasErrors)).toBe(false);
});

test('lines keep their numbers where brackets hold less indentation', async () => {
  await expectFlows({
    'a.py': [
      'import os',
      'from flask import request',
      'def run():',
      '    c = (request.  # "(',
      "args['c'] +",
      "'x')",
      '    os.system(c)  # ! command-injection',
    ].join('\n'),
  });
  const place = await withTree(LANGUAGES, 'a.py', 'def f():\n    x = (1 +\n2)\n    y = 3\n', ({ rootNode }) =>
    rootNode.descendantsOfType('integer').map(({ startPosition: { row, column } }) => [row, column]),
  );
  expect(place).toEqual([
    [1, 9],
    [2, 0],
    [3, 8],
  ]);
});
