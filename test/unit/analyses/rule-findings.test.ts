// @module-tag slow
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import { owaspOf } from '../../../src/report/owasp';
import { builtInRules } from '../../../src/security/rules/built-in';
import { projectWith } from '../../support/executor';

const ROUTE = `const { find } = require('./db');
const app = require('express')();
app.get('/safe', (req, res) => find('42'));
app.get('/user', (req, res) => {
  const id = req.query.id;
  find(id);
});
`;
const DB = `const pool = new (require('pg').Pool)();
exports.find = (id) => pool.query('SELECT * FROM users WHERE id = ' + id);
`;
const FILES = { 'src/route.js': ROUTE, 'src/db.js': DB };

test('every rule has an OWASP category', () => {
  expect(Object.values(builtInRules().weaknesses).filter(({ cwe }) => !owaspOf(cwe))).toEqual([]);
});

test('a helper with a safe and an unsafe caller is one finding, with the way from source to sink', async () => {
  const { findings } = await (await projectWith(FILES)).run();
  expect(findings).toMatchObject([
    { ruleId: 'sql-injection', cwe: 89, file: 'src/db.js', line: 2, column: 24 },
  ]);
  expect(findings[0]!.trace!.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual([
    'src/route.js:5 Untrusted input enters here',
    'src/route.js:6 Passed to find',
    'src/db.js:2 It is used here',
  ]);
});

test('CRLF, UTF-16 and moved lines give the same finding', async () => {
  const [plain] = (await (await projectWith(FILES)).run()).findings;
  const db = Buffer.from(`\uFEFF// é\r\n${DB.replaceAll('\n', '\r\n')}`, 'utf16le');
  const { findings } = await (await projectWith({ ...FILES, 'src/db.js': db })).run();
  expect(findings).toMatchObject([{ id: plain!.id, line: 3, column: 24, snippet: plain!.snippet }]);
});

test('a scope shows the flows that pass through it', async () => {
  const project = await projectWith({ ...FILES, 'src/other.js': 'go();\n' });
  const countIn = async (path: string) => (await project.run({ scope: { paths: [path] } })).findings.length;
  expect([await countIn('src/route.js'), await countIn('src/db.js'), await countIn('src/other.js')]).toEqual([
    1, 1, 0,
  ]);
});

test('tests are quiet unless asked for', async () => {
  const project = await projectWith({ 'test/route.js': ROUTE, 'test/db.js': DB });
  expect((await project.run()).findings).toEqual([]);
  expect((await project.run({ scope: { paths: ['test'] } })).findings).toHaveLength(1);
  expect((await project.run({ settings: { security: { includeTests: true } } })).findings).toHaveLength(1);
});

test('a rule can be switched off or given another severity, and a mistyped one is named', async () => {
  const project = await projectWith(FILES);
  const withRules = (rules: object) => project.run({ settings: { security: { rules } } });
  expect((await withRules({ 'sql-injection': 'off' })).findings).toEqual([]);
  expect(await withRules({ 'sql-injection': 'low', sqli: 'off' })).toMatchObject({
    findings: [{ severity: 'low' }],
    notices: [{ message: expect.stringContaining('sqli') }],
  });
});

test('a team’s sink may have a weakness of its own', async () => {
  const project = await projectWith({
    'job.js': 'function run(userInput) {\n  audit.write(userInput);\n}\n',
  });
  const sources = [{ language: 'javascript', parameter: 'userInput' }];
  const sinks = [{ language: 'javascript', call: 'audit.write', cwe: 1236 }];
  expect((await project.run()).findings).toEqual([]);
  expect((await project.run({ settings: { security: { sources, sinks } } })).findings).toMatchObject([
    { ruleId: 'cwe-1236', cwe: 1236, line: 2 },
  ]);
});

test('saved summaries keep constants, but no secret', async () => {
  const secret = ['ghp', 'Zx81Kq0LmN4vB7tYw2Hd9RfC3sJe6UaP5oGi'].join('_');
  const project = await projectWith({
    'a.js': `const token = '${secret}';
function run(label, key, code) { eval(label + key + code); }
function handle(req, res) { run('plain words', token, req.query.x); }`,
  });
  expect((await project.run()).findings.map(({ ruleId }) => ruleId)).toContain('code-injection');
  await project.restart();
  const folder = join(project.home, 'cache');
  const saved = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes('summaries'))
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .join();
  expect(saved).toContain('plain words');
  expect(saved).not.toContain(secret.slice(4));
});

test('a flow is followed through a thousand calls', async () => {
  const chain = Array.from({ length: 1000 }, (_, at) => `function f${at}(x) { f${at + 1}(x); }`).join('\n');
  const ends = 'function f1000(x) { eval(x); }\nfunction handle(req, res) { f0(req.query.x); }';
  const report = await (await projectWith({ 'a.js': `${chain}\n${ends}` })).run();
  expect(report).toMatchObject({ outcome: 'complete', findings: [{ ruleId: 'code-injection', line: 1001 }] });
});

test('a function that is too much work makes the report partial, and is named', async () => {
  const loops = Array.from({ length: 30 }, (_, at) => `let a${at} = ''; while (more) { a${at} += x;`);
  const report = await (
    await projectWith({
      'a.js': `\nfunction handle(req, res) { const x = req.query.x; ${loops.join('\n')} ${'}'.repeat(30)} }`,
    })
  ).run();
  expect(report).toMatchObject({
    outcome: 'partial',
    skippedFiles: [{ file: 'a.js', reason: 'deadline', detail: expect.stringContaining('handle on line 2') }],
  });
});

test('while typing, a helper’s edit refreshes its callers’ flows, and half-typed code changes nothing', async () => {
  const project = await projectWith(FILES);
  const check = (text: string, whileTyping: boolean) =>
    project.executor().checkFiles({
      root: project.root,
      settings: settingsSchema.parse({}),
      buffers: new Map([['src/db.js', text]]),
      files: ['src/db.js'],
      whileTyping,
    });
  const { findings } = await check(DB, false);
  expect(findings.map(({ id }) => id)).toEqual((await project.run()).findings.map(({ id }) => id));

  expect(await check(`${DB}if (`, true)).toEqual({ findings: [], broken: ['src/db.js'], quiet: [] });
  expect(await check(DB.replace("= ' + id)", "= $1', [id])"), true)).toEqual({
    findings: [],
    broken: [],
    quiet: [],
  });
  expect((await check(`\n${DB}`, true)).findings).toMatchObject([{ id: findings[0]!.id, line: 3 }]);
  expect((await project.run()).findings).toMatchObject([{ line: 2 }]);
});

test('while typing, an included PHP file is checked with the variables of its page', async () => {
  const part = '<p><?= $name ?></p>\n';
  const project = await projectWith({
    'index.php': "<?php\n$name = $_GET['name'];\nrequire __DIR__ . '/part.php';\n",
    'part.php': part,
  });
  const check = (text: string, whileTyping: boolean) =>
    project.executor().checkFiles({
      root: project.root,
      settings: settingsSchema.parse({}),
      buffers: new Map([['part.php', text]]),
      files: ['part.php'],
      whileTyping,
    });
  expect((await check(part, false)).findings).toMatchObject([{ ruleId: 'xss', line: 1 }]);
  expect((await check(part.replace('$name', 'htmlspecialchars($name)'), true)).findings).toEqual([]);
  expect((await check(`\n${part}`, true)).findings).toMatchObject([{ ruleId: 'xss', line: 2 }]);
});
