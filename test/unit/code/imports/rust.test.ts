import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { LANGUAGES } from '../../../../src/languages/registry';
import { facts } from '../../../../src/languages/rust/facts';
import { empty, graphOf } from './graph-of';

test('modules are found from their declarations, and paths lead to the last module in them', async () => {
  const { targetsOf, edges, unresolved } = await graphOf({
    'Cargo.toml': '[package]\nname = "my-app"\n',
    'src/lib.rs':
      'mod a;\npub mod b;\nmod inline { mod deep; }\n#[path = "os/unix.rs"]\nmod sys;\nmod r#type;\nmod gone;\ncfg! { mod hidden; }',
    'src/a.rs':
      'mod child;\nuse crate::{\n  b::B as C,\n  inline::deep::*,\n};\nfn f() { crate::sys::call(); }',
    'src/a/child.rs': 'use super::A;\nuse super::super::r#type::{self};\nmod tests {\n use super::*;\n}',
    'src/b/mod.rs': 'mod c;\nfn f() { println!("{}", crate::hidden::X); }',
    'src/b/c.rs': '// use crate::a;\nuse self::Kind::*;\nuse std::io;\nuse io::Write;',
    'src/hidden.rs': 'use crate::a::child::X;',
    'src/bin/tool.rs': 'use my_app::b::c;\nmod common;',
    ...empty('src/inline/deep.rs', 'src/os/unix.rs', 'src/type.rs', 'src/bin/common/mod.rs'),
  });
  expect(targetsOf('src/lib.rs')).toEqual([
    'src/a.rs',
    'src/b/mod.rs',
    'src/inline/deep.rs',
    'src/os/unix.rs',
    'src/type.rs',
  ]);
  expect(targetsOf('src/a.rs')).toEqual([
    'src/a/child.rs',
    'src/b/mod.rs',
    'src/inline/deep.rs',
    'src/os/unix.rs',
  ]);
  expect(targetsOf('src/a/child.rs')).toEqual(['src/a.rs', 'src/type.rs']);
  expect(targetsOf('src/b/mod.rs')).toEqual(['src/b/c.rs', 'src/hidden.rs']);
  expect(targetsOf('src/b/c.rs')).toEqual([]);
  expect(targetsOf('src/hidden.rs')).toEqual(['src/a/child.rs']);
  expect(targetsOf('src/bin/tool.rs')).toEqual(['src/b/c.rs', 'src/bin/common/mod.rs']);
  expect(edges.find(({ to }) => to === 'src/a/child.rs')?.kind).toBe('same-package');
  expect(unresolved).toEqual(['self::gone']);
});

test('a crate is the workspace’s own or external, as the manifests say', async () => {
  const { targetsOf, external } = await graphOf({
    'Cargo.toml': '[workspace.dependencies]\nshop-core = { path = "core" }\nserde = "1"\n',
    'app/Cargo.toml': `[package]\nname = "app"\n[dependencies]\nshop-core.workspace = true\nserde.workspace = true
      db = { package = "shop-db", path = "../db" }\njson = { package = "serde_json", version = "1" }
      [target.'cfg(unix)'.dependencies]\nlibc = "0.2"`,
    'app/src/main.rs':
      'use shop_core::cart::Cart;\nuse db::Pool;\nuse ::serde::Serialize;\nextern crate libc;\nfn f() { json::to_string::<u8>(u8::MAX); }',
    'core/Cargo.toml': '[package]\nname = "shop-core"',
    'core/src/lib.rs': 'pub mod cart;',
    'db/Cargo.toml': '[package]\nname = "shop-db"\n[lib]\npath = "db.rs"',
    ...empty('core/src/cart.rs', 'db/db.rs'),
  });
  expect(targetsOf('app/src/main.rs')).toEqual(['core/src/cart.rs', 'db/db.rs']);
  expect(external).toEqual(['serde', 'libc', 'serde_json']);
});

test('symbols have their owner, visibility and complexity', async () => {
  const text = `#[derive(Debug)]
    pub struct Cart<T>(T);
    impl<T> Cart<T> { pub fn total(&self) { if a && b { for x in y {} } } fn own() { fn inner() {} } }
    impl Display for Cart<u8> { fn fmt() { run(|| 1) } }
    pub(crate) trait Store { fn save(&self); }
    enum Kind {}
    pub const LIMIT: u8 = 1;
    static HIDDEN: u8 = 1;
    #[macro_export] macro_rules! shout { () => {} }`;
  const symbols = await withTree(LANGUAGES, 'a.rs', text, facts.symbols);
  expect(
    symbols.map((it) =>
      [it.line, it.visibility, it.kind, it.parent, it.name, it.complexity].filter(Boolean).join(' '),
    ),
  ).toEqual([
    '1 public class Cart',
    '3 public method Cart total 4',
    '3 private method Cart own 1',
    '3 private function own inner 1',
    '4 public method Cart fmt 1',
    '5 internal interface Store',
    '5 internal method Store save 1',
    '6 internal enum Kind',
    '7 public variable LIMIT',
    '9 public function shout 1',
  ]);
});
