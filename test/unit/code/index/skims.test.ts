import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { facts as goFacts } from '../../../../src/languages/go/facts';
import { skimmer as go } from '../../../../src/languages/go/skim';
import { facts as pythonFacts } from '../../../../src/languages/python/facts';
import { skimmer as python } from '../../../../src/languages/python/skim';
import { LANGUAGES } from '../../../../src/languages/registry';

const parse = (path, text, facts) =>
  withTree(LANGUAGES, path, text, (parsed) => (parsed.hasErrors ? 'broken' : facts.imports(parsed)));

const SIMPLE = [
  'import a',
  'import a.b as c, d',
  'import a, \\\n b',
  'from . import a',
  'from ..a.b import c as d, e',
  'from a import *',
  'from a import (b,  # (, import z\n c as d,\n)',
  'from __future__ import annotations',
  "x = importlib.import_module('a.b')",
  'x = [__import__("a", f(1),\n2), import_module(\n".b")]',
  "x = other.import_module('no') or import_module(name) or import_module('a' + b)",
  "x = '''\nimport no\ndef f(): \\''' '''",
  'x = "import no # (" + \'\\\'\' + r"\\""',
  'x = f"{a!r:>{width}} {{ import no" + "é😀"',
  'x = (1,\n2, {\n})',
  'x = 1 + \\\n2',
  'x = lambda: 1',
  'raise a from b',
  'important = imports.reimport',
];
const HEADS = [
  'def f(a=(1,\n2)):',
  'async def f():',
  'class A:',
  'if a:',
  'if TYPE_CHECKING:',
  'if t.TYPE_CHECKING:',
  'if TYPE_CHECKING or a:',
  'while default:',
];

const line = fc
  .tuple(
    fc.array(fc.constantFrom(...SIMPLE), { minLength: 1, maxLength: 2 }),
    fc.constantFrom('', '  # import no "'),
  )
  .map(([statements, comment]) => statements.join('; ') + comment);

/** Gives its lines at any indentation. */
function block(depth: number): fc.Arbitrary<(indent: string) => string> {
  const simple = line.map((text) => (indent) => `${indent}${text}\n`);
  const body = () =>
    fc.oneof(
      line.map((text) => () => ` ${text}\n`),
      fc.tuple(block(depth - 1), fc.constantFrom('\n', '\n\n', '\n# import no\n')).map(
        ([inner, gap]) =>
          (indent) =>
            gap + inner(`${indent}  `),
      ),
    );
  const compound = () =>
    fc.tuple(fc.constantFrom(...HEADS), body(), body(), fc.constantFrom('else:', 'elif TYPE_CHECKING:')).map(
      ([head, first, second, other]) =>
        (indent) =>
          indent + head + first(indent) + (head.startsWith('if') ? indent + other + second(indent) : ''),
    );
  return fc
    .array(depth > 0 ? fc.oneof(simple, compound()) : simple, { minLength: 1, maxLength: 3 })
    .map((parts) => (indent) => parts.map((part) => part(indent)).join(''));
}

test('a skim of Python finds what the parser finds', async () => {
  const runs = { all: 300, skimmed: 0 };
  await fc.assert(
    fc.asyncProperty(
      block(3).map((at) => at('')),
      async (text) => {
        const skimmed = python.imports('a.py', text);
        if (skimmed) {
          runs.skimmed++;
          expect(skimmed).toEqual(await parse('a.py', text, pythonFacts));
        }
      },
    ),
    { seed: 1, numRuns: runs.all },
  );
  expect(runs.skimmed).toBeGreaterThan(runs.all * 0.8);
});

test.each([
  "f = lambda: import_module('a')",
  'x = f"{__import__(\'a\')}"',
  'x = f"{a["#"]}"; import b',
  'x = (1,\nimport a',
  'x = "open\nimport a',
  'import é',
  'from.a import b',
  'lazy import a',
])('%j is left to the parser', (text) => {
  expect(python.imports('a.py', text)).toBeUndefined();
});

test('the head of a Go file has all its imports, or else does not parse', async () => {
  const before = fc.constantFrom(
    'import "a"',
    'import (\n\tb "b"\n\t_ `c`\n)',
    '// func',
    '/*\ntype x\n*/',
    '',
  );
  const after = fc.constantFrom(
    'func f() {}',
    'var a = `\nimport "no"\n`',
    'type (\n\tA int\n)',
    'const b = 1',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(before), fc.array(after, { minLength: 1 }), async (imports, declarations) => {
      const text = ['package p', ...imports, ...declarations, ''].join('\n');
      const isCutInComment = text.includes('/*');
      expect(await parse('a.go', go.head('a.go', text), goFacts)).toEqual(
        isCutInComment ? 'broken' : await parse('a.go', text, goFacts),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});
