/** Only `code` counts towards language shares. `other` is text of a kind that is not in the table. */
export type FileKind = 'code' | 'config' | 'prose' | 'data' | 'other';

export interface Language {
  name: string;
  kind: FileKind;
}

/** Extensions start with a dot; the rest are whole file names, in lower case. */
const TABLE: Record<Exclude<FileKind, 'other'>, Record<string, string>> = {
  code: {
    TypeScript: '.ts .tsx .mts .cts',
    JavaScript: '.js .jsx .mjs .cjs',
    Vue: '.vue',
    Svelte: '.svelte',
    Astro: '.astro',
    Python: '.py .pyi .pyw',
    Java: '.java',
    Kotlin: '.kt .kts',
    Scala: '.scala',
    Groovy: '.groovy',
    Clojure: '.clj .cljs .cljc',
    Go: '.go',
    Rust: '.rs',
    C: '.c .h',
    'C++': '.cc .cpp .cxx .hh .hpp .hxx',
    'C#': '.cs',
    'F#': '.fs .fsx',
    'Visual Basic': '.vb',
    'Objective-C': '.m .mm',
    Swift: '.swift',
    Dart: '.dart',
    Ruby: '.rb .rake .ru .jbuilder rakefile',
    PHP: '.php .phtml .php3 .php4 .php5 .php7',
    Perl: '.pl .pm',
    Lua: '.lua',
    R: '.r',
    Julia: '.jl',
    Elixir: '.ex .exs',
    Erlang: '.erl',
    Haskell: '.hs',
    OCaml: '.ml .mli',
    Zig: '.zig',
    Fortran: '.f .f90',
    Solidity: '.sol',
    Shell: '.sh .bash .zsh',
    PowerShell: '.ps1 .psm1',
    Batch: '.bat .cmd',
    SQL: '.sql',
    GraphQL: '.graphql .gql',
    'Protocol Buffers': '.proto',
    Terraform: '.tf',
    HTML: '.html .htm',
    Templates:
      '.ejs .hbs .handlebars .pug .njk .jinja .j2 .twig .erb .haml .jsp .gohtml .tmpl .cshtml .razor',
    CSS: '.css .scss .sass .less',
  },
  config: {
    JSON: '.json .jsonc .json5',
    YAML: '.yml .yaml',
    TOML: '.toml',
    XML: '.xml .csproj .config',
    INI: '.ini .cfg .conf .properties .env .npmrc .editorconfig .htaccess',
    Gradle: '.gradle .gradle.kts',
    Dockerfile: 'dockerfile containerfile .dockerfile',
    Makefile: 'makefile gnumakefile .mk',
    'Go module': 'go.mod go.work',
  },
  prose: {
    Markdown: '.md .mdx .markdown',
    Text: '.txt .rst .adoc .tex license licence copying authors notice changelog',
  },
  data: {
    Data: '.csv .tsv .svg .po .pot .snap .log .jsonl .ndjson .ipynb .pem .key .crt',
    'Ignore list': '.gitignore .geminiignore .dockerignore .npmignore .vscodeignore .gitattributes .gitkeep',
  },
};

const BY_ENDING = new Map<string, Language>(
  Object.entries(TABLE).flatMap(([kind, languages]) =>
    Object.entries(languages).flatMap(([name, endings]) =>
      endings.split(' ').map((ending): [string, Language] => [ending, { name, kind: kind as FileKind }]),
    ),
  ),
);

export function languageOf(path: string): Language {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const dot = name.lastIndexOf('.');
  const known =
    BY_ENDING.get(name) ??
    BY_ENDING.get(name.slice(Math.max(0, name.lastIndexOf('.', dot - 1)))) ??
    BY_ENDING.get(dot > 0 ? name.slice(dot) : '') ??
    // `.env.local` and `Dockerfile.dev` are named by how they start.
    BY_ENDING.get(name.match(/^(\.env|dockerfile)\./)?.[1] ?? '');
  return known ?? { name: 'Other', kind: 'other' };
}
