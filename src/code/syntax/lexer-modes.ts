import { posix } from 'node:path';
import { languageOf } from '../../workspace/languages';
import { interpreterOf } from '../language';

export interface Place {
  /**
   * A new line would change a `string`, and also what is `unbroken`, such as a tag or a continued line. Only the
   * second can hold a comment that counts, as a script in a YAML block does.
   */
  kind: 'code' | 'string' | 'unbroken';
  /** How to write a comment on a line of its own. Missing in a format that has none. */
  comment?: { open: string; close?: string; isFlush?: boolean };
  /** Whether a block comment can stand between two tokens. */
  takesInline?: boolean;
}

type Action = 'skip' | 'string' | 'unbroken' | 'leave' | { enter: () => Mode; replaces?: boolean };
export type Rule = readonly [token: RegExp, action: Action, isComment?: 'comment'];

export interface Mode {
  place: Place;
  /** No token may be empty. */
  rules: readonly Rule[];
  ignoresCase?: boolean;
  /** It starts in markup, and holds code. */
  isMarkup?: boolean;
}

const SLASHES: Rule = [/\/\/.*/, 'skip', 'comment'];
const HASH: Rule = [/#.*/, 'skip', 'comment'];
const SPACED_HASH: Rule = [/(?<![^\s;])#.*/, 'skip', 'comment'];
const DASHES: Rule = [/--.*/, 'skip', 'comment'];
const BLOCK_COMMENT: Rule = [/\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/, 'unbroken', 'comment'];
const ML_COMMENT: Rule = [/\(\*(?!\))[\s\S]*?\*\)/, 'unbroken', 'comment'];
const MARKUP_COMMENT: Rule = [/<!--[\s\S]*?(?:-->|(?![\s\S]))/, 'unbroken', 'comment'];
const BACKSLASH: Rule = [/\\\r?\n/, 'unbroken'];
const ESCAPE: Rule = [/\\./, 'skip'];

const QUOTED: Rule = [/(?<!\\)(?:"(?:\\\r?\n|\\.|[^"\\\r\n])*"|'(?:\\\r?\n|\\.|[^'\\\r\n])*')/, 'string'];
const CHARACTER: Rule = [/'(?:\\.[^'\n]{0,8}|[^'\\\n])'/, 'string'];
const LONG_DOUBLE: Rule = [/(?<!\\)"(?:\\[\s\S]|[^"\\])*"/, 'string'];
const LONG_SINGLE: Rule = [/(?<!\\)'(?:\\[\s\S]|[^'\\])*'/, 'string'];
const RAW_DOUBLE: Rule = [/"[^"]*"/, 'string'];
const RAW_SINGLE: Rule = [/'[^']*'/, 'string'];
const TRIPLE: Rule = [/"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''/, 'string'];
/** A string that starts a statement. After a bracket, a comma or an operator it is a value. */
const DOCSTRING: Rule = [
  new RegExp(String.raw`(?=[ru]?["']{3})(?<=^[ \t]*)(?<![(\[,=+\\]\s{0,200})[ru]?(?:${TRIPLE[0].source})`),
  'string',
  'comment',
];
const RAW_TRIPLE: Rule = [/(?<quotes>"{3,})[\s\S]*?\k<quotes>"*/, 'string'];
const VERBATIM: Rule = [/@\$?"(?:""|[^"])*"/, 'string'];
const HEREDOC: Rule = [
  /<<[<~-]?(?: (?=['"\\A-Z]))?['"\\]?(?<tag>[A-Za-z_]\w*)\b.*\r?\n(?:.*\r?\n)*?[ \t]*\k<tag>\b(?![ \t]*[\w=:.(])/,
  'string',
];
/** A slash where no value has just ended. Its quotes start no string. */
const REGEX: Rule = [
  /\/(?<=(?:^[ \t]*|(?:[(,=:[!&|?;{~]|=>|\b(?:return|case|when|if|unless)) ?)\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/[\\\n])+\/(?!script)/,
  'string',
];
/** A `<` where no value has just ended, unless type parameters follow. */
const JSX_START =
  /<(?<=(?:^|[^\w$)\]<"'`+ \t]|\b(?:return|default|yield|await))[ \t]*<)(?=[>A-Za-z_$])(?!const |\w+\s*(?:[,=]|extends\b)|[A-Z]\w*>\()/;

function code(open: string, ...rules: Rule[]): Mode {
  return { place: { kind: 'code', comment: { open } }, rules };
}

function enclosed(open: string, close: string, ...rules: Rule[]): Mode {
  return { place: { kind: 'code', comment: { open, close } }, rules };
}

/** What a server fills in. Its scripts are not followed, so only a comment on a line of its own is known in them. */
function template(open: string, close: string, comment: RegExp, ...rules: Rule[]): Mode {
  const inScript: Rule = [/^[ \t]*(?:\/\/.*|\/\*[\s\S]*?\*\/)/, 'skip', 'comment'];
  return enclosed(open, close, [comment, 'unbroken', 'comment'], MARKUP_COMMENT, inScript, ...rules);
}

function flush({ place: { comment, ...place }, ...mode }: Mode): Mode {
  return { ...mode, place: { ...place, comment: comment && { ...comment, isFlush: true } } };
}

function likeC(...rules: Rule[]): Mode {
  return code('//', SLASHES, BLOCK_COMMENT, ...rules, QUOTED);
}

const INLINE: Place = { kind: 'code', comment: { open: '//' }, takesInline: true };

/** JavaScript up to `end`, with the templates and perhaps the JSX in it. */
function script({ hasJsx = false, end = /\}/ } = {}): Mode {
  const braces: Rule = [/\{/, { enter: () => block }];
  const element: Rule = [/</, { enter: () => tag }];
  const backticks: Mode = {
    place: { kind: 'string' },
    rules: [
      [/\\[\s\S]/, 'skip'],
      [/\$\{/, { enter: () => block }],
      [/`/, 'leave'],
    ],
  };
  const children = enclosed(
    '{/*',
    '*/}',
    [/<\/[^>]*>/, 'leave'],
    element,
    braces,
    // Between two lines of text, a comment would take away the space.
    [/[^\s<{](?:[^<{]*[^\s<{])?/, 'unbroken'],
  );
  const tag: Mode = code(
    '//',
    SLASHES,
    BLOCK_COMMENT,
    RAW_DOUBLE,
    RAW_SINGLE,
    braces,
    [/<(?:[^<>]|<[^<>]*>)*>/, 'skip'],
    [/\/>/, 'leave'],
    [/>/, { enter: () => children, replaces: true }],
  );
  const lineComment: Rule = [/(?:\/\/|^#!)(?:(?!<\/script).)*/, 'skip', 'comment'];
  const rules: Rule[] = [
    lineComment,
    BLOCK_COMMENT,
    REGEX,
    QUOTED,
    braces,
    [/`/, { enter: () => backticks }],
  ];
  if (hasJsx) {
    rules.push([JSX_START, element[1]]);
  }
  const block: Mode = { place: INLINE, rules: [...rules, [/\}/, 'leave']] };
  return { place: INLINE, rules: [[end, 'leave'], ...rules] };
}

function embedded(start: RegExp, mode: Mode): Rule {
  return [start, { enter: () => mode }];
}

const MARKUP_BRACES: Mode = {
  place: { kind: 'unbroken' },
  rules: [QUOTED, [/`[^`]*`/, 'string'], [/\{/, { enter: () => MARKUP_BRACES }], [/\}/, 'leave']],
};
const MUSTACHES: Rule = [/\{\{(?:(?!\{\{)[\s\S])*?\}\}|\{%[\s\S]*?%\}/, 'unbroken'];
const SCRIPTLET: Rule = [/<%[\s\S]*?%>/, 'unbroken'];

/** `expression` finds what a framework evaluates, in text and in tags. */
function html(expression: Rule, ...first: Rule[]): Mode {
  const end = /<\/script/;
  const tag: Mode = {
    place: { kind: 'unbroken' },
    rules: [expression, [/"[^"\n]*"|'[^'\n]*'/, 'string'], [/"[^"]*"|'[^']*'/, 'unbroken'], [/>/, 'leave']],
  };
  const mode = enclosed(
    '<!--',
    '-->',
    ...first,
    MARKUP_COMMENT,
    [/<(?<whole>pre|textarea|title)\b[\s\S]*?<\/\k<whole>/, 'unbroken'],
    [/<template\s+lang=[\s\S]*?<\/template/, 'unbroken'],
    [/<script\b[^>]*\btype=(?!["']?(?:module|\w+\/(?:java|ecma)script))[\s\S]*?<\/script/, 'unbroken'],
    embedded(/<script\b[^>]*\blang=["'][jt]sx[^>]*>/, script({ hasJsx: true, end })),
    embedded(/<script\b(?:"[^"]*"|[^>"])*(?<!\/)>/, script({ end })),
    embedded(/<style\b[^>]*>/, enclosed('/*', '*/', BLOCK_COMMENT, QUOTED, [/<\/style/, 'leave'])),
    embedded(/<[a-z]/, tag),
    expression,
  );
  return { ...mode, ignoresCase: true, isMarkup: true };
}

/** Such as Ruby's `%w[a b]` and Perl's `qq{a}`. Their brackets nest. */
function bracketedString([open, close]: string): Rule {
  const inside: Mode = {
    place: { kind: 'string' },
    rules: [ESCAPE, [new RegExp(`\\${open}`), { enter: () => inside }], [new RegExp(`\\${close}`), 'leave']],
  };
  return embedded(new RegExp(`(?<![\\w)$@%.])(?:%[qQwWiIrx]?|q[qwrx]?)\\${open}`), inside);
}

const PHP: Mode = {
  place: INLINE,
  rules: [
    [/(?:\/\/|#(?!\[))(?:(?!\?>).)*/, 'skip', 'comment'],
    BLOCK_COMMENT,
    HEREDOC,
    LONG_DOUBLE,
    LONG_SINGLE,
    [/\?>/, 'leave'],
  ],
};

const YAML = code(
  '#',
  SPACED_HASH,
  [
    /(?=[|>])(?<=[:-] +(?:[!&]\S+ +)*)[|>][+\d-]*(?: +#.*| *)\r?\n\s*?^(?<indent> +)\S.*(?:\s*\n\k<indent>.*)*/,
    'unbroken',
  ],
  [/(?=["'])(?<=(?:^|[:,[{-])[ \t]*)(?:"(?:\\[\s\S]|[^"\\])*"|'(?:''|[^'])*')/, 'string'],
  // A plain value that goes on in the next line.
  [/(?<=[^\s:,[{])(?=\s*\n)(?<!(?:^|\s)#.*)\s*\n(?= +(?!- )[^\s#\]}](?!.*:(?:\s|$)))/, 'unbroken'],
);

const MARKDOWN: Rule[] = [
  [/(?<![\s\S])---\r?\n[\s\S]*?\n---/, 'unbroken'],
  [/^[ \t]*(?<fence>`{3,}|~{3,})[\s\S]*?\n[ \t]*\k<fence>/, 'unbroken'],
  MARKUP_COMMENT,
  // A comment would split a paragraph, list or table, and show in an indented block of code.
  [/(?<=\S)(?<!-->|\*\/\})[ \t]*\r?\n(?=.*\S)|(?<=\S)\s*\n(?= {4}|\t)/, 'unbroken'],
];

const SETTINGS: Rule[] = [
  [/^[ \t]*[#;].*/, 'skip', 'comment'],
  [/(?=["'`])(?<==[ \t]*)(?:"(?:\\[\s\S]|[^"\\])*"|'[^']*'|`[^`]*`)/, 'string'],
  QUOTED,
  BACKSLASH,
];

/** A piece of a file of markup may as well be a piece of its code. */
export const CODE_IN_MARKUP = code('//', [/(?<!:)\/\/.*/, 'skip', 'comment'], BLOCK_COMMENT, QUOTED);

/** A format that has no comments, or whose syntax is not known. Comments that were written by hand still count. */
const UNKNOWN: Mode = {
  place: { kind: 'code' },
  rules: [[/(?<!\S)(?:#|\/\/|--\s|;).*/, 'skip', 'comment'], HEREDOC, TRIPLE, QUOTED],
};

/** By extension, by the language's name, or by the program that a script's first line names. */
const MODES: Record<string, () => Mode> = {
  'JavaScript .tsx #!node #!nodejs #!zx': () => script({ hasJsx: true }),
  'TypeScript #!deno #!bun #!tsx #!ts-node': () => script(),
  'HTML Vue': () => html(MUSTACHES),
  Svelte: () => html(embedded(/\{/, MARKUP_BRACES)),
  Astro: () => html(embedded(/\{/, MARKUP_BRACES), embedded(/(?<![\s\S])---/, script({ end: /^---/ }))),
  XML: () =>
    enclosed('<!--', '-->', MARKUP_COMMENT, [
      /<!\[CDATA\[[\s\S]*?\]\]>|<(?:"[^"]*"|'[^']*'|[^<>"'])*>|(?<=>)\s*[^<\s][^<]*/,
      'unbroken',
    ]),
  Markdown: () => flush(enclosed('<!--', '-->', ...MARKDOWN)),
  '.mdx': () => flush(enclosed('{/*', '*/}', ...MARKDOWN)),
  '.ejs .erb': () => template('<%#', '%>', /<%#[\s\S]*?%>/, SCRIPTLET),
  '.jsp': () => template('<%--', '--%>', /<%--[\s\S]*?--%>/, SCRIPTLET),
  '.hbs .handlebars': () => template('{{!--', '--}}', /\{\{!--[\s\S]*?--\}\}|\{\{![^}]*\}\}/, MUSTACHES),
  '.njk .jinja .j2 .twig': () =>
    template(
      '{#',
      '#}',
      /\{#[\s\S]*?#\}/,
      [/\{%-? *(?<raw>raw|verbatim)\b[\s\S]*?end\k<raw>/, 'unbroken'],
      MUSTACHES,
    ),
  '.gohtml': () => template('{{/*', '*/}}', /\{\{-? ?\/\*[\s\S]*?\*\/ ?-?\}\}/, MUSTACHES),
  '.cshtml .razor': () => template('@*', '*@', /@\*[\s\S]*?\*@/, [/<[A-Za-z][^<>]*>/, 'unbroken'], VERBATIM),
  PHP: () => ({
    isMarkup: true,
    ...flush(
      enclosed('<?php /*', '*/ ?>', embedded(/<\?(?:php\b|=)/, PHP), MUSTACHES, [
        /@php\b[\s\S]*?@endphp/,
        'unbroken',
      ]),
    ),
  }),
  // Its configuration files often have comments, which a strict reader would refuse.
  JSON: () => ({ ...likeC(), place: { kind: 'code' } }),
  CSS: () => enclosed('/*', '*/', BLOCK_COMMENT, QUOTED),
  '.scss .sass .less .jsonc .json5 .proto .sol': () => likeC(),
  'Java Groovy Gradle Swift Dart': () => likeC(TRIPLE),
  'Kotlin Scala': () => likeC(RAW_TRIPLE),
  'C#': () => likeC(VERBATIM, RAW_TRIPLE),
  'F#': () => code('//', SLASHES, ML_COMMENT, VERBATIM, RAW_TRIPLE, CHARACTER, LONG_DOUBLE),
  'C C++ Objective-C': () => likeC([/R"(?<mark>\w*)\([\s\S]*?\)\k<mark>"/, 'string'], BACKSLASH),
  Go: () => likeC([/`[^`]*`/, 'string']),
  Rust: () =>
    code(
      '//',
      SLASHES,
      BLOCK_COMMENT,
      [/\b[bc]?r(?<marks>#*)"[\s\S]*?"\k<marks>/, 'string'],
      CHARACTER,
      LONG_DOUBLE,
    ),
  Zig: () => code('//', SLASHES, [/\\\\.*/, 'string'], QUOTED),
  'Python #!python #!pypy #!uv': () => code('#', HASH, DOCSTRING, TRIPLE, QUOTED, BACKSLASH),
  'TOML GraphQL': () => code('#', HASH, TRIPLE, QUOTED),
  'Ruby Perl': () =>
    code(
      '#',
      [/\$['"#]|\\./, 'skip'],
      HASH,
      [/^=[a-z][\s\S]*?^=(?:end|cut)|^__(?:END|DATA)__[\s\S]*/, 'unbroken', 'comment'],
      HEREDOC,
      REGEX,
      ...['()', '[]', '{}'].map(bracketedString),
      [/"(?:\\[\s\S]|#\{[^{}\n]*\}|#(?!\{[^{}\n]*\})|[^"\\#])*"/, 'string'],
      LONG_SINGLE,
      BACKSLASH,
    ),
  R: () => code('#', HASH, LONG_DOUBLE, LONG_SINGLE),
  'Julia Elixir': () =>
    code('#', [/#=[\s\S]*?=#/, 'unbroken', 'comment'], HASH, TRIPLE, LONG_DOUBLE, QUOTED, BACKSLASH),
  'Shell #!sh #!bash #!zsh': () =>
    code(
      '#',
      SPACED_HASH,
      HEREDOC,
      BACKSLASH,
      ESCAPE,
      [/\$'(?:\\[\s\S]|[^'\\])*'/, 'string'],
      [/"(?:\\[\s\S]|\$\([^()]*\)|\$(?!\([^()]*\))|[^"\\$])*"/, 'string'],
      RAW_SINGLE,
    ),
  PowerShell: () =>
    code(
      '#',
      [/<#[\s\S]*?#>/, 'unbroken', 'comment'],
      [/`\r?\n/, 'unbroken'],
      HASH,
      [/@(?<quote>["'])\r?\n[\s\S]*?^\k<quote>@|"(?:`[\s\S]|[^"`])*"/, 'string'],
      RAW_SINGLE,
    ),
  Batch: () => code('REM', [/\^\r?\n/, 'unbroken'], [/"[^"\n]*"/, 'string']),
  Terraform: () => code('#', HASH, SLASHES, BLOCK_COMMENT, HEREDOC, QUOTED),
  // Docker drops comment lines before it joins continued ones.
  Dockerfile: () => code('#', SPACED_HASH, HEREDOC, QUOTED),
  Makefile: () => flush(code('#', [/^define\b[\s\S]*?^endef/, 'unbroken'], SPACED_HASH, QUOTED, BACKSLASH)),
  YAML: () => YAML,
  INI: () => code('#', ...SETTINGS),
  '.ini': () => code(';', ...SETTINGS),
  SQL: () => code('--', DASHES, BLOCK_COMMENT, RAW_SINGLE, RAW_DOUBLE),
  Lua: () =>
    code('--', [/--\[(?<level>=*)\[[\s\S]*?\]\k<level>\]/, 'unbroken', 'comment'], DASHES, QUOTED, [
      /\[(?<depth>=*)\[[\s\S]*?\]\k<depth>\]/,
      'string',
    ]),
  Haskell: () =>
    code(
      '--',
      DASHES,
      [/\{-[\s\S]*?-\}/, 'unbroken', 'comment'],
      [/\[\w+\|[\s\S]*?\|\]/, 'unbroken'],
      CHARACTER,
      LONG_DOUBLE,
    ),
  OCaml: () =>
    enclosed('(*', '*)', ML_COMMENT, [/\{(?<id>\w*)\|[\s\S]*?\|\k<id>\}/, 'string'], CHARACTER, LONG_DOUBLE),
  Clojure: () => code(';', [/;.*/, 'skip', 'comment'], ESCAPE, LONG_DOUBLE),
  Erlang: () => code('%', [/%.*/, 'skip', 'comment'], [/\$\\?./, 'skip'], RAW_TRIPLE, LONG_DOUBLE, QUOTED),
  '.vb': () => code("'", [/'.*/, 'skip', 'comment'], RAW_DOUBLE, [/ _\r?\n/, 'unbroken']),
  Fortran: () => flush(code('!', [/!.*/, 'skip', 'comment'], QUOTED)),
};

const BY_NAME = new Map(
  Object.entries(MODES).flatMap(([names, make]) => names.split(' ').map((name) => [name, make] as const)),
);

export function modeFor(path: string, text: string): Mode {
  const make =
    BY_NAME.get(posix.extname(path).toLowerCase()) ??
    BY_NAME.get(languageOf(path).name) ??
    BY_NAME.get(`#!${interpreterOf(text)}`);
  return make?.() ?? UNKNOWN;
}
