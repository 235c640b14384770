// @module-tag slow
import { readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { digestOf } from '../../../src/analyses/conversation/digest';
import { toMarkdown } from '../../../src/report/markdown';
import { reportSchema } from '../../../src/report/report';
import { planChanges } from '../../../src/security/teach/rule-changes';
import { writeRules } from '../../../src/security/teach/write-rules';
import { GITHUB_TOKEN } from '../../support/answers';
import { projectWith } from '../../support/executor';
import { HANDLER, LESSONS, proposing, SANITIZER, SINK, TAUGHT_FILES } from '../../support/taught-project';
import { tempFolder } from '../../support/temp-folder';

const FILE = '.pollux/rules/taught-javascript.yml';
const NEXT_FILE = '.pollux/rules/taught-javascript-2.yml';
const TEACH = { type: 'teach' } as const;
const NO_MODEL = { settings: { runtime: 'none' } };

const FOUR_LANGUAGES = {
  'web.js': `const express = require('express');
const { isSlug } = require('./slugs');
const { pad } = require('acme-text');
express().get('/a', (req, res) => {
  JSON.stringify(req.query.a);
  pad('constant');
  if (!isAllowed(req.query.b)) return;
  require('fs').readFileSync(req.query.b);
  req.app.locals.store.lookUp(req.query.c);
  global.mailer.deliver(req.query.c);
});
function isAllowed(name) { return policy(name); }
exports.later = (client, req) => client.deliver(req.query.d);
`,
  'page.jsx': `import { Button, RawHtml } from 'acme-ui';
export const Page = () => <Button title={location.hash} onPress={(event) => event.stop()}><RawHtml text={location.hash} /></Button>;
`,
  'test/web.test.js': "require('acme-test').each((row) => row.run());\n",
  'bot.py': `import os
from acme_bot import Bot
bot = Bot()

@bot.trigger("ping")
def ping(host):
    os.system("ping " + host)

def drain():
    message = bot.receive()
    os.system("echo " + message.text)
`,
  'Names.java': 'package com.shop;\ninterface Names { void add(String filter); }\n',
  'Search.java': `package com.shop; import com.acme.store.Store;
import javax.servlet.http.HttpServletRequest;
class Search {
  Store store; Names names;
  void find(HttpServletRequest request) {
    store.raw("select " + request.getParameter("q"));
    names.add(request.getParameter("n"));
  }
}
`,
  'go.mod': 'module example.com/app\n\nrequire example.org/acme/disk v1.0.0\n',
  'main.go': `package main
import (
	"net/http"
	"example.org/acme/disk"
)
func serve(w http.ResponseWriter, r *http.Request) {
	disk.Load(r.URL.Query().Get("name"))
}
`,
};

function at(file: keyof typeof FOUR_LANGUAGES, snippet: string) {
  return { file, snippet, reason: 'Scripted.' };
}

test('lists what no rule describes in every language, and the rules for it then need no model', async () => {
  const project = await projectWith(FOUR_LANGUAGES, [
    {
      text: proposing(
        { call: 'acme_bot.Bot().trigger', role: 'handler', ...at('bot.py', '@bot.trigger("ping")') },
        {
          call: 'com.shop.Names.add',
          role: 'sink',
          weakness: 'ldap-injection',
          operand: 0,
          ...at('Search.java', 'names.add(request'),
        },
        { call: 'acme_bot.Bot().receive', role: 'source', ...at('bot.py', 'message = bot.receive()') },
        {
          call: 'com.acme.store.Store.raw',
          role: 'sink',
          weakness: 'sql-injection',
          operand: 0,
          ...at('Search.java', 'store.raw("select "'),
        },
        {
          call: 'example.org/acme/disk.Load',
          role: 'Sink',
          weaknesses: ['path-traversal'],
          operands: ['0'],
          ...at('main.go', 'disk.Load(r.URL'),
        },
        {
          call: 'web.isAllowed',
          role: 'validator',
          weaknesses: ['path-traversal'],
          operands: ['0'],
          ...at('web.js', 'if (!isAllowed(req.query.b)) return;'),
        },
        {
          call: '?client.deliver',
          role: 'sanitizer',
          weaknesses: ['xss'],
          ...at('web.js', 'client.deliver(req.query.d)'),
        },
      ),
    },
  ]);
  const listed = await project.run({ ...TEACH, ...NO_MODEL });
  expect(listed).toMatchObject({ outcome: 'complete', details: { rules: [], changes: [] } });
  expect(
    Object.fromEntries(listed.details.candidates.map(({ call, signs }) => [call, signs.join()])),
  ).toEqual({
    'acme-ui.RawHtml': 'data',
    'acme_bot.Bot().trigger': 'decorator',
    'acme_bot.Bot().receive': 'request',
    'com.acme.store.Store.raw': 'data',
    'example.org/acme/disk.Load': 'data',
    'web.isAllowed': 'check',
    'com.shop.Names.add': 'bodiless',
    '?client.deliver': 'data',
  });

  const { details } = await project.run(TEACH);
  expect(details.refused).toEqual([
    { call: '?client.deliver', role: 'sanitizer', reason: expect.stringContaining('too broad') },
  ]);
  const places = (findings: { file: string; line: number; ruleId?: string }[] = []) =>
    findings.map(({ file, line, ruleId }) => `${file}:${line} ${ruleId}`).sort();
  const added = [
    'Search.java:6 sql-injection',
    'Search.java:7 ldap-injection',
    'bot.py:11 command-injection',
    'bot.py:7 command-injection',
    'main.go:7 path-traversal',
  ];
  expect(places(details.effect?.added)).toEqual(added);
  expect(places(details.effect?.removed)).toEqual(['web.js:8 path-traversal']);
  expect(details.rules.flatMap(({ call, hides }) => hides.map(() => call))).toEqual(['web.isAllowed']);
  expect(places((await project.run(NO_MODEL)).findings)).toEqual(['web.js:8 path-traversal']);

  await writeRules(project.root, details.changes);
  expect(places((await project.run(NO_MODEL)).findings)).toEqual(added);
  const left = await project.run({ ...TEACH, ...NO_MODEL });
  expect(left.details.candidates.map(({ call }) => call).sort()).toEqual([
    '?client.deliver',
    'acme-ui.RawHtml',
  ]);
});

test('asks again about what a new source reaches, and says what a sanitizer hides', async () => {
  const ignored = {
    '.gitignore': 'local.js\n',
    'local.js': "require('acme-private').on('a', (b) => b.c);\n",
  };
  const project = await projectWith({ ...TAUGHT_FILES, ...ignored }, LESSONS);
  const report = reportSchema.parse(await project.run(TEACH));
  expect(report).toMatchObject({
    outcome: 'complete',
    findings: [],
    details: {
      rules: [
        { call: HANDLER.call },
        { call: SANITIZER.call, hides: [{ ruleId: 'xss', line: 6 }] },
        { call: SINK.call },
      ],
      effect: { added: [{ ruleId: 'command-injection', file: 'src/worker.js', line: 3 }], changed: [] },
    },
  });
  const [first, second] = project.runtime.prompts;
  expect(first).toContain(`${SINK.call} is handed a function.`);
  expect(first).not.toContain('acme-private');
  expect(second).toContain(
    `${SINK.call} gets untrusted data; is handed a function. Untrusted operands: 0, 0.command, 0.label`,
  );
  expect(second).not.toContain(HANDLER.call);
  expect(first?.split('# Facts')[0]).toBe(second?.split('# Facts')[0]);
  expect(toMarkdown(report)).toMatch(
    /Hides: Cross-site.*src\/web\.js:6.*\+\+\+ b\/\.pollux\/rules\/taught-javascript\.yml/s,
  );

  expect((await project.run(TEACH)).details).toEqual(report.details);
  expect(project.runtime.calls).toHaveLength(2);
});

test('a follow-up is not told of a finding in an ignored file', async () => {
  const hush = TAUGHT_FILES['src/web.js'];
  const project = await projectWith({ ...TAUGHT_FILES, 'hush.js': hush }, [{ text: proposing(SANITIZER) }]);
  await execa('git', ['init'], { cwd: project.root });
  await execa('git', ['add', '.'], { cwd: project.root });
  await project.write('.gitignore', 'hush.js\n');
  const report = await project.run(TEACH);
  expect(report.details.rules[0]?.hides.map(({ file }) => file)).toEqual(['hush.js', 'src/web.js']);
  expect(project.runtime.prompts.join()).not.toContain('hush');
  expect(digestOf(report).files).toContain('hush.js');
});

test('refuses each proposal that the code does not bear out, with the reason', async () => {
  const sink = { ...SANITIZER, role: 'sink', operands: ['0'] };
  const cases: [object, string][] = [
    [{ ...sink, call: '*.tidy' }, 'not among those'],
    [{ ...sink, call: 'express().get' }, 'not among those'],
    [{ ...sink, role: 'filter' }, 'The role is none of'],
    [{ ...sink, snippet: 'const name = tidy(req.body.invented, true);' }, 'not in the file'],
    [{ ...sink, line: 3, snippet: 'const app = express();' }, 'not at the quoted place, src/web.js:3'],
    [{ ...sink, operands: ['1'] }, 'No use has the argument “1”. Known arguments: 0.'],
    [{ ...sink, operands: [] }, 'names no argument'],
    [{ ...sink, weaknesses: ['weak-hash'] }, 'no weakness “weak-hash”'],
    [{ ...SANITIZER, weaknesses: [] }, 'names no weakness'],
    [{ ...SANITIZER, weaknesses: 'all' }, 'too broad'],
    [{ ...SANITIZER, weaknesses: ['xss', 'ssrf', 'xxe', 'sql-injection', 'code-injection'] }, 'at most 4'],
    [{ ...SANITIZER, role: 'handler' }, 'handed no function'],
    [{ ...HANDLER, operands: [1] }, 'No use has the parameter “1”'],
    [SANITIZER, 'Another proposal'],
  ];
  const said = [SANITIZER, ...cases.map(([proposal]) => proposal), { ...sink, role: 'none' }, 7];
  const project = await projectWith(TAUGHT_FILES, [{ text: proposing(...said) }]);
  const { details } = await project.run(TEACH);
  expect(details.rules).toHaveLength(1);
  expect(details.refused).toHaveLength(cases.length + 1);
  for (const [, reason] of cases) {
    expect(details.refused.map((refusal) => refusal.reason)).toContainEqual(expect.stringContaining(reason));
  }
});

test('only adds lines to what the team wrote, and the model’s words stay a comment', async () => {
  const reason = 'Fine.\nsinks: []\u2028models: *a \u0085\u001b[2J\uFFFD" #';
  const project = await projectWith(TAUGHT_FILES, [{ text: proposing({ ...SANITIZER, reason }) }]);
  const path = join(project.root, FILE);
  const own = `# Ours\nlanguage: javascript\nmodels: # by hand\n- call: a.b # ${GITHUB_TOKEN}\n  exits: true\n\n# Next\nsources:\n- call: a.c`;
  const added = [
    '# Used in src/web.js. The model says: Fine. sinks: [] models: *a [2J " #',
    '- call: "acme-html.tidy"',
    '  sanitizes: ["xss"]',
  ];
  await project.write(FILE, own);
  const report = await project.run(TEACH);
  const { changes } = report.details;
  expect(JSON.stringify(report)).not.toContain(GITHUB_TOKEN);
  expect(changes[0]?.diff.match(/^[+-] ?[^+-].*|^\+- .*/gm)).toEqual(added.map((line) => `+${line}`));

  const whole = own.replace('true\n', `true\n${added.join('\n')}\n`);
  const forms = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
    (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ];
  for (const form of forms) {
    await writeFile(path, form(own));
    await writeRules(project.root, changes);
    expect(await readFile(path)).toEqual(form(whole));
  }
  expect(await project.run(NO_MODEL)).toMatchObject({ errors: [], findings: [{ category: 'secrets' }] });
  await expect(writeRules(project.root, changes)).rejects.toThrow('already');
  await writeFile(path, `${own}\n# Later\n`);
  await expect(writeRules(project.root, changes)).rejects.toThrow('has changed since');
});

test.each([
  ['language: javascript\n', FILE],
  ['---\nlanguage: javascript\nmodels:\n# None yet\n', FILE],
  ['language: javascript\nmodels:\n    - { call: a.b }\nexamples:\n  a.js: |\n    b();\n', FILE],
  ['language: javascript\nmodels: []\n', NEXT_FILE],
  ['{ language: javascript }\n', NEXT_FILE],
  ['language: javascript\n...\n', NEXT_FILE],
  ['language: python\n', NEXT_FILE],
  ['models: [\n', NEXT_FILE],
])('with %j there, a rule goes into %s', (text, file) => {
  const rule = { ...SANITIZER, operands: [], place: SANITIZER, candidate: { language: 'javascript' } };
  const folder = { files: [{ path: FILE, text }], faulty: new Set<string>(), mask: String };
  expect(planChanges([rule], folder)).toMatchObject([
    { file, text: expect.stringContaining('acme-html.tidy') },
  ]);
});

test('writes nothing outside the rules’ folder, and over no file that has appeared', async () => {
  const change = { file: FILE, hash: null, insertions: [{ after: 0, lines: ['language: go'] }], diff: '' };
  const root = await tempFolder();
  await expect(writeRules(root, [{ ...change, file: '.pollux/rules/../../a.yml' }])).rejects.toThrow(
    'no rule file',
  );
  await symlink(await tempFolder(), join(root, '.pollux'), 'junction');
  await expect(writeRules(root, [change])).rejects.toThrow('link that leaves the folder');
  await expect(writeRules(await tempFolder({ [FILE]: '# Ours\n' }), [change])).rejects.toThrow('has changed');
});

test('proposes guards for what leaves access unknown, and shows the access that changes', async () => {
  const guard = (call: string, grants: string, snippet: string) => ({
    call,
    role: 'guard',
    grants,
    file: 'web.js',
    snippet,
    reason: 'Scripted.',
  });
  const project = await projectWith(
    {
      'web.js': `const app = require('express')();
const gate = require('acme-gate');
app.use(gate.timing);
app.get('/open', (req, res) => res.end());
app.get('/mine', gate.members(), (req, res) => res.end());
app.get('/odd', gate.other(), (req, res) => res.end());
`,
    },
    [
      {
        text: proposing(
          guard('acme-gate.timing', 'nothing', 'app.use(gate.timing);'),
          guard('acme-gate.members', 'authenticated', "app.get('/mine', gate.members()"),
          guard('acme-gate.other', 'everything', "app.get('/odd', gate.other()"),
        ),
      },
    ],
  );
  const report = await project.run(TEACH);
  expect(report.details).toMatchObject({
    refused: [{ call: 'acme-gate.other', reason: 'What it grants is none of authenticated, role, nothing.' }],
    changes: [{ diff: expect.stringMatching(/guards:.*"acme-gate\.members"\n\+ +grants: "authenticated"/s) }],
    effect: {
      endpoints: [
        { path: '/mine', was: 'unknown', access: 'authenticated' },
        { path: '/open', was: 'unknown', access: 'public' },
      ],
    },
  });
  expect(toMarkdown(report)).toContain('GET /mine: unknown → authenticated');
});
