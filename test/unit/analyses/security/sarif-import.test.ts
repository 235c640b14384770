import { readFile, truncate } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src/base/errors';
import { exitCodeFor } from '../../../../src/cli/exit-code';
import { toSarif } from '../../../../src/report/sarif';
import { answer, GITHUB_TOKEN, INJECTION } from '../../../support/answers';
import { branchOf } from '../../../support/branch';
import { projectWith } from '../../../support/executor';
import { tempFolder } from '../../../support/temp-folder';

const FIXTURES = join(import.meta.dirname, '../../../fixtures/sarif');
const FILES = { 'src/my app.js': 'one();\n"😀", two();\n', 'index.js': 'three();\n' };

const at = (uri: string, region: object = { startLine: 1 }, rest = {}) => ({
  physicalLocation: { artifactLocation: { uri, ...rest }, region },
});
const result = (location: object, rest = {}) => ({
  ruleId: 'R1',
  message: { text: 'Bad' },
  locations: [location],
  ...rest,
});
const run = (results: unknown[], rest = {}) => ({
  tool: { driver: { name: 'Other Tool' } },
  results,
  ...rest,
});
const saved = async (content: string) => ({
  sarifFiles: [join(await tempFolder({ 'x.sarif': content }), 'x.sarif')],
});
const logOf = (...runs: object[]) => saved(JSON.stringify({ version: '2.1.0', runs }));

test('reads what Bandit and Ruff write', async () => {
  const project = await projectWith({ 'app/tasks.py': await readFile(join(FIXTURES, 'tasks.py.txt')) });
  const report = await project.run({
    sarifFiles: ['bandit', 'ruff', 'ruff'].map((name) => join(FIXTURES, `${name}.sarif`)),
  });
  const imported = report.findings.filter(({ origin }) => origin === 'import');
  expect(report.notices).toEqual([]);
  expect(
    imported.map(({ ruleId, severity, cwe, line, column }) => [ruleId, severity, cwe, line, column]),
  ).toEqual([
    ['bandit/B602', 'high', 78, 6, 12],
    ['ruff/S602', 'high', undefined, 6, 12],
    ['bandit/B324', 'high', 327, 10, 12],
    ['ruff/S324', 'high', undefined, 10, 12],
    ['bandit/B404', 'low', 78, 2, 1],
  ]);
  expect(imported[3]).toMatchObject({
    title: expect.stringContaining('`md5`'),
    snippet: 'return hashlib.md5(data).hexdigest()',
  });
});

test('finds a file however its path is written', async () => {
  const project = await projectWith(FILES);
  const bases = { SRC: { uri: 'src/', uriBaseId: 'TOP' }, TOP: { uri: 'file:///build/x/' } };
  const runs = [
    ...[
      './src/my%20app.js',
      'src\\my app.js',
      join(project.root, 'src/my app.js'),
      pathToFileURL(join(project.root, 'src/my app.js')).href,
      `${basename(project.root)}/src/my app.js`,
      '/home/runner/work/shop/shop/src/my app.js',
      'D:\\a\\shop\\src\\my app.js',
      'file:///d%3A/a/shop/src/my%20app.js',
    ].map((uri) => run([result(at(uri))])),
    run([result(at('my%20app.js', undefined, { uriBaseId: 'SRC' }))], { originalUriBaseIds: bases }),
    run([result({ physicalLocation: { artifactLocation: { index: 0 } } })], {
      artifacts: [{ location: { uri: 'src/my%20app.js' } }],
    }),
  ];
  const report = await project.run(await logOf(...runs));
  expect(report.notices).toEqual([]);
  expect(report.findings).toMatchObject([
    { file: 'src/my app.js', ruleId: 'other-tool/R1', snippet: 'one();' },
  ]);
});

test('what cannot be placed is counted, and never put in a namesake', async () => {
  const results = [
    ...['/ci/src/my app.js', '/ci/gone/index.js', '/ci/node_modules/x/index.js', '../index.js'].map((uri) =>
      result(at(uri)),
    ),
    result(at('index.js', { startLine: 9 })),
    result({}),
    'nonsense',
    result(at('index.js'), { kind: 'pass' }),
  ];
  const report = await (await projectWith(FILES)).run(
    await logOf(run(results, { invocations: [{ executionSuccessful: false }] })),
  );
  expect(report.findings.map(({ file }) => file)).toEqual(['src/my app.js']);
  expect(report.notices).toMatchObject([
    { code: 'import-unplaced', message: expect.stringContaining('left out 6 of 7 results') },
  ]);
  expect(report).toMatchObject({ outcome: 'partial', errors: [{ code: 'import-incomplete' }] });
});

test('a result may lie in a file that is not read, and no model hears of it', async () => {
  const unread = ['package-lock.json', 'lib/tool.jar', 'private/keys.txt', 'node_modules/x/y.js'];
  const project = await projectWith(
    {
      ...FILES,
      '.gitignore': 'private/\n',
      ...Object.fromEntries(unread.map((file) => [file, 'unseen\n'])),
      'lib/tool.jar': '\0\0',
    },
    [{ text: answer() }],
  );
  const grave = { message: { text: 'Grave flaw' }, properties: { 'security-severity': '9.8' } };
  const report = await project.run(
    await logOf(
      run([
        result(at('package-lock.json', { startLine: 40 }), grave),
        result(at('lib/tool.jar', {}), grave),
        result(at(join(project.root, 'node_modules/x/y.js')), grave),
        result(at('private/keys.txt'), {
          ruleId: 'hardcoded-password',
          message: { text: "Grave: 'hunter two'" },
        }),
        result(at('private/../../outside.txt')),
      ]),
    ),
  );
  expect(report.findings.map(({ file, line, snippet }) => `${file}:${line}${snippet}`)).toEqual([
    'lib/tool.jar:1',
    'node_modules/x/y.js:1',
    'package-lock.json:40',
    'private/keys.txt:1',
  ]);
  expect(exitCodeFor(report, 'high')).toBe(1);
  expect(JSON.stringify(report)).not.toMatch(/hunter|unseen/);
  expect(project.runtime.prompts).toHaveLength(1);
  expect(project.runtime.prompts[0]).not.toMatch(/Grave|keys\.txt|unseen/);
});

test('in a review, a result in a lockfile or without a line is new if its file changed', async () => {
  const long = 'line\n'.repeat(9);
  const files = ['package-lock.json', 'old/yarn.lock', 'notes.txt', 'other.txt'];
  const branch = await branchOf(Object.fromEntries(files.map((file) => [file, long])));
  for (const file of ['package-lock.json', 'new/yarn.lock', 'notes.txt']) {
    await branch.write(file, `${long}more\n`);
  }
  const point = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 1 };
  const log = await logOf(
    run([
      ...[...files, 'new/yarn.lock'].map((file) => result(at(file, {}))),
      result(at('notes.txt', point), { ruleId: 'R2' }),
      result(at('notes.txt', { startLine: 3 }), { ruleId: 'R3' }),
    ]),
  );
  expect((await branch.review({ ...log, settings: { runtime: 'none' } })).places).toEqual([
    'new/yarn.lock:1 new',
    'notes.txt:1 new',
    'notes.txt:1 new',
    'notes.txt:3 unknown',
    'package-lock.json:1 new',
  ]);
});

test('takes severity, CWE, flows and suppressions, and masks the text', async () => {
  const rules = [
    {
      id: 'R1',
      messageStrings: { m: { text: 'Sends {0} to [a call](1)' } },
      properties: { tags: ['CWE-89: SQL'], 'security-severity': '9.8' },
    },
  ];
  const codeFlows = [
    { threadFlows: [{ locations: [{ location: { ...at('index.js'), message: { text: GITHUB_TOKEN } } }] }] },
  ];
  const results = [
    result(at('src/my app.js', { startLine: 2, startColumn: 6 }), {
      message: { id: 'm', arguments: [GITHUB_TOKEN] },
      codeFlows,
    }),
    result(at('index.js'), { suppressions: [{ kind: 'external', justification: 'Known' }] }),
    result(at('src/my app.js'), { suppressions: [{ kind: 'external', status: 'rejected' }] }),
  ];
  const log = await logOf(
    run(results, { tool: { driver: { name: 'T', rules } }, columnKind: 'unicodeCodePoints' }),
  );
  const project = await projectWith(FILES, [{ text: answer() }]);
  const report = await project.run(log);

  expect(report.findings.map(({ dismissal }) => dismissal?.reason)).toEqual(['Known', undefined, undefined]);
  expect(report.findings[2]).toMatchObject({
    severity: 'critical',
    category: 'injection',
    cwe: 89,
    column: 7,
    title: expect.stringMatching(/^Sends \S*\*+ to a call$/),
    trace: [{ file: 'index.js', snippet: 'three();' }],
  });
  expect(project.runtime.prompts[1]).toContain(report.findings[2]!.id);
  expect(project.runtime.prompts[1]).toContain('1|three();');
  expect(JSON.stringify([report, project.runtime.prompts])).not.toContain(GITHUB_TOKEN);
});

test('numbers as text and levels in capitals are understood', async () => {
  const log = await logOf(run([result(at('src/my app.js', { startLine: '2' }), { level: 'ERROR' })]));
  expect((await (await projectWith(FILES)).run(log)).findings).toMatchObject([{ line: 2, severity: 'high' }]);
});

test('equal lines are separate findings, however they are indented', async () => {
  const log = await logOf(run([1, 2].map((startLine) => result(at('a.js', { startLine })))));
  const { findings } = await (await projectWith({ 'a.js': ' go();\n    go();\n' })).run(log);
  expect(findings.map(({ line }) => line)).toEqual([1, 2]);
});

test('our own export comes back, without doubling what the rules find', async () => {
  const claim = {
    ...INJECTION,
    file: 'src/my app.js',
    snippet: 'two()',
    description: 'Takes {0} and a[1](2).',
  };
  const project = await projectWith({ ...FILES, 'k.js': `use('${GITHUB_TOKEN}');` }, [
    { text: answer([claim]) },
  ]);
  const first = await project.run();
  const second = await project.run({
    ...(await saved(toSarif(first, '1.0.0'))),
    settings: { runtime: 'none' },
  });
  const { file, line, column, endColumn, severity, cwe } = first.findings[1]!;
  expect(second.findings).toMatchObject([
    { origin: 'rule' },
    {
      origin: 'import',
      file,
      line,
      column,
      endColumn,
      severity,
      cwe,
      description: expect.stringContaining(claim.description),
    },
  ]);
});

test('a file that cannot be used is an error that names the cause', async () => {
  const project = await projectWith(FILES);
  const huge = await saved('');
  await truncate(huge.sarifFiles[0]!, 65 * 2 ** 20);
  for (const [request, cause] of [
    [await saved(''), /x\.sarif: it is empty/],
    [await saved('{ "runs": ['), /not valid JSON/],
    [await saved('{ "version": "1.0.0" }'), /not SARIF/],
    [await saved('{ "version": "1.0.0", "runs": [] }'), /it is SARIF 1\.0\.0/],
    [await logOf({}), /at runs\.0\.tool/],
    [huge, /limit of 64 MiB/],
    [{ sarifFiles: [project.root] }, /not a regular file/],
    [{ sarifFiles: [join(project.root, 'none.sarif')] }, /no such file/],
  ] as const) {
    const running = project.run({ sarifFiles: request.sarifFiles });
    await expect(running).rejects.toThrow(cause);
    await expect(running).rejects.toBeInstanceOf(InputError);
  }
});
