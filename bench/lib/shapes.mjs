import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

const range = (count) => [...Array(count).keys()];
const lines = (count, lineOf) => range(count).map(lineOf).join('\n');
const table = (count, entryOf) => Object.fromEntries(range(count).map(entryOf));
const noise = (seed) => createHash('sha256').update(String(seed)).digest('hex');
const children = (parent, count) => [2 * parent + 1, 2 * parent + 2].filter((child) => child < count);

const express = (code) => ({
  'app.js': `const { exec } = require('child_process');\nconst app = require('express')();\n${code}\n`,
});
const handler = (body) => `app.get('/', (req, res) => {\n${body}\n});`;
const flask = (code) => ({
  'app.py': `import os\nfrom flask import Flask, request\napp = Flask(__name__)\n${code}\n`,
});
const view = (body) => `@app.route("/")\ndef view():\n${body}`;

/** Each calls the next one of its package. */
function controllers(count, perPackage, suffixOf = () => '') {
  return table(count, (at) => {
    const group = Math.floor(at / perPackage);
    const next = group * perPackage + ((at + 1) % perPackage);
    const code = `package shop${group};
import org.springframework.web.bind.annotation.*;
@RestController class Page${at} {
  Page${next} next;
  @GetMapping("/page${at}") String show${suffixOf(at)}(@RequestParam String id) { return next.title${suffixOf(next)}(id); }
  String title${suffixOf(at)}(String id) { return "Page"; }
}`;
    return [`src/main/java/shop${group}/Page${at}.java`, code];
  });
}

function modules(count, targetsOf) {
  const pathOf = (at) => `part${at % 50}/module${at}.js`;
  const importsOf = (at) => targetsOf(at).map((target) => `import '../${pathOf(target)}';\n`);
  return table(count, (at) => [`src/${pathOf(at)}`, importsOf(at).join('')]);
}

/** Its packages form a binary tree under `lib0`. */
function npmProject(count, workspaces = 0) {
  const needs = (names) => Object.fromEntries(names.map((at) => [`lib${at}`, '^1.0.0']));
  const member = (at) => ({ name: `member${at}`, version: '1.0.0', dependencies: needs([0]) });
  const manifest = { name: 'app', workspaces: ['members/*'], dependencies: needs(range(count / 20)) };
  const packages = {
    '': manifest,
    ...table(workspaces, (at) => [`members/${at}`, member(at)]),
    ...table(workspaces, (at) => [`node_modules/member${at}`, { resolved: `members/${at}`, link: true }]),
    ...table(count, (at) => [
      `node_modules/lib${at}`,
      { version: '1.0.0', dependencies: needs(children(at, count)) },
    ]),
  };
  return {
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ name: 'app', lockfileVersion: 3, packages }, undefined, 2),
    ...table(workspaces, (at) => [`members/${at}/package.json`, JSON.stringify(member(at))]),
  };
}

function pnpmProject(count) {
  const needs = (at) => children(at, count).map((child) => `lib${child}: 1.0.0`);
  return {
    'package.json': JSON.stringify({ name: 'app', dependencies: { lib0: '^1.0.0' } }),
    'pnpm-lock.yaml': `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      lib0: {specifier: ^1.0.0, version: 1.0.0}
packages:
${lines(count, (at) => `  lib${at}@1.0.0:\n    resolution: {integrity: sha512-${noise(at)}}`)}
snapshots:
${lines(count, (at) => `  lib${at}@1.0.0:\n    dependencies: {${needs(at).join(', ')}}`)}
`,
  };
}

function coveredFiles(count) {
  const code = lines(20, (at) => `export function add${at}(value) {\n  return value + ${at};\n}`);
  const hits = lines(60, (line) => `DA:${line + 1},${line % 6 < 3 ? 1 : 0}`);
  return {
    ...table(count, (at) => [`parts/${at}/index.js`, code]),
    'coverage/lcov.info': `${lines(count, (at) => `SF:/build/parts/${at}/index.js\n${hits}\nend_of_record`)}\n`,
  };
}

function scannerLog(count) {
  const results = range(count).map((at) => ({
    ruleId: 'call',
    level: 'error',
    message: { text: 'A call.' },
    locations: [
      { physicalLocation: { artifactLocation: { uri: '/build/app.js' }, region: { startLine: at + 1 } } },
    ],
  }));
  return {
    'app.js': lines(count, () => 'run();'),
    'other.sarif': JSON.stringify({
      version: '2.1.0',
      runs: [{ tool: { driver: { name: 'other' } }, results }],
    }),
  };
}

/** Leaves the tag `first` at the first commit. */
async function commitMany(root, count) {
  const commits = lines(count, (at) => {
    const code = `export const version = ${at};\n`;
    const change = `M 644 inline module${at % 100}.js\ndata ${code.length}\n${code}`;
    return `commit refs/heads/main\nmark :${at + 1}\ncommitter A <a@example.org> ${1_700_000_000 + at} +0000\ndata 0\n${change}`;
  });
  const git = execa({ cwd: root });
  await git`git init --quiet --initial-branch main`;
  await git({ input: `${commits}\nreset refs/tags/first\nfrom :1\n` })`git fast-import --quiet`;
  await git`git reset --quiet --hard`;
}

const SECURITY = [['security']];
const IMPORTS = [['architecture'], ['security']];
const PACKAGES = [['dependencies']];

/** Inputs that grow in one direction. `size` is the larger one measured, and `commands` are what it is a test of. */
export const SHAPES = {
  'long-function': {
    size: 10_000,
    files: (n) =>
      express(
        handler(
          `const v0 = req.query.a;\n${lines(n, (at) => `const v${at + 1} = v${at} + '-';`)}\nexec(v${n});`,
        ),
      ),
  },
  'many-functions': {
    size: 10_000,
    files: (n) =>
      express(
        `${lines(n, (at) => `function add${at}(x) { return x + ${at}; }`)}\n${handler('exec(add1(req.query.a));')}`,
      ),
  },
  'call-chain': {
    size: 5000,
    files: (n) =>
      express(
        `${lines(n, (at) => `function step${at}(x) { return step${at + 1}(x); }`)}\nfunction step${n}(x) { return x; }\n${handler('exec(step0(req.query.a));')}`,
      ),
  },
  'switch-cases': {
    size: 5000,
    files: (n) =>
      express(
        handler(
          `let out;\nswitch (req.query.k) {\n${lines(n, (at) => `case 'k${at}': out = req.query.a + ${at}; break;`)}\n}\nexec(out);`,
        ),
      ),
  },
  'optional-appends': {
    size: 3000,
    files: (n) =>
      express(
        handler(
          `let out = '';\n${lines(n, (at) => `if (req.query.a${at}) out += ' ' + req.query.a${at};`)}\nexec(out);`,
        ),
      ),
  },
  'optional-keys': {
    size: 3000,
    files: (n) =>
      flask(
        view(
          `    out = {}\n${lines(n, (at) => `    if request.args.get("k${at}"):\n        out["k${at}"] = request.args["k${at}"]`)}\n    os.system(out["k0"])`,
        ),
      ),
  },
  'elif-chain': {
    size: 3000,
    files: (n) =>
      flask(
        view(
          `    key = request.args["k"]\n${lines(n, (at) => `    ${at > 0 ? 'elif' : 'if'} key == "k${at}":\n        out = request.args["v${at}"]`)}\n    os.system(out)`,
        ),
      ),
  },
  'many-methods': {
    size: 3000,
    files: (n) =>
      flask(
        `class Form:\n${lines(n, (at) => `    def read${at}(self):\n        self.field${at} = request.args["a${at}"]\n        return self.field${at}`)}\n${view('    os.system(Form().read0())')}`,
      ),
  },
  routes: {
    size: 5000,
    commands: [['security'], ['overview']],
    files: (n) =>
      express(lines(n, (at) => `app.get('/${at}/:id', (req, res) => { res.json({ id: req.params.id }); });`)),
  },
  findings: {
    size: 5000,
    files: (n) => express(lines(n, (at) => `app.get('/${at}', (req, res) => { exec(req.query.a${at}); });`)),
  },
  'one-sink': {
    size: 3000,
    files: (n) => ({
      'shell.js': "exports.run = (command) => require('child_process').exec(command);\n",
      ...table(n, (at) => [
        `routes/${at}.js`,
        `const { run } = require('../shell');\nconst router = require('express').Router();\nrouter.get('/', (req, res) => run(req.query.a));\nmodule.exports = router;\n`,
      ]),
    }),
  },
  'java-one-package': { size: 5000, commands: IMPORTS, files: (n) => controllers(n, n) },
  'java-packages': { size: 5000, commands: IMPORTS, files: (n) => controllers(n, 50) },
  'java-distinct-names': { size: 5000, files: (n) => controllers(n, 50, String) },
  'go-one-package': {
    size: 5000,
    commands: IMPORTS,
    files: (n) => ({
      'go.mod': 'module example.org/app\ngo 1.22\n',
      ...table(n, (at) => [
        `page${at}.go`,
        `package app\nimport "net/http"\nfunc Page${at}(w http.ResponseWriter, r *http.Request) { same${(at + 1) % n}(r.FormValue("a")) }\nfunc same${at}(s string) string { return s }\n`,
      ]),
    }),
  },
  secrets: {
    size: 10_000,
    files: (n) => ({ 'users.yaml': lines(n, (at) => `user${at}:\n  password: Kx${noise(at).slice(0, 14)}`) }),
  },
  'secrets-on-one-line': {
    size: 10_000,
    files: (n) => ({
      'users.json': JSON.stringify(
        range(n).map((at) => ({ name: `user${at}`, password: `Kx${noise(at).slice(0, 14)}` })),
      ),
    }),
  },
  'scanner-log': { size: 10_000, commands: [['security', '--import', 'other.sarif']], files: scannerLog },
  commits: {
    size: 20_000,
    commands: [['overview'], ['security', '--since', 'first']],
    files: () => ({}),
    finish: commitMany,
  },
  'import-ring': { size: 10_000, commands: IMPORTS, files: (n) => modules(n, (at) => [(at + 1) % n]) },
  'import-ladder': {
    size: 10_000,
    commands: IMPORTS,
    files: (n) => modules(n, (at) => (at === n - 1 ? [0] : [at + 1, at + 2, at + 3].filter((to) => to < n))),
  },
  'import-tangle': {
    size: 10_000,
    commands: IMPORTS,
    files: (n) => modules(n, (at) => [1, 7, 31].map((step) => (3 * at * step + step) % n)),
  },
  'deep-folders': {
    size: 500,
    commands: IMPORTS,
    files: (n) => table(n, (at) => [`${'d/'.repeat(at)}index.js`, `export const depth = ${at};\n`]),
  },
  'npm-lockfile': { size: 20_000, commands: PACKAGES, files: npmProject },
  'pnpm-lockfile': { size: 20_000, commands: PACKAGES, files: pnpmProject },
  workspaces: { size: 1000, commands: PACKAGES, files: (n) => npmProject(5 * n, n) },
  'coverage-report': { size: 3000, commands: [['coverage']], files: coveredFiles },
};

export const commandsOf = ({ commands = SECURITY }) => commands;

export async function writeShape({ files, finish }, size, root) {
  for (const [path, text] of Object.entries(files(size))) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
  await finish?.(root, size);
}
