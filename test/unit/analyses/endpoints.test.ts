// @module-tag slow
import { expect, test } from 'vitest';
import { listEndpoints } from '../../../src/analyses/endpoints/agent-tool';
import { scanSecurity } from '../../../src/analyses/security/agent-tool';
import { nameFault } from '../../../src/config/team-analyses/definition';
import { commandsIn } from '../../../src/executor/conversation/commands';
import { lensRows } from '../../../src/extension/endpoints/lens-rows';
import { toMarkdown } from '../../../src/report/markdown';
import { toSarif } from '../../../src/report/sarif';
import { branchOf } from '../../support/branch';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';
import { endpoint } from '../../views/endpoint-samples';

const HEAD = `const express = require('express');
const { exec } = require('node:child_process');
const app = express();
function signedIn(req, res, next) { if (!req.session.user) return res.sendStatus(401); next(); }
function admin(req, res, next) { if (req.session.user.role !== 'admin') return res.sendStatus(403); next(); }
`;

const FILES = {
  'a.js': `${HEAD}function run(command) { exec(command); }
function nameOf(req) { return req.query.name; }
function whole(req) { exec(req.query.all); }
let kept;
app.get('/own', signedIn, (req, res) => { exec(nameOf(req)); });
app.get('/shares-the-reader', (req, res) => { res.json({ name: nameOf(req) }); });
app.get('/first', signedIn, (req, res) => { run(req.query.a); });
app.get('/second', (req, res) => { run(req.query.b); });
app.get('/shares-the-sink', (req, res) => { run('ls'); });
app.get('/whole', signedIn, (req, res) => { whole(req); });
app.put('/whole', signedIn, (req, res) => { whole(req); });
app.get('/later', signedIn, (req, res) => {
  setTimeout(() => exec(req.query.c), 1);
});
app.get('/keeps', signedIn, (req, res) => { kept = req.query.d; });
app.get('/uses', (req, res) => { exec(kept); });
function unused(req, res) { exec(nameOf(req)); }
`,
  'z.js': `const { exec } = require('node:child_process');
const express = require('express');
function ping(host) { exec(host); }
function mount(app) {
  app.get('/in-setup', (req, res) => ping(req.query.a));
  app.get('/in-setup-too', (req, res) => ping(req.query.b));
  app.get('/in-setup-safe', (req, res) => ping(String(Number(req.query.c))));
}
mount(express());
`,
  'api.py': `import os
from fastapi import FastAPI
app = FastAPI()
def run(command):
    os.system(command)
@app.get("/py/a")
def a(name: str):
    run(name)
@app.get("/py/b")
def b(name: str):
    run(name)
@app.get("/py/fixed")
def c(name: str):
    run("ls")
`,
  'Tools.java': `import org.springframework.web.bind.annotation.*;
@RestController
class Tools {
  void run(String command) throws Exception { Runtime.getRuntime().exec(command); }
  @GetMapping("/java/a") void a(@RequestParam String name) throws Exception { run(name); }
  @GetMapping("/java/b") void b(@RequestParam String name) throws Exception { run(name); }
  @GetMapping("/java/fixed") void c(@RequestParam String name) throws Exception { run("ls"); }
}
`,
  'main.go': `package main
import ("os/exec"; "github.com/gin-gonic/gin")
func run(command string) { exec.Command("sh", "-c", command).Run() }
func main() {
	r := gin.Default()
	r.GET("/go/a", func(c *gin.Context) { run(c.Query("a")) })
	r.GET("/go/b", func(c *gin.Context) { run(c.Query("b")) })
	r.GET("/go/fixed", func(c *gin.Context) { run("ls") })
}
`,
};

const textOf = ({ standing, sections }: ReturnType<typeof scanSecurity.present>) =>
  [...standing, ...sections.flatMap(({ title, entries }) => [title, ...entries])].join('\n');

test('a finding names the endpoints whose data reaches it, and an open one ranks first', async () => {
  const project = await projectWith(FILES);
  const report = await project.run();
  const flows = report.findings.filter(({ ruleId }) => ruleId === 'command-injection');
  const reached = flows.map(
    ({ file, line, endpoints = [] }) =>
      `${file}:${line} ${endpoints.map(({ method, path }) => `${method} ${path}`).join(', ')}`,
  );
  expect(reached.filter((line) => line !== 'a.js:22 ')).toEqual([
    'Tools.java:4 GET /java/a, GET /java/b',
    'a.js:6 GET /second, GET /first',
    'api.py:5 GET /py/a, GET /py/b',
    'main.go:3 GET /go/a, GET /go/b',
    'z.js:3 GET /in-setup, GET /in-setup-too',
    'a.js:8 GET /whole, PUT /whole',
    'a.js:10 GET /own',
    'a.js:18 GET /later',
    'a.js:21 GET /keeps',
  ]);
  expect(report.details.fixFirst).toEqual([flows[0]?.id]);

  const sentence = 'Reached from: GET /second (public), GET /first (authenticated)';
  expect(toMarkdown(report).replaceAll('`', '')).toContain(sentence);
  expect(textOf(scanSecurity.present(report, {}))).toContain(sentence);
  const result = JSON.parse(toSarif(report, '1')).runs[0].results[report.findings.indexOf(flows[1]!)];
  expect(result.message.text).toContain(sentence);
  expect(result.properties.endpoints[0]).toEqual({
    method: 'GET',
    path: '/second',
    access: 'public',
    file: 'a.js',
    line: 13,
  });

  const listed = await project.run({ type: 'endpoints' });
  const one = textOf(listEndpoints.present(listed, { route: 'PUT https://shop.example/whole?x=1' }));
  expect(one).toMatch(
    /1 of \d+ endpoints.*### PUT \/whole: authenticated\n.*- Guard signedIn.*\(a\.js:4\).*- Sink command, gets request data/s,
  );
  const open = textOf(listEndpoints.present(listed, { access: 'public' }));
  expect(open).toContain('- GET /second: public (a.js:13)');
  expect(open).not.toContain('- GET /first');
});

test('a review tells added, removed and less guarded endpoints from those that only moved', async () => {
  const route = (declared: string) => `app.${declared}, (req, res) => res.end());\n`;
  const other = (name: string) => `const app = require('express')();\n${route(`get('/${name}'`)}`;
  const branch = await branchOf({
    'app.js':
      HEAD +
      [
        "get('/a/:id', signedIn",
        "get('/b', signedIn, admin",
        "get('/c/:id', signedIn",
        "get('/d'",
        "get('/gone'",
      ]
        .map(route)
        .join(''),
    'moved.js': other('moved'),
    'plans.js': other('plans'),
    'broken.js': other('broken'),
  });
  const now = [
    "post('/new', signedIn",
    "get('/a/:id'",
    "get('/b', signedIn",
    "get('/c/:key', signedIn",
    "get('/d', signedIn",
    "get('/moved'",
    "put('/open'",
  ];
  await branch.write('app.js', HEAD + now.map(route).join(''));
  branch.git('rm', 'moved.js');
  branch.git('rm', '--cached', 'plans.js');
  await branch.write('.gitignore', 'plans.js\n');
  await branch.write('broken.js', 'const app = (((;\n');

  const { report, changes } = await branch.review();
  expect(changes.endpoints).toMatchObject({
    added: [
      { path: '/open', access: 'public' },
      { path: '/new', guards: ['signedIn'] },
    ],
    removed: [{ path: '/gone', file: 'app.js', line: 10 }],
    weakened: [
      { path: '/a/:id', access: 'public', before: { access: 'authenticated' }, lostGuards: ['signedIn'] },
      { path: '/b', access: 'authenticated', before: { access: 'role' }, lostGuards: ['admin'] },
    ],
  });
  expect(report.summary).toContain(
    '5 endpoints changed: 2 less guarded (1 now public), 2 added (1 public), 1 removed.',
  );
  const line = 'GET /a/:id (app.js:7): was authenticated, now public; lost signedIn';
  expect(toMarkdown(report).replaceAll('`', '')).toContain(line);
  expect(textOf(scanSecurity.present(scanSecurity.withhold!(report), {}))).toContain(line);
  expect(JSON.parse(toSarif(report, '1')).runs[0].properties.endpointChanges).toEqual(changes.endpoints);
});

test('a lens follows its handler through edits, and puts the most open endpoint first', () => {
  const handler = { name: 'show', file: 'a.js', line: 2, endLine: 2 };
  const endpoints = ['/a', '/b', '/c', '/$(bug)'].map((path, index) =>
    endpoint(`GET ${path}`, {
      handler,
      access: index < 3 ? 'role' : 'public',
      roles: index < 3 ? ['admin'] : [],
    }),
  );
  const text = '// One.\nfunction show() {}\n';
  const shown = (path: string, current: string) =>
    lensRows(endpoints, path, text, current).map(({ line, title }) => `${line} ${title}`);
  expect(shown('a.js', `\n\n${text}`)).toEqual([
    '4 $(globe)\u00a0Public · GET /$\u200b(bug)',
    '4 $(shield)\u00a0Role: admin · GET /a',
    '4 2 more endpoints',
  ]);
  expect(shown('a.js', '// One.\n')).toEqual([]);
  expect(shown('b.js', text)).toEqual([]);
  expect(shown('src/server.ts', text)).toHaveLength(3);
});

test('a team’s analysis keeps a name that a built-in one took later', async () => {
  const definition = '---\ntitle: Ours\n---\nLook.\n';
  const root = await tempFolder({
    '.pollux/analyses/endpoints.md': definition,
    '.pollux/analyses/teach.md': definition,
  });
  const commands = (await commandsIn(root)).filter(({ name }) => name === 'endpoints' || name === 'teach');
  expect(commands.map(({ runs }) => runs)).toEqual([
    { type: 'custom', name: 'endpoints' },
    { type: 'custom', name: 'teach' },
  ]);
  expect(nameFault('endpoints')).toContain('built-in');
});
