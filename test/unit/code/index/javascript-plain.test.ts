import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { javascriptImports } from '../../../../src/languages/javascript/imports';
import { plainImports } from '../../../../src/languages/javascript/skim';
import { LANGUAGES } from '../../../../src/languages/registry';

test.each([
  '',
  "/** import x from 'no' */\n// require('no')\nimport a from 'a';\n\nrun(import.meta.url);",
  'import "side";  import * as b from "node:fs";\nimport c, {\n  d as e,\n  f,\n} from \'../c\';',
  "import type { A } from 'a';\nimport { type B, type C as D } from 'b';\nimport { type E, f } from 'e';",
  "import {} from 'a';\nimport d, { type B } from 'b';\nimport { typed } from 'c';",
  "export * from './a';\nexport * as b from './b';\nexport type { C } from './c';\nexport { type D } from './d';",
  "/* é😀 */ import a from 'a'\nimport b from 'b'\n\nconst c = 1",
])('%j reads as it does in the parser', async (text) => {
  expect(plainImports(text)).toEqual(await withTree(LANGUAGES, 'a.ts', text, javascriptImports));
});

test.each([
  ["run(`import b from 'b'; ${{ a: `require('c')` }.a}`);", true],
  ["run(/['`]/, \"import('b')\", 4 / 2);\n// from 'c'", true],
  ["run(`${require('b')}`);", false],
  ["run(/'/, require('b'), /'/);", false],
  ["run(a / require('b') / c);", false],
  ["if (a) /'/.test(require('b'), /'/);", false],
  ["run(`import('b')", false],
])('in TypeScript, %j is known to import nothing: %s', (rest, expected) => {
  const facts = plainImports(`import a from 'a';\n${rest}`, false);
  expect(facts?.statements.map(({ specifier }) => specifier)).toEqual(expected ? ['a'] : undefined);
});

test.each([
  "import a from 'a';\nconst b = require('b');",
  "import a from 'a';\nconst b = () => import /* why */ ('b');",
  "const text = `\nimport a from 'a';\n`;",
  '/// <reference path="a.d.ts" />',
  "import a from 'a' with { type: 'json' };",
  "import a from 'https://user:password@example.com/a.js';",
  "import { a /* why */ } from 'a';",
  "import type from 'a';",
])('%j is left to the parser', (text) => {
  expect(plainImports(text)).toBeUndefined();
});
