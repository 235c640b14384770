/** Manifests and lockfiles that have no reader, by the tool or ecosystem that they belong to. */
const UNREAD: Record<string, RegExp> = {
  Paket: /^paket\.(?:dependencies|lock)$/,
  pub: /^pubspec\.(?:yaml|lock)$/,
  Swift: /^package\.(?:swift|resolved)$/,
  CocoaPods: /^(?:podfile(?:\.lock)?|.+\.podspec)$/,
  Carthage: /^cartfile(?:\.resolved)?$/,
  Hex: /^(?:mix\.(?:exs|lock)|rebar\.(?:config|lock)|gleam\.toml)$/,
  sbt: /^build\.sbt(?:\.lock)?$/,
  Mill: /^build\.mill$/,
  Ivy: /^ivy\.xml$/,
  Clojure: /^(?:project\.clj|deps\.edn)$/,
  Bazel: /^(?:module\.bazel|maven_install\.json)$/,
  conda: /^(?:(?:environment|conda)(?:[-_.][\w.-]+)?\.ya?ml|pixi\.(?:toml|lock))$/,
  Rye: /^requirements(?:-dev)?\.lock$/,
  setuptools: /^setup\.(?:py|cfg)$/,
  Bun: /^bun\.lockb$/,
  Deno: /^deno\.(?:jsonc?|lock)$/,
  Bower: /^bower\.json$/,
  'Go before modules': /^(?:gopkg\.(?:toml|lock)|glide\.(?:yaml|lock))$/,
  Conan: /^(?:conanfile\.(?:txt|py)|conan\.lock)$/,
  vcpkg: /^vcpkg\.json$/,
  Haskell: /^(?:.+\.cabal|cabal\.project\.freeze|stack\.yaml\.lock)$/,
  CRAN: /^(?:renv|packrat)\.lock$/,
  CPAN: /^cpanfile(?:\.snapshot)?$/,
  opam: /^.+\.opam(?:\.locked)?$/,
  Julia: /^(?:julia)?project\.toml$/,
  LuaRocks: /^.+\.rockspec$/,
  Nimble: /^.+\.nimble$/,
  Shards: /^shard\.(?:yml|lock)$/,
  Elm: /^elm\.json$/,
  Zig: /^build\.zig\.zon$/,
};

/** Nearly every file is none of them, which one test shows. */
const ANY_UNREAD = new RegExp(
  Object.values(UNREAD)
    .map(({ source }) => source)
    .join('|'),
);

/** Files of these names are often something else, or name no package. */
const TELLING_TEXT: Record<string, RegExp> = {
  conda: /^\[?(?:dependencies|packages?)\b/m,
  setuptools: /\b(?:install_requires|extras_require)\b/,
  Deno: /\b(?:npm|jsr):|"remote"/,
  Julia: /^\[deps\]/m,
};

/** By a file's name, the kind of manifest or lockfile that it may be, if Pollux cannot read that kind. */
export function unreadKindOf(path: string): string | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return ANY_UNREAD.test(name) ? Object.keys(UNREAD).find((kind) => UNREAD[kind]?.test(name)) : undefined;
}

/** Undefined if the name says enough. */
export function tellingTextOf(kind: string): RegExp | undefined {
  return TELLING_TEXT[kind];
}
