import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { LANGUAGES } from '../../../../src/languages/registry';
import { expectFlows } from '../../../support/flows';
import { empty, graphOf } from './graph-of';

test.each([
  ['bin/www', '#!/usr/bin/env node\r\n', 'javascript'],
  ['a', '#!/usr/bin/env -S deno run --allow-net', 'javascript'],
  ['a', '#!/usr/bin/env -S NODE_OPTIONS=--a npx -y tsx@4', 'javascript'],
  ['a.b/c', '#! /usr/bin/python3.12 -u', 'python'],
  ['a', '#!/usr/bin/env -S uv run --script', 'python'],
  ['a', '#!/bin/sh\nnode a', undefined],
  ['a', '\n#!/usr/bin/env node', undefined],
  ['a.txt', '#!/usr/bin/env node', undefined],
  ['a.HTML', '<SCRIPT TYPE="text/javascript">a()</SCRIPT>', 'javascript'],
  ['a.html', '<!-- <script>a()</script> --><script src="https://example.org/a.js"></script>', undefined],
  [
    'a.html',
    '<script type="text/x-handlebars">a</script><script type=application/ld+json>{}</script>',
    undefined,
  ],
])('%s with %j is in %s', (path, text, language) => {
  expect(LANGUAGES.of(path, text)?.name).toBe(language);
});

test('scripts and pages are on the import map', async () => {
  const { targetsOf, external, unresolved } = await graphOf({
    'bin/serve': "#!/usr/bin/env bun\nconst app: App = require('../app');",
    manage: '#!/usr/bin/env python\nimport shop',
    LICENSE: "import 'nothing'",
    'web/index.html': `<script defer\n src="a.js?v=1"></script>\n<script src='/src/b.ts'></script><script src="/served/c.js"></script>
      <script type="module">import './d.js'; import 'mapped'; import '{{ url }}';</script>`,
    ...empty('app.js', 'shop.py', 'web/a.js', 'web/src/b.ts', 'web/d.js'),
  });
  expect(['bin/serve', 'manage', 'web/index.html'].map(targetsOf)).toEqual([
    ['app.js'],
    ['shop.py'],
    ['web/a.js', 'web/src/b.ts', 'web/d.js'],
  ]);
  expect([external, unresolved]).toEqual([[], []]);
});

test.each([
  "const a = {{ a|tojson }}, b = '{{ url_for('b') }}'; {% if c %} run({{ d }}); {% endif %} {# e #}",
  'const a = <%- JSON.stringify({ a }) %>; <% if (b) { %> run(<%= c %>); <% } %>',
  "var a = [[${a}]], b = [[@{/b}]], c = [(${c})], d = [[${@e.f('g')}]], h = /*[[${h}]]*/ 1;",
  'var a = ${a}, b = `${c}`; <#if d> run(); </#if> <c:if test="${e > 1}"> run(); </c:if>',
  'var a = {{{json a}}}; {{#if b}} run({{ .C }}); {{else}} run(); {{/if}} {{ end }}',
  'var a = <?php echo\n $a; ?>;',
])('a server’s template syntax is no error in a page: %s', async (script) => {
  const hasErrors = (path, text) => withTree(LANGUAGES, path, text, (parsed) => parsed.hasErrors);
  expect(await hasErrors('a.html', `<script>${script}</script>`)).toBe(false);
  expect(await hasErrors('a.js', script)).toBe(true);
});

test('data is followed in scripts and pages', () =>
  expectFlows({
    'bin/www': `#!/usr/bin/env node
      const app = require('express')();
      app.get('/', (req, res) => require('child_process').exec(req.query.a)); // ! command-injection`,
    'page.html': `<p>document.body.innerHTML = location.hash;</p>
      <script>const name = location.hash.slice(1), user = {{ user|tojson }};</script>
      <script>
        document.body.innerHTML = name; // ! xss
        document.body.innerHTML = user;
        document.body.textContent = name;
      </script>`,
  }));
