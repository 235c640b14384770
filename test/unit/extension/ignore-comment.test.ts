// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples are source code
import { transformSync } from 'esbuild';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { coversFinding, ignoreComments } from '../../../src/analyses/security/triage/ignore-comments';
import { type Ignorable, ignoreComment } from '../../../src/extension/triage/ignore-comment';

const lineOf = (text: string) => text.slice(0, text.indexOf('FLAW')).split('\n').length;

/** The text once the finding on the line of FLAW is ignored. */
function ignore(file: string, text: string, kind: Partial<Ignorable> = { ruleId: 'xss' }, reason = 'safe') {
  const comment = ignoreComment({ file, text, finding: { ...kind, line: lineOf(text) } }, reason);
  return comment && text.slice(0, comment.offset) + comment.text + text.slice(comment.offset);
}

function reasonFor(file: string, text: string, ruleId = 'xss', line = lineOf(text)) {
  const comments = ignoreComments(file, text).get(line);
  return comments?.find((comment) => coversFinding(comment, { ruleId }))?.reason;
}

/** What is between « and » is inserted, with the comment's words in place of §. */
const PLACES = [
  ['a.ts', 'if (x) {\n«\t// §\n»\tFLAW;'],
  ['a.ts', 'const a = <T>b;\n«// §\n»FLAW;'],
  ['a.js', 'const page = `\n  <p>${«/* § */ »FLAW}</p>\n`;'],
  ['a.js', 'run(`a\n`« /* § */» + FLAW);'],
  ['a.js', '«// §\n»const key = `a\nFLAW\nb`;'],
  ['a.js', 'const a = `${b(\n«  // §\n»  FLAW)}`;'],
  ['a.js', "run('a\\\nFLAW'« /* § */»);"],
  ['a.js', '«// §\n»/* old:\n  FLAW\n*/'],
  ['a.js', 'a = /[`"]/;\n«// §\n»FLAW;\nb = `c`;'],
  ['a.js', '«// §\n»// eslint-disable-next-line no-eval\nFLAW;'],
  ['a.tsx', '<div>\n«  {/* § */}\n»  <p a={FLAW} />\n</div>'],
  ['a.tsx', "<div>It's\n«  {/* § */}\n»  {FLAW}\n</div>"],
  ['a.tsx', 'const A = () =>\n«  // §\n»  <p a={FLAW} />'],
  ['a.tsx', '<p\n  a={b}\n«  // §\n»  c={FLAW}\n/>'],
  ['a.tsx', '<p>\n«  {/* § */}\n»  Your key is\n  FLAW\n</p>'],
  ['a.tsx', '<p>Go\n  to <a href={«/* § */ »FLAW} /></p>'],
  ['a.tsx', 'const f = <T,>(a: T) => a < b;\nconst g = [<a />, {}\n«// §\n»,FLAW];'],
  ['a.jsx', 'f(\n  // A remark\n  <ul>{a.map((b) =>\n«    // §\n»    <li c={FLAW} />)}</ul>)'],
  ['a.vue', '<template>\n«  <!-- § -->\n»  <p\n    @click="a > b"\n    v-html="FLAW" />\n</template>'],
  ['a.vue', "<p>It's</p>\n<script setup>\n«// §\n»FLAW\n</script>"],
  ['a.vue', '<script>// a</script>\n<style>\n«/* § */\n»FLAW\n</style>'],
  ['a.svelte', '«<!-- § -->\n»<a on:click={() => a}\n  href={FLAW}>'],
  ['bin/www', '#!/usr/bin/env node\n«// §\n»FLAW'],
  ['manage', '#!/usr/bin/python3\n«# §\n»FLAW'],
  ['a.astro', '---\n«// §\n»FLAW\n---\n<p>'],
  ['a.html', '«<!-- § -->\n»<pre>\nFLAW</pre>'],
  ['a.html', '«<!-- § -->\n»<script type="application/json">\nFLAW</script>'],
  ['a.xml', '<?xml version="1.0"?>\n«<!-- § -->\n»<password>\n  FLAW\n</password>'],
  ['a.md', 'Run:\n\n«<!-- § -->\n»```sh\n\nFLAW\n```'],
  ['a.md', '«<!-- § -->\n»| a |\n| - |\n| FLAW |'],
  ['a.ejs', '«<%# § %>\n»<%- a(\n  FLAW) %>'],
  ['a.j2', '«{# § #}\n»{{ FLAW | safe }}'],
  ['a.hbs', '«{{!-- § --}}\n»{{{FLAW}}}'],
  ['a.jsp', '«<%-- § --%>\n»<%= FLAW %>'],
  ['a.gohtml', '«{{/* § */}}\n»{{ FLAW }}'],
  ['a.cshtml', '«@* § *@\n»@Html.Raw(FLAW)'],
  ['a.php', '<?php\n«// §\n»$a = <<<SQL\n  FLAW\n  SQL;'],
  ['a.php', '<?php a(); ?>\n«<?php /* § */ ?>\n»  <p><?= FLAW ?></p>'],
  ['a.php', '<?php« /* § */» FLAW;'],
  ['a.css', 'a {\n«  /* § */\n»  b: FLAW;\n}'],
  ['a.py', 'if x:\n«    # §\n»    rows = db \\\n        .run(FLAW) \\\n        .all()'],
  ['a.py', '«# §\n»q = f"""\n  {FLAW}\n"""'],
  ['a.py', '# Ends in \\\n«# §\n»FLAW'],
  ['A.java', '«// §\n»run("""\n  a\n  """ + FLAW);'],
  ['a.kt', 'val a = """\\"""\n«// §\n»FLAW\nval b = """"""'],
  ['a.cs', '«// §\n»var a = @"b\\""\nFLAW";'],
  ['a.go', '«// §\n»db.Query(`a\n` + FLAW)'],
  ['a.rs', 'fn a<\'b>() {\n«// §\n»let c = r#"d"\nFLAW"#; }'],
  ['a.c', '«// §\n»#define A \\\n  FLAW'],
  ['a.rb', '«# §\n»a = <<~sql\n  FLAW\nsql'],
  ['a.rb', '«# §\n»a = %q{{b}\n  FLAW}'],
  ['a.sh', "#!/bin/sh\n«# §\n»cat <<'end' > a\nFLAW\nend"],
  ['a.sh', "echo $# it\\'s\n«# §\n»curl \\\n  -u FLAW 'a'"],
  ['a.sh', '«# §\n»key="a\nFLAW"'],
  ['a.ps1', '«# §\n»Connect `\n  -Password FLAW'],
  ['a.bat', '«REM §\n»call ^\n FLAW'],
  ['a.tf', '«# §\n»a = <<-EOT\n  FLAW\n  EOT'],
  ['Dockerfile.dev', 'ENV A=b \\\n«    # §\n»    FLAW'],
  ['Makefile', 'a:\n«# §\n»\tcurl \\\n\t  FLAW'],
  ['a.yml', 'db:\n«  # §\n»  key: FLAW'],
  ['a.yml', '- a: b\n«  # §\n»  key: |\n    c: d\n\n    FLAW: e'],
  ['a.yml', '- run: |\n    a\n«  # §\n»  key: FLAW'],
  ['a.yml', '«# §\n»key: a\n  FLAW'],
  ['a.yml', '«# §\n»key: "a\n  b: FLAW"'],
  ['a.toml', "«# §\n»key = '''\nFLAW'''"],
  ['.env.local', '«# §\n»KEY="a\nFLAW"'],
  ['a.properties', '«# §\n»key=a\\\n  FLAW'],
  ['a.ini', '«; §\n»key=FLAW'],
  ['a.jsonc', '{\n«  // §\n»  "a": "FLAW"}'],
  ['a.sql', "«-- §\n»INSERT INTO a VALUES ('b\nFLAW');"],
  ['a.lua', '«-- §\n»a = [[\nFLAW]]'],
  ['a.clj', '«; §\n»(def a "b\nFLAW")'],
  ['a.erl', '«% §\n»FLAW.'],
  ['a.ml', '«(* § *)\n»FLAW'],
  ['a.vb', "«' §\n»a = _\n  FLAW"],
  ['a.f90', '«! §\n»  FLAW'],
] as const;

test.each(PLACES)('in %s, the comment goes to %j and dismisses the finding', (file, marked) => {
  const expected = marked.replace(/[«»]/g, '').replace('§', 'pollux-ignore xss: safe');
  const text = marked.replace(/«[^»]*»/, '');
  expect(ignore(file, text)).toBe(expected);
  expect(reasonFor(file, expected)).toBe('safe');
  expect(ignore(file, text.replaceAll('\n', '\r\n'))?.replaceAll('\r', '')).toBe(expected);
});

test.each([
  ['a.json', '{\n"a": "FLAW"}'],
  ['a.pem', 'a\nFLAW'],
  ['a.csv', 'a\nFLAW'],
  ['a.unknown', 'FLAW'],
  ['a.js', '#!/usr/bin/env FLAW'],
  ['a.xml', '<?xml version="1.0"?><a b="FLAW"/>'],
  ['a.md', '---\nkey: FLAW\n---'],
])('%s has no room for a comment in %j', (file, text) => {
  expect(ignore(file, text)).toBeUndefined();
});

test('a comment above any line leaves the meaning of the file alone', () => {
  const compile = (code: string) => transformSync(code, { loader: 'tsx', minifyWhitespace: true }).code;
  const component = [
    'const A = <T,>({ a }: B<T>) => (',
    '  <p title="one',
    '    two" b={`c',
    '${a}',
    'd`}>',
    "    It's one",
    '    text <b>and</b>',
    '    {a < 1 ? <i /> :',
    '      <u />}',
    '  </p>',
    ');',
  ];
  const yaml = [
    'a:',
    '  - b: >-',
    '      c',
    '      d',
    '    e: f',
    '      g',
    "    h: 'i",
    "      j'",
    'k: [',
    '  l]',
  ];
  for (const [file, lines, meaningOf] of [
    ['a.tsx', component, compile],
    ['a.yml', yaml, load],
  ] as const) {
    const text = lines.join('\n');
    for (const index of lines.keys()) {
      const { offset, text: comment } = ignoreComment(
        { file, text, finding: { line: index + 1 } },
        'a */ b',
      )!;
      expect(meaningOf(text.slice(0, offset) + comment + text.slice(offset))).toEqual(meaningOf(text));
    }
  }
});

test.each([
  ['a.js', 'FLAW'],
  ['a.tsx', '<p>\n  {FLAW}\n</p>'],
  ['a.js', '`\n${FLAW}`'],
  ['a.py', 'a = \\\n  FLAW'],
  ['a.html', '<p a="FLAW">'],
  ['a.php', '<p>\n<?= FLAW ?>'],
  ['a.hbs', '{{FLAW}}'],
  ['a.gohtml', '{{FLAW}}'],
])('in %s, a second comment for %j leaves the first in force', (file, text) => {
  const twice = ignore(file, ignore(file, text)!, { ruleId: 'eval' }, 'other')!;
  expect([reasonFor(file, twice), reasonFor(file, twice, 'eval')]).toEqual(['safe', 'other']);
});

test('a comment reaches no further than the code that it is for', () => {
  expect(reasonFor('a.js', '// pollux-ignore\n// old();\nFLAW')).toBeUndefined();
  expect(reasonFor('a.py', '# pollux-ignore\na = """\n"""\nFLAW')).toBeUndefined();
  const workflow = 'run: |\n  # pollux-ignore: ours\n  a\n  FLAW';
  expect([reasonFor('a.yml', workflow, 'xss', 3), reasonFor('a.yml', workflow)]).toEqual(['ours', undefined]);
});

test('no comment is offered that would silence a finding on another line of the string', () => {
  const subject = { file: 'a.py', text: 'a = """\nb\nc"""', finding: { line: 2, ruleId: 'secret/key' } };
  expect(ignoreComment({ ...subject, others: [{ line: 3, ruleId: 'secret/key' }] }, 'safe')).toBeUndefined();
  expect(ignoreComment({ ...subject, others: [{ line: 3, ruleId: 'xss' }] }, 'safe')?.offset).toBe(0);
});

test.each([
  ['a.c', 'in C:\\', '// pollux-ignore xss: in C:/'],
  ['A.java', '\\u000a run();', '// pollux-ignore xss: /u000a run();'],
  ['a.xml', 'see --flag -->', '<!-- pollux-ignore xss: see - -flag - - > -->'],
  ['a.css', 'a */ b', '/* pollux-ignore xss: a * / b */'],
  ['a.js', '</script> ?>', '// pollux-ignore xss: < /script> ? >'],
])('in %s, the reason %j stays inside its comment', (file, reason, comment) => {
  expect(ignore(file, 'FLAW', { ruleId: 'xss' }, reason)).toBe(`${comment}\nFLAW`);
});

test.each(['a\nrun()', 'a\\u000arun()', 'a ?> run()'])('the rule id %j adds no code to a file', (ruleId) => {
  expect(ignore('A.java', 'FLAW', { ruleId, cwe: 89 })).toBe('// pollux-ignore cwe-89: safe\nFLAW');
});
