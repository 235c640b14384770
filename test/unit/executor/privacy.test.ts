// @module-tag slow
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { branchOf } from '../../support/branch';
import { conversationIn, FILES, says } from '../../support/conversation';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';
import { commitAll, git } from '../workspace/run-git';

const SCRIPT = [{ text: answer() }];
const APP = { 'app/a.js': 'let PUBLIC_MARK;\n', 'app/conf/private.yaml': 'customer: PRIVATE_MARK\n' };
const FLAW =
  "require('express')().get('/', (req, res) => require('child_process').exec(req.query.PRIVATE_MARK));\n";
const PASSWORD = ['Tulafi', '8841Qz'].join('');
const sentBy = ({ runtime }: Awaited<ReturnType<typeof projectWith>>) =>
  JSON.stringify(runtime.calls.map(({ messages }) => messages));

describe('what the user has ignored stays home', () => {
  test.each([
    ['a parent’s .geminiignore', { '.geminiignore': 'private.yaml' }],
    ['a parent’s .gitignore', { '.gitignore': '/app/conf/' }],
    ['.aiexclude', { 'app/.aiexclude': 'conf/*.yaml' }],
    ['an empty .aiexclude', { 'app/conf/.aiexclude': '' }],
    ['./x', { 'app/.geminiignore': './conf/private.yaml' }],
    ['a\\x', { 'app/.geminiignore': '.\\conf\\private.yaml\r\n' }],
    ['quotes and a remark', { 'app/.gitignore': '  "conf/private.yaml" # customers\n' }],
    ['a parent’s rules, though they ignore the root', { '.gitignore': 'app/\nprivate.yaml', '.git/x': '' }],
    ['a .geminiignore above the repository', { '.geminiignore': '*.yaml', 'app/.git/x': '' }],
  ])('%s', async (_name, rules) => {
    const project = await projectWith({ ...APP, ...rules }, SCRIPT);
    await project.run({ root: join(project.root, 'app') });
    expect(sentBy(project)).toContain('PUBLIC_MARK');
    expect(sentBy(project)).not.toContain('PRIVATE_MARK');
  });

  test('a folder that a parent keeps from models, whole', async () => {
    const project = await projectWith({ ...APP, '.geminiignore': 'app' }, SCRIPT);
    const report = await project.run({ root: join(project.root, 'app') });
    expect(project.runtime.calls).toEqual([]);
    expect(report.notices[0]?.message).toContain('What it holds is ignored');
  });

  test.each([
    ['in its usual place', { '.config/git/ignore': 'private.yaml' }],
    ['where git’s settings say', { '.gitconfig': '[core]\nexcludesFile = ~/mine', mine: '/app/conf' }],
  ])('the global ignore file %s', async (_name, files) => {
    const home = await tempFolder(files);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('HOME', home);
    vi.stubEnv('XDG_CONFIG_HOME', join(home, '.config'));
    const project = await projectWith(APP, SCRIPT);
    git(project.root, 'init');
    await project.run({ root: join(project.root, 'app') });
    expect(sentBy(project)).toContain('PUBLIC_MARK');
    expect(sentBy(project)).not.toContain('PRIVATE_MARK');
  });

  test('in a piped diff or search, also when renamed or deleted', async () => {
    const project = await projectWith(
      { ...APP, '.geminiignore': '*.yaml', 'app/é b.yaml': 'a: OLD_MARK\n' },
      SCRIPT,
    );
    commitAll(project.root);
    await project.write('app/a.js', 'let CHANGED_MARK;\n');
    await project.write('app/conf/private.yaml', '-- a/x\n++ b/x\ncustomer: NEW_MARK\n');
    git(project.root, 'rm', 'app/é b.yaml');
    const diffs = [[], ['--no-prefix']].map((flags) => git(project.root, 'diff', ...flags, 'HEAD'));
    const piped = `conf/private.yaml:1:GREP_MARK\n${diffs.join('')}`;
    const report = await project.run({
      type: 'ask',
      question: 'Safe?',
      piped,
      root: join(project.root, 'app'),
    });
    expect(sentBy(project)).toContain('+let CHANGED_MARK');
    expect(sentBy(project)).not.toMatch(/(PRIVATE|OLD|NEW|GREP)_MARK/);
    expect(report.notices.map(({ code }) => code)).toEqual(['not-attached']);
  });

  test('an earlier answer about it, and what was built on that answer', async () => {
    const talk = await conversationIn(FILES, [
      says('It mails the FIRST plan.'),
      says('So SECOND.'),
      says('THIRD.'),
    ]);
    await talk.say('What does @src/mail.js do?');
    await talk.say('And then?');
    await talk.write('.geminiignore', 'mail.js');
    await talk.say('And now?');
    await talk.say('Go on.');
    expect(talk.sent()).not.toMatch(/FIRST|SECOND|MAIL_BODY/);
    expect(talk.sent()).toContain('THIRD');
  });
});

describe('an ignored file that git tracks', () => {
  const files = { 'a.js': 'let a;\n', 'hidden/tracked.js': FLAW };

  test('is scanned, and no part of it reaches a model or an agent', async () => {
    const project = await projectWith(files, SCRIPT);
    commitAll(project.root);
    await project.write('.gitignore', 'hidden/');
    await project.write('hidden/untracked.js', FLAW);
    const report = await project.run();
    expect(report.findings).toMatchObject([{ file: 'hidden/tracked.js', cwe: 78 }]);
    expect(report.notices.map(({ code }) => code)).toEqual(['scanned-locally']);
    expect(sentBy(project)).not.toMatch(/PRIVATE_MARK|tracked\.js/);
    expect((await project.run({ forAgent: true })).findings).toEqual([]);
  });

  test('is part of a review of changes, but not of its prompt', async () => {
    const branch = await branchOf({ ...files, 'hidden/tracked.js': '', '.geminiignore': 'hidden' }, SCRIPT);
    await branch.write('hidden/tracked.js', FLAW);
    await branch.write('a.js', 'let b;\n');
    expect((await branch.review()).places).toEqual(['hidden/tracked.js:1 new']);
    expect(sentBy(branch)).toContain('let b');
    expect(sentBy(branch)).not.toMatch(/PRIVATE_MARK|tracked\.js/);
  });
});

describe('a secret is masked', () => {
  test.each([
    ['.env', `DB_PASSWORD=${PASSWORD}`],
    ['.env', `ANYTHING="${PASSWORD}"\r\n`],
    ['.env', Buffer.concat([Buffer.from(`DB=${PASSWORD}\r\n`), Buffer.from('PORT=80\r\n', 'utf16le')])],
    ['local/db.yml', `password: ${PASSWORD}`],
  ])('wherever it occurs, if an ignored %s holds it', async (path, content) => {
    const files = { '.gitignore': '.env\nlocal/', [path]: content, 'a.js': `connect(["${PASSWORD}"]);\n` };
    const project = await projectWith(files, SCRIPT);
    await project.run({ type: 'ask', question: 'Why does @a.js fail?', piped: `failed for app/${PASSWORD}` });
    expect(sentBy(project)).toContain('failed for app/***');
    expect(sentBy(project)).not.toContain(PASSWORD);
  });

  test('but an ordinary setting is not', async () => {
    const env = 'REGION=eu-central-1\nHOST=db1.internal\nMODE=production\n';
    const project = await projectWith({ '.gitignore': '.env', '.env': env, 'a.js': '' }, SCRIPT);
    await project.run({ type: 'ask', question: 'Is eu-central-1 or db1.internal in production?' });
    expect(sentBy(project)).toContain('Is eu-central-1 or db1.internal in production?');
  });

  test('in the name of a file or a folder', async () => {
    const other = GITHUB_TOKEN.replace('Zk3', 'Yj4');
    const names = [`dump-${GITHUB_TOKEN}.js`, `dump-${other}.js`, `${GITHUB_TOKEN}/a.js`];
    const project = await branchOf({ 'a.js': '' }, SCRIPT);
    await Promise.all(names.map((name) => project.write(name, FLAW)));
    const reports = [
      await project.run(),
      await project.run({ scope: { paths: [names[2]!] } }),
      (await project.review()).report,
    ];
    await project.restart();
    const stored = readdirSync(project.home, { recursive: true, encoding: 'utf8' })
      .map((path) => join(project.home, path))
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, 'utf8'));
    expect(reports.slice(0, 2).map(({ findings }) => findings.length)).toEqual([3, 1]);
    expect(JSON.stringify([reports, stored]) + sentBy(project)).not.toContain(GITHUB_TOKEN.slice(10));
  });

  test('when only another scanner knows it', async () => {
    const region = { startLine: 1 };
    const locations = [{ physicalLocation: { artifactLocation: { uri: 'a.py' }, region } }];
    const result = {
      ruleId: 'B105',
      message: { text: "Possible: 'open sesame now'" },
      locations,
      properties: { tags: ['cwe-259'] },
    };
    const suppressed = { ...result, ruleId: 'B106', suppressions: [{ kind: 'external' }] };
    const log = {
      version: '2.1.0',
      runs: [{ tool: { driver: { name: 'Bandit' } }, results: [result, suppressed] }],
    };
    const project = await projectWith(
      { 'a.py': "door('open sesame now')\n", 'out.json': JSON.stringify(log) },
      SCRIPT,
    );
    const report = await project.run({ sarifFiles: [join(project.root, 'out.json')] });
    expect(report.findings.map(({ dismissal }) => dismissal?.by)).toEqual([undefined, 'scanner']);
    expect(report.skippedFiles).toEqual([{ file: 'out.json', reason: 'generated' }]);
    expect(JSON.stringify(report) + sentBy(project)).not.toContain('sesame');
  });
});
