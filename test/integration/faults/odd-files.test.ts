import { execFileSync } from 'node:child_process';
import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { answer, DB_JS, INJECTION } from '../../support/answers';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';
import { ON_WINDOWS, polluxIn } from './harness';

const TYPES = ['overview', 'architecture', 'security', 'dependencies', 'coverage', 'search'] as const;
const DEPTH = 100_000;
/** In short lines, or the file would be skipped as minified. */
const nested = (open: string, close: string) =>
  [open, close].map((mark) => `${mark.repeat(50)}\n`.repeat(DEPTH / 50)).join('');
const BRACKETS = nested('[', ']');
const PARENTHESES = nested('(', ')');
const APP =
  "const cp = require('child_process');\nrequire('express')().get('/', (req) => cp.exec(req.query.find));\n";

const NESTED = {
  'deep/a.js': `const find = ${BRACKETS};\n`,
  'deep/b.ts': `function find() ${nested('{', '}')}\n`,
  'deep/c.tsx': `const find = ${BRACKETS};\n`,
  'deep/d.py': `find = ${BRACKETS}\n`,
  'deep/E.java': `class E { void find() ${nested('{', '}')} }\n`,
  'deep/f.go': `package deep\nfunc find() ${nested('{', '}')}\n`,
  'deep/a.test.js': `test('find', () => ${BRACKETS});\n`,
  'deep/tsconfig.json': `{"extends": ${BRACKETS}}`,
  'json/package.json': `{"name": "a", "workspaces": ${BRACKETS}}`,
  'lock/package.json': '{"dependencies": {"a": "1.0.0"}}',
  'lock/package-lock.json': `{"lockfileVersion": 1, "dependencies": ${'{"a":{"version":"1.0.0","dependencies":'.repeat(DEPTH / 2)}{}${'}}'.repeat(DEPTH / 2)}}`,
  'bun/package.json': '{}',
  'bun/bun.lock': `{"packages": ${BRACKETS}}`,
  'yaml/package.json': '{}',
  'yaml/pnpm-lock.yaml': `lockfileVersion: '9.0'\npackages: ${BRACKETS.replaceAll('\n', '\n  ')}`,
  'yaml/pnpm-workspace.yaml': `packages: ${BRACKETS.replaceAll('\n', '\n  ')}`,
  'yarn/package.json': '{}',
  'yarn/yarn.lock': `__metadata:\n  version: ${BRACKETS.replaceAll('\n', '\n    ')}`,
  'toml/pyproject.toml': `[project]\ndependencies = ${BRACKETS}`,
  'toml/Cargo.toml': `[package]\nname = ${BRACKETS}`,
  'xml/pom.xml': `<project>${nested('<a>', '</a>')}</project>`,
  'gradle/build.gradle': `dependencies ${nested('{', '}')}`,
  'pip/requirements.txt': `a==1.0; ${PARENTHESES.replaceAll('\n', '\\\n')}\n`,
  'coverage/coverage-final.json': `{"app.js": {"statementMap": ${BRACKETS}}}`,
  'coverage/cobertura-coverage.xml': `<coverage line-rate="1">${nested('<a>', '</a>')}</coverage>`,
  'README.md': `${nested('> ', '')}${BRACKETS}`,
};
const PIPES = [
  'pipe.js',
  'pipes/.gitignore',
  'pipes/package.json',
  'pipes/lcov.info',
  'pipe-lock/package-lock.json',
];

async function withPipes(root: string, paths: string[]) {
  for (const path of paths.map((each) => join(root, each))) {
    await mkdir(dirname(path), { recursive: true });
    execFileSync('mkfifo', [path]);
  }
  return root;
}

describe.skipIf(ON_WINDOWS)('pipes, loops, a 50 MB line and 100,000 nested brackets', () => {
  test('every analysis names what it left out, and covers the rest', async () => {
    const line = 'a'.repeat(50_000_000);
    const project = await projectWith({
      ...NESTED,
      'app.js': APP,
      'package.json': '{"name": "shop", "dependencies": {"express": "4.0.0"}}',
      'lcov.info': 'SF:app.js\nDA:1,1\nDA:2,0\nend_of_record\n',
      'pipe-lock/package.json': '{"dependencies": {"b": "^1.0.0"}}',
      'line.js': line,
      'long/.gitignore': line,
      'long-rule/.gitignore': line.slice(0, 100_000),
      'long/kept.js': '',
      'long-lock/package.json': '{}',
      'long-lock/yarn.lock': line,
      'long-lock/lcov.info': line,
    });
    const { root } = project;
    await withPipes(root, PIPES);
    await symlink('loop-b', join(root, 'loop-a'));
    await symlink('loop-a', join(root, 'loop-b'));
    await symlink('..', join(root, 'deep/up'));

    const run = async <Type extends (typeof TYPES)[number]>(type: Type) => {
      const report = await project.run({ type, question: type === 'search' ? 'find' : undefined });
      expect([report.outcome, report.analyzedFiles]).toEqual(['partial', expect.arrayContaining(['app.js'])]);
      expect(report.skippedFiles).toEqual(
        expect.arrayContaining([
          ...PIPES.map((file) => ({ file, reason: 'not-a-file' })),
          { file: 'loop-a', reason: 'link', detail: 'It leads nowhere (ELOOP)' },
          { file: 'deep/up', reason: 'link' },
          { file: 'line.js', reason: 'oversized', detail: expect.stringContaining('maxFileBytes') },
          { file: 'long/', reason: 'unreadable', detail: '.gitignore is larger than the limit of 4 MiB' },
          { file: 'long-rule/', reason: 'unreadable', detail: expect.stringContaining('4096 characters') },
        ]),
      );
      const malformed = report.skippedFiles.filter(({ reason }) => reason === 'malformed');
      return { report, causes: Object.fromEntries(malformed.map(({ file, detail }) => [file, detail])) };
    };

    await run('overview');
    expect((await run('architecture')).report.details.externalPackages).toContainEqual({
      name: 'express',
      files: 1,
    });
    expect((await run('security')).report.findings).toMatchObject([{ file: 'app.js', cwe: 78 }]);
    expect((await run('search')).report.details.matches.map(({ file }) => file)).toContain('app.js');

    const dependencies = await run('dependencies');
    expect(dependencies.report.details.packages.map(({ name }) => name)).toContain('express');
    expect(dependencies.causes).toMatchObject({
      'json/package.json': expect.stringContaining('does not have the expected form'),
      'lock/package-lock.json': 'it is nested deeper than the limit of 100 levels',
      'long-lock/yarn.lock': 'it has a line longer than the limit of 100,000 characters',
      'toml/Cargo.toml': expect.stringContaining('excessively nested'),
      'yaml/pnpm-lock.yaml': 'it is not valid YAML at line 3',
    });
    const coverage = await run('coverage');
    expect(coverage.report.details.measured).toBeTruthy();
    expect(Object.keys(coverage.causes)).toEqual(
      expect.arrayContaining(['coverage/coverage-final.json', 'long-lock/lcov.info']),
    );
  });

  test.each([
    ['.pollux/config.json', ['overview'], 2, /config\.json: it is not a regular file/],
    ['.pollux/dismissed.json', ['security'], 2, /dismissed\.json: it is not a regular file/],
    ['.pollux/analyses/style.md', ['run', 'style'], 2, /style\.md.*It is not a regular file/s],
    ['scan.sarif', ['security', '--import', 'scan.sarif'], 2, /scan\.sarif: it is not a regular file/],
    ['lcov.info', ['coverage', '--report', 'lcov.info'], 2, /lcov\.info.*it is not a regular file/s],
  ])('a pipe in the place of %s is named', async (path, args, code, message) => {
    const root = await withPipes(await tempFolder({ 'db.js': DB_JS }), [path]);
    const { exitCode, stdout, stderr } = await polluxIn(root, await tempFolder()).run(...args);
    expect([exitCode, stdout + stderr]).toEqual([code, expect.stringMatching(message)]);
  });

  test.each([
    ['.pollux/config.json', ['overview'], `{"exclude": ${BRACKETS}}`],
    ['.pollux/dismissed.json', ['security'], `{"dismissed": ${BRACKETS}}`],
    ['.pollux/analyses/style.md', ['run', 'style'], `---\ntitle: ${'['.repeat(DEPTH)}\n---\nLook.`],
    ['scan.sarif', ['security', '--import', 'scan.sarif'], `{"version": "2.1.0", "runs": ${BRACKETS}}`],
  ])('nested brackets in %s are bad input', async (path, args, text) => {
    const { exitCode, stderr } = await polluxIn(await tempFolder({ [path]: text }), await tempFolder()).run(
      ...args,
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(path)]);
  });
});

test.each([
  ['alone', BRACKETS, 'invalid-answer'],
  ['in the findings', `{"summary": "Done.", "findings": ${BRACKETS}}`, undefined],
  ['in the details', `{"summary": "Done.", "findings": [], "details": {"a": ${BRACKETS}}}`, undefined],
  ['cut off', `{"summary": "Done.", "findings": [${'{"a":'.repeat(DEPTH)}`, 'truncated-answer'],
])('an answer with 100,000 nested brackets %s ends in a stored report', async (_, text, code) => {
  const project = await projectWith({ 'db.js': DB_JS }, [{ text }]);
  const report = await project.run();
  expect([report.outcome, report.errors[0]?.code]).toEqual([code ? 'failed' : 'complete', code]);
  expect((await project.executor().history.load(project.root, report.id))?.report).toEqual(report);
});

test('an empty folder gives every analysis a report that says so', async () => {
  const project = await projectWith({}, [{ text: answer() }]);
  for (const type of TYPES) {
    const { outcome, notices } = await project.run({
      type,
      question: type === 'search' ? 'find' : undefined,
    });
    expect([type, outcome, notices.map(({ code }) => code)]).toEqual([
      type,
      'complete',
      expect.arrayContaining(['no-files']),
    ]);
  }
  expect(project.runtime.calls).toEqual([]);
});

describe('files that change during a run', () => {
  const files = { 'app.js': APP, 'src/db.js': DB_JS, 'src/moved.js': DB_JS, 'src/gone.js': DB_JS };
  function disturb(root: string) {
    appendFileSync(join(root, 'app.js'), '// More.\n');
    writeFileSync(join(root, 'src/db.js'), '// Rewritten.\n');
    renameSync(join(root, 'src/moved.js'), join(root, 'src/new.js'));
    rmSync(join(root, 'src/gone.js'));
  }

  test.each(TYPES)('%s lists those that went before they were read', async (type) => {
    const project = await projectWith(files);
    let isDisturbed = false;
    const { report } = await project.start(
      { type, question: type === 'search' ? 'find' : undefined },
      (event) => {
        if (!isDisturbed && event.type === 'progress' && event.progress.phase === 'survey') {
          isDisturbed = true;
          disturb(project.root);
        }
      },
    ).result;
    expect([isDisturbed, report.outcome]).toEqual([true, 'partial']);
    expect(report.skippedFiles).toEqual(
      ['src/gone.js', 'src/moved.js'].map((file) => ({ file, reason: 'unreadable', detail: 'ENOENT' })),
    );
  });

  test('an answer is checked against the text that the model saw, and the next run sees the new text', async () => {
    const project = await projectWith(files, () => {
      if (project.runtime.calls.length === 0) {
        disturb(project.root);
      }
      return { text: answer([INJECTION]) };
    });
    const settings = { security: { judge: false } };
    const first = await project.run({ settings });
    const second = await project.run({ settings });
    const places = [first, second].map(({ findings }) =>
      findings.filter(({ file }) => file === 'src/db.js').map(({ line }) => line),
    );
    expect([first.outcome, places]).toEqual(['complete', [[4], []]]);
    expect(second.analyzedFiles).toEqual(['app.js', 'src/db.js', 'src/new.js']);
  });
});
