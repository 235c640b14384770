import { describe, expect, it } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { LANGUAGES } from '../../../../src/languages/registry';

const factsOf = async (kind, path, text) =>
  withTree(LANGUAGES, path, text, (await LANGUAGES.of(path, text).facts())[kind]);
const hasErrors = (path, text) => withTree(LANGUAGES, path, text, (parsed) => parsed.hasErrors);
const words = (...parts) => parts.filter(Boolean).join(' ');
const dotted = (owner, name) => (owner ? `${owner}.${name}` : name);

async function imports(path, text) {
  const { statements } = await factsOf('imports', path, text);
  return statements.map((s) =>
    words(s.kind, s.specifier, s.names.join(), s.typeOnly && 'type', s.deferred && 'deferred'),
  );
}

async function symbols(path, text) {
  return (await factsOf('symbols', path, text)).map((s) =>
    words(
      s.visibility,
      s.kind,
      dotted(s.parent, s.name),
      `${s.line}-${s.endLine}`,
      s.complexity && `c${s.complexity}`,
    ),
  );
}

async function calls(path, text) {
  return (await factsOf('calls', path, text)).map((call) => dotted(call.receiver, call.name));
}

describe('JavaScript and TypeScript', () => {
  it('reads every form of import, and nothing that only looks like one', async () => {
    const text = `/// <reference path="./globals.d.ts" />
      import a, { type B } from './a';
      import './polyfill';
      import type { C } from './c';
      import { type D, type E } from './d';
      import type from './named-type';
      import {} from './empty';
      import fs = require('node:fs');
      export * from './all';
      export type { F } from './f';
      export { type G } from './g';
      export { h } from /* why */ "./h";
      import data from './data.json' with { type: 'json' };
      // import no from './comment';
      const text = "import no from './string'", other = \`require('./template')\`;
      const i = require('./i'), j = require(name), k = thing.require('./method'), l = Array.from('abc');
      const page = () => import(/* chunk */ \`./page\`).then(use);
      import(\`./locale/\${name}\`);
      let m: import('./m').M = import.meta.url as typeof import('./n');`;
    expect(await imports('a.ts', text)).toEqual([
      'reference ./globals.d.ts type',
      'import ./a',
      'import ./polyfill',
      'import ./c type',
      'import ./d type',
      'import ./named-type',
      'import ./empty',
      'require node:fs',
      'reexport ./all',
      'reexport ./f type',
      'reexport ./g type',
      'reexport ./h',
      'import ./data.json',
      'require ./i',
      'dynamic ./page deferred',
      'import ./m type',
      'import ./n type',
    ]);
  });

  it('reads TypeScript that the grammar does not know', async () => {
    const text = `export type * from './types';
      const real = await load<typeof import('./real')>();
      let list: import('./item').Item[];
      interface Box<in out T> { value: T }
      import defer * as heavy from './heavy';
      for (let at = 0; at < string.length; at += 1) {}
      export import merge = require('./merge');
      const run = (await import('./run')).default, later = import('./later').then(use);`;
    expect(await hasErrors('a.ts', text)).toBe(false);
    expect(await imports('a.ts', text)).toEqual([
      'reexport ./types type',
      'import ./real type',
      'import ./item type',
      'import ./heavy',
      'require ./merge',
      'dynamic ./run',
      'dynamic ./later',
    ]);
  });

  it('reads JSX and Flow in a .js file', async () => {
    const jsx = "import B from './b';\nexport const A = () => <B>import x from 'text'</B>;";
    expect(await hasErrors('a.js', jsx)).toBe(false);
    expect(await imports('a.js', jsx)).toEqual(['import ./b']);
    expect(await imports('a.js', "// @flow\nimport type { T } from './t';\nlet a: T;")).toEqual([
      'import ./t type',
    ]);
  });

  it('finds declarations, members and their complexity', async () => {
    const text = `@Injectable()
      export class Cart<T> {
        @Input()
        total(items: T[]) { return items.length > 0 && this.open ? items.map((i) => i ?? 0) : 0; }
        private onClick = () => { function inner() { if (a) b(); } };
        protected size(a: string): number;
        protected size(a: unknown) { switch (a) { case 1: case 2: break; default: } }
        #hide() {}
        count = 0;
      }
      interface Store { load(): void }
      export type Id = string;
      enum Color { Red }
      export const LIMIT = 3, parse = async function () {};
      const hidden = 1;
      const View = memo(() => null);
      export const api = { get() {}, put: () => {}, 'a key': () => {} };
      export default function () {}
      export { View };`;
    expect(await symbols('a.ts', text)).toEqual([
      'public class Cart 1-10',
      'public method Cart.total 3-4 c4',
      'private method Cart.onClick 5-5 c1',
      'private function onClick.inner 5-5 c2',
      'protected method Cart.size 7-7 c3',
      'private method Cart.#hide 8-8 c1',
      'internal interface Store 11-11',
      'internal method Store.load 11-11 c1',
      'public type Id 12-12',
      'internal enum Color 13-13',
      'public variable LIMIT 14-14',
      'public function parse 14-14 c1',
      'public function View 16-16 c1',
      'public variable api 17-17',
      'public method api.get 17-17 c1',
      'public method api.put 17-17 c1',
      'public function default 18-18 c1',
    ]);
  });

  it('finds what CommonJS exports and assigns', async () => {
    const text = `function Dao(db) {
        this.find = (id) => db.get(id);
      }
      Dao.prototype.save = function () {};
      function helper() {}
      exports.list = () => {};
      exports.LIMIT = 5;
      var app = (exports = module.exports = {});
      app.listen = function () {};
      module.exports = { Dao, stop() {} };
      module.exports = function start() {};`;
    expect(await symbols('a.js', text)).toEqual([
      'public function Dao 1-3 c1',
      'internal method Dao.find 2-2 c1',
      'public method Dao.save 4-4 c1',
      'internal function helper 5-5 c1',
      'public function list 6-6 c1',
      'public variable LIMIT 7-7',
      'public variable app 8-8',
      'public method app.listen 9-9 c1',
      'public method stop 10-10 c1',
      'public function start 11-11 c1',
    ]);
  });

  it('finds calls, constructors and decorators', async () => {
    const text = `@Controller('a') class A { @Get list() { this.db?.users.find(new pg.Pool()); } }
      app
        .get('/', run()).use(); ['secret'].join(); await load<A>(); make()();`;
    expect((await calls('a.ts', text)).sort()).toEqual(
      [
        'Controller',
        'Get',
        'this.db.users.find',
        'pg.Pool',
        'use',
        'app.get',
        'run',
        'join',
        'load',
        'make',
      ].sort(),
    );
  });

  it.each(['a.vue', 'a.svelte'])('reads only the scripts of %s, in their places', async (path) => {
    const text = `<template><p>import no from './markup' 😀</p></template>
<!-- <script>import no from './comment'</script> -->
<script type="application/json">{"a": 1}</script><script src="./other.js" />
<script>export const a = 1</script><script setup lang="ts" generic="T extends Map<A, B>">
  import type { B } from './b'
</script>`;
    expect(await hasErrors(path, text)).toBe(false);
    expect((await factsOf('imports', path, text)).statements).toMatchObject([
      { specifier: './b', typeOnly: true, line: 5, column: 3 },
    ]);
  });
});

describe('Python', () => {
  it('reads imports, and tells when they run', async () => {
    const text = `import os.path as p, sys
from . import a, b as c
from ..pkg.mod import *
if typing.TYPE_CHECKING:
    from .types import (T,)
else:
    import real
def late():
    import heavy
    importlib.import_module("plugins.csv")
    importlib.import_module(name)`;
    expect(await imports('a.py', text)).toEqual([
      'import os.path',
      'import sys',
      'import . a,b',
      'import ..pkg.mod *',
      'import .types T type',
      'import real',
      'import heavy deferred',
      'dynamic plugins.csv deferred',
    ]);
  });

  const text = `LIMIT = 3
class Shop:
    def __init__(self): self.db.open()
    @app.route("/")
    @cached
    async def _list(self, a):
        def key(x): return x or 0
        if a and b: pass
        elif c: return [x for x in a if x]
    def __hide(self): pass
def _helper(): return Shop()`;

  it('finds symbols', async () => {
    expect(await symbols('a.py', text)).toEqual([
      'public variable LIMIT 1-1',
      'public class Shop 2-10',
      'public method Shop.__init__ 3-3 c1',
      'protected method Shop._list 4-9 c6',
      'private function _list.key 7-7 c2',
      'private method Shop.__hide 10-10 c1',
      'internal function _helper 11-11 c1',
    ]);
  });

  it('finds calls', async () => {
    expect(await calls('a.py', text)).toEqual(['self.db.open', 'app.route', 'cached', 'Shop']);
  });
});

describe('Java', () => {
  const text = `package com.acme.shop;
import java.util.*;
import static com.acme.Db.open;
@Service
public class Shop extends Base {
  @GetMapping("/") public Map.Entry<Item, int[]> list(int a) {
    if (a > 0 || Flags.ON) { return Util.first(new java.util.ArrayList<>(), Item::of); }
    switch (a) { case 1: break; default: }
  }
  private Shop() { this.db.close(); }
  interface Listener { void on(); }
}
record Point(int x) {}`;

  it('reads the package, imports and the types that are declared and used', async () => {
    expect(await imports('Shop.java', text)).toEqual([
      'import java.util.*',
      'static-member com.acme.Db.open',
    ]);
    const facts = await factsOf('imports', 'Shop.java', text);
    expect(facts).toMatchObject({ packageName: 'com.acme.shop', declaredTypes: ['Shop', 'Point'] });
    expect(facts.usedTypes.map(({ name, line }) => `${name}:${line}`).join(' ')).toBe(
      'Service:4 Base:5 GetMapping:6 Map:6 Item:6 Flags:7 Util:7',
    );
  });

  it('finds symbols and calls', async () => {
    expect(await symbols('Shop.java', text)).toEqual([
      'public class Shop 4-12',
      'public method Shop.list 6-9 c4',
      'private method Shop.Shop 10-10 c1',
      'internal interface Shop.Listener 11-11',
      'internal method Listener.on 11-11 c1',
      'internal class Point 13-13',
    ]);
    expect(await calls('Shop.java', text)).toEqual([
      'Service',
      'GetMapping',
      'Util.first',
      'java.util.ArrayList',
      'this.db.close',
    ]);
  });
});

describe('Go', () => {
  const text = `package shop
import (
  "net/http"
  _ "example.org/m/db"
)
const Limit, small = 3, 1
type Cart[T any] struct{}
type store interface { Load() }
func (c *Cart[T]) Total(a int) int {
  var Local = slices.Max[int](a)
  if a > 0 && c.open { http.Get(url) }
  switch a { case 1: default: }
  return sum(a)
}
var handler = func() {}`;

  it('reads the package and imports', async () => {
    expect(await imports('a.go', text)).toEqual(['import net/http', 'import example.org/m/db']);
    expect((await factsOf('imports', 'a.go', text)).packageName).toBe('shop');
  });

  it('finds symbols and calls', async () => {
    expect(await symbols('a.go', text)).toEqual([
      'public variable Limit 6-6',
      'public class Cart 7-7',
      'internal interface store 8-8',
      'public method store.Load 8-8 c1',
      'public method Cart.Total 9-14 c4',
      'internal function handler 15-15 c1',
    ]);
    expect(await calls('a.go', text)).toEqual(['slices.Max', 'http.Get', 'sum']);
  });
});

describe('awkward files', () => {
  it.each(['\n', '\r\n', '\r'])('gives positions in UTF-16 units with the line ending %j', async (end) => {
    const text = ['// one', "/* 😀 */ import a from './a';", "'😀'; run(", ');'].join(end);
    expect((await factsOf('imports', 'a.js', text)).statements).toMatchObject([
      { line: 2, column: 10, endLine: 2, endColumn: 30 },
    ]);
    expect(await factsOf('calls', 'a.js', text)).toEqual([
      { name: 'run', line: 3, column: 7, endLine: 4, endColumn: 2 },
    ]);
  });

  it.each([
    [
      'a.ts',
      "import a from './a';\nfunction ok() {}\nconst = ;\nimport { b c d from './b';\n",
      ['./a', './b'],
    ],
    ['b.ts', "function ok() {}\nimport { a, from './a';\nimport b from './b';\nclass {", ['./a', './b']],
    ['a.py', 'import a\ndef ok(): pass\nx = = 1\nimport b\n', ['a', 'b']],
    ['A.java', 'import a.B;\nclass ok { int x = ; }', ['a.B']],
    ['a.go', 'package a\nimport "b"\nfunc ok() {}\nfunc bad( {', ['b']],
  ])('reads what it can of %s, which has a syntax error', async (path, text, specifiers) => {
    expect(await hasErrors(path, text)).toBe(true);
    expect((await factsOf('imports', path, text)).statements.map((s) => s.specifier)).toEqual(specifiers);
    expect((await factsOf('symbols', path, text)).map((s) => s.name)).toContain('ok');
  });

  it('follows deep nesting', async () => {
    const text = `function deep() { return ${'['.repeat(20_000)}require('./a')${']'.repeat(20_000)}; }`;
    expect(await imports('a.js', text)).toEqual(['require ./a deferred']);
    expect(await symbols('a.js', text)).toEqual(['internal function deep 1-1 c1']);
    expect(await calls('a.js', text)).toEqual(['require']);
  });

  it('starts afresh after a file has passed the deadline', async () => {
    await expect(withTree(LANGUAGES, 'a.js', 'run(1);\n'.repeat(5000), () => 1, 0)).rejects.toThrow(
      'longer than 0 ms',
    );
    expect(await calls('b.js', 'other()')).toEqual(['other']);
  });
});

it.each([
  ['a.ts', 'let a: string = `b${"c"}` + /\'/; // d', ['// d'], ['`b${"c"}`', "/'/"]],
  ['a.py', 'def a():\n  "b"\n  return "#" # c', ['"b"', '# c'], ['"#"']],
  ['A.java', 'class A { char a = \'"\'; /* b */ String c = "//"; }', ['/* b */'], ["'\"'", '"//"']],
  ['a.go', 'package a\nvar b = `//` // c', ['// c'], ['`//`']],
  ['a.rs', 'fn a<\'b>() { r#"//"#; /* c /* d */ */ }', ['/* c /* d */ */'], ['r#"//"#']],
])('tells the comments and strings of %s', async (path, text, comments, strings) => {
  const spans = await factsOf('spans', path, text);
  const cut = (offsets) => offsets.flatMap((start, at) => (at % 2 ? [] : text.slice(start, offsets[at + 1])));
  expect([cut(spans.comments), cut(spans.strings)]).toEqual([comments, strings]);
});

it.each([
  ['a.py', '@a(\n  1)\ndef b(): pass'],
  ['a.ts', 'class A { @a(\n  1)\n  b() {} }'],
])('knows the line below the decorators in %s', async (path, text) => {
  expect((await factsOf('symbols', path, text)).at(-1)).toMatchObject({ line: 1, headerLine: 3 });
});
