// @module-tag slow
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeBaseline } from '../../../../src/analyses/security/triage/baseline';
import { dismiss } from '../../../../src/analyses/security/triage/dismissals';
import { forExport } from '../../../../src/report/exported';
import type { Finding } from '../../../../src/report/finding';
import { answer, GITHUB_TOKEN } from '../../../support/answers';
import { projectWith } from '../../../support/executor';
import { commitAll } from '../../workspace/run-git';

const HEAD = "const app = require('express')();\nconst cp = require('child_process');\n";
const route = (path: string) =>
  `app.get('${path}', (req, res) => {\n  const command = req.query.c;\n  cp.exec(command);\n});\n`;
const ADMIN = HEAD + route('/admin');

type Writer = 'the editor' | 'hand';

async function dismissedIn(files: Record<string, string>, by: Writer = 'hand') {
  const project = await projectWith(files);
  const [finding] = (await project.run()).findings;
  if (by === 'hand') {
    await project.write(
      '.pollux/dismissed.json',
      JSON.stringify({ formatVersion: 1, dismissed: [{ id: finding!.id }] }),
    );
  } else {
    await dismiss(project.root, finding!, 'Known.');
  }
  return { ...project, ...states(project), id: finding!.id };
}

function states(project: Awaited<ReturnType<typeof projectWith>>) {
  return {
    states: async () =>
      (await project.run()).findings
        .map(({ file, line, dismissal }) => `${file}:${line} ${dismissal ? 'dismissed' : 'open'}`)
        .sort(),
    move: (from: string, to: string) => renameSync(join(project.root, from), join(project.root, to)),
  };
}

describe('a dismissal stays with its flaw', () => {
  test.each([
    [
      'a route with the same call above it',
      HEAD + route('/public') + route('/admin'),
      ['a.js:5 open', 'a.js:9 dismissed'],
    ],
    [
      'a new statement and a comment',
      ADMIN.replace('  cp.exec(command);', '  log();\n  cp.exec(command); // ok'),
      ['a.js:6 dismissed'],
    ],
    [
      'a try block',
      ADMIN.replace('  cp.exec(command);', '  try {\n    cp.exec(command);\n  } finally {}'),
      ['a.js:6 dismissed'],
    ],
    [
      'a formatter',
      ADMIN.replaceAll("'", '"').replaceAll(';\n', '\r\n').replaceAll('  ', '\t'),
      ['a.js:5 dismissed'],
    ],
    [
      'a route that is not indented yet',
      `${HEAD}app.get('/public', (req, res) => {\n  cp.exec(req.query.c);\n  });\n  ${route('/admin')}`,
      ['a.js:4 open', 'a.js:8 dismissed'],
    ],
    [
      'the loss of all indentation',
      (HEAD + route('/b') + route('/admin')).replaceAll('  ', ''),
      ['a.js:5 open', 'a.js:9 dismissed'],
    ],
    ['its route giving way to another', HEAD + route('/public'), ['a.js:5 open']],
    ['an edit of the call', ADMIN.replace('exec(command)', 'exec(command + req.query.d)'), ['a.js:5 open']],
  ])('after %s', async (_name, text, expected) => {
    const project = await dismissedIn({ 'a.js': ADMIN });
    await project.write('a.js', text);
    expect(await project.states()).toEqual(expected);
  });

  test.each([
    [
      'a.py',
      'import os\nfrom flask import request\n',
      (name: string) => `def ${name}():\n    os.system(request.args["c"])\n`,
    ],
    [
      'a.go',
      'package a\nimport ("net/http"; "os/exec")\ntype S struct{}\n',
      (name: string) =>
        `func (s *S) ${name}(w http.ResponseWriter, r *http.Request) {\n\texec.Command("sh", "-c", r.FormValue("c"))\n}\n`,
    ],
    [
      'A.java',
      'import jakarta.servlet.http.*;\nclass A extends HttpServlet {\n',
      (name: string) =>
        `  void ${name}(\n      HttpServletRequest r\n  ) throws Exception\n  {\n    Runtime.getRuntime().exec(r.getParameter("c"));\n  }\n`,
    ],
  ])('when %s gains a function with the same call', async (path, head, handler) => {
    const tail = path.endsWith('.java') ? '}\n' : '';
    const project = await dismissedIn({ [path]: head + handler('admin') + tail });
    await project.write(path, head + handler('open') + handler('admin') + tail);
    const { findings } = await project.run();
    expect(findings.map(({ dismissal }) => Boolean(dismissal))).toEqual([false, true]);
  });

  test.each([['the editor'], ['hand']] as const)(
    'beside a twin in its own function, if written by %s',
    async (by) => {
      const project = await dismissedIn({ 'a.js': ADMIN }, by);
      if (by === 'hand') {
        commitAll(project.root);
      }
      const twin =
        '  if (req.query.d) {\n    const command = req.query.d;\n    cp.exec(command);\n  }\n  const';
      await project.write('a.js', ADMIN.replace('  const command', `${twin} command`));
      expect(await project.states()).toEqual(['a.js:6 open', 'a.js:9 dismissed']);
    },
  );

  test.each([true, false])('through a rename, and not into a copy (git: %s)', async (hasGit) => {
    const project = await dismissedIn({ 'a.js': ADMIN });
    if (hasGit) {
      commitAll(project.root);
    }
    await project.write('copy.js', ADMIN);
    expect(await project.states()).toEqual(['a.js:5 dismissed', 'copy.js:5 open']);
    project.move('a.js', 'copy.js');
    expect(await project.states()).toEqual(['copy.js:5 dismissed']);
    // Restore finds the entry by it.
    expect((await project.run()).findings[0]!.id).toBe(project.id);
  });

  test.each([
    ['run.js', 'jobs.js', () => `${HEAD}function run(req, res) {\n  cp.exec(req.query.c);\n}\n`],
    [
      'Run.java',
      'Jobs.java',
      (name: string) =>
        `import jakarta.servlet.http.*;\npublic class ${name} extends HttpServlet {\n  void doGet(HttpServletRequest r) {\n    Runtime.getRuntime().exec(r.getParameter("c"));\n  }\n}\n`,
    ],
  ])('when %s, which its code is named after, becomes %s', async (from, to, code) => {
    const project = await dismissedIn({ [from]: code('Run') });
    project.move(from, to);
    await project.write(to, code('Jobs'));
    expect(await project.states()).toEqual([`${to}:4 dismissed`]);
  });

  test('and not with a look-alike that outlives it', async () => {
    const project = await dismissedIn({ 'a.js': ADMIN, 'b.js': ADMIN });
    commitAll(project.root);
    rmSync(join(project.root, 'a.js'));
    expect(await project.states()).toEqual(['b.js:5 open']);
  });
});

describe('a secret', () => {
  const [FIRST, SECOND] = ['Tulafi8841Qz', 'Moreka2257Wx'];
  const holding = (value: string) => `password = "${value}"\n`;

  test.each<[string, string, Writer, boolean]>([
    [GITHUB_TOKEN, GITHUB_TOKEN.replace('Zk3', 'Yj4'), 'hand', false],
    ['k7Qx2mZ9wR4tB8vN', 'p3Lc6hY1sD5gF0jK', 'hand', false],
    [FIRST, SECOND, 'the editor', false],
    [FIRST, SECOND, 'hand', true],
  ])('%s, replaced by %s, is a new finding', async (first, second, by, isCommitted) => {
    const project = await dismissedIn({ 'a.py': holding(first) }, by);
    if (isCommitted) {
      commitAll(project.root);
    }
    expect(await project.states()).toEqual(['a.py:1 dismissed']);
    await project.write('a.py', holding(second));
    expect(await project.states()).toEqual(['a.py:1 open']);
    const [{ id }] = (await project.run()).findings as [Finding];
    await project.write('.pollux/dismissed.json', JSON.stringify({ formatVersion: 1, dismissed: [{ id }] }));
    expect([id === project.id, await project.states()]).toEqual([false, ['a.py:1 dismissed']]);
  });

  test('is known by its value, also to an entry whose id was made of that', async () => {
    const project = await projectWith({ 'a.py': holding(FIRST) });
    const report = await project.run();
    await writeBaseline(project.root, report, false);
    const dismissed = [{ id: 'e2fb8c3bba8daf814d93' }];
    await project.write('.pollux/dismissed.json', JSON.stringify({ formatVersion: 1, dismissed }));
    states(project).move('a.py', 'b.py');
    expect((await project.run()).findings).toMatchObject([{ known: true, dismissal: { by: 'file' } }]);
    await project.write('b.py', holding(SECOND));
    const { findings } = await project.run();
    expect(findings.map(({ known, dismissal }) => [known, dismissal])).toEqual([[undefined, undefined]]);
  });

  test('that a person may have chosen leaves no trace in what is exported or judged', async () => {
    const guesses = [
      FIRST,
      SECOND,
      'Summer2031!!',
      'Acme-Prod-Signing-Key-2031-Blue-01',
      'Acme-Prod-Signing-Key-2030-Pink-02',
    ];
    const files = Object.fromEntries(guesses.map((guess, index) => [`${index}.py`, holding(guess)]));
    const project = await projectWith(files, [{ text: answer([]) }]);
    const report = await project.run();
    const { findings } = report;
    expect(findings).toHaveLength(guesses.length);
    expect(new Set(findings.map(({ id }) => id.slice(0, 12))).size).toBe(2);
    const sent = JSON.stringify([forExport(report), project.runtime.prompts]);
    expect(findings.filter(({ id, valueId }) => !sent.includes(id) || sent.includes(valueId!))).toEqual([]);
  });
});

describe('a file that the first version wrote', () => {
  async function released() {
    const project = await projectWith({});
    cpSync(join(import.meta.dirname, '../../../fixtures/formats/v1/dismissed-project'), project.root, {
      recursive: true,
    });
    return { ...project, ...states(project) };
  }
  const AS_WRITTEN = [
    'a.js:5 open',
    'a.js:9 dismissed',
    'db.py:1 dismissed',
    'db.py:2 open',
    'db.py:3 dismissed',
  ];

  test('dismisses what it did', async () => {
    expect(await (await released()).states()).toEqual(AS_WRITTEN);
  });

  test('follows a rename', async () => {
    const project = await released();
    project.move('a.js', 'b.js');
    expect(await project.states()).toEqual(AS_WRITTEN.map((state) => state.replace('a.js', 'b.js')));
  });

  test('once committed, covers no neighbour and no other password', async () => {
    const project = await released();
    commitAll(project.root);
    await project.write('a.js', HEAD + route('/new') + route('/public') + route('/admin'));
    await project.write('db.py', 'password = "Moreka2257Wx"\n');
    expect(await project.states()).toEqual([
      'a.js:13 dismissed',
      'a.js:5 open',
      'a.js:9 open',
      'db.py:1 open',
    ]);
  });
});
