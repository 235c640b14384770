// @module-tag slow
import { execFileSync } from 'node:child_process';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_COMMITS } from '../../../src/analyses/security/changes/deleted-secrets';
import { dismiss } from '../../../src/analyses/security/triage/dismissals';
import { answer } from '../../support/answers';
import { branchOf } from '../../support/branch';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';
import { ENCODINGS, noise } from '../workspace/made-up';
import { git } from '../workspace/run-git';

const token = (seed: string) => `ghp_${noise(36, seed)}`;
const leak = (seed: string) => `const token = '${token(seed)}';\n`;
const CLEAN = 'const token = process.env.TOKEN;\n';

describe('what counts as changed', () => {
  test('committed, staged, unstaged, untracked and unsaved, but not what the other branch did', async () => {
    const branch = await branchOf({
      'a.js': CLEAN,
      'b.js': CLEAN,
      'c.js': CLEAN,
      'e.js': CLEAN,
      'old.js': leak('old'),
    });
    branch.git('checkout', 'trunk');
    await branch.write('old.js', CLEAN);
    branch.commit();
    branch.git('checkout', 'work');
    await branch.write('a.js', leak('a'));
    branch.commit();
    await branch.write('b.js', leak('b'));
    branch.git('add', 'b.js');
    await branch.write('c.js', leak('c'));
    await branch.write('dé ü/d.js', leak('d'));

    const { places, changes, report } = await branch.review({ buffers: new Map([['e.js', leak('e')]]) });
    expect(places).toEqual(['a.js:1 new', 'b.js:1 new', 'c.js:1 new', 'dé ü/d.js:1 new', 'e.js:1 new']);
    expect(changes).toMatchObject({ since: 'trunk', mergeBase: branch.mergeBase, resolved: [], unknown: [] });
    expect(report.summary).toContain('5 files changed since `trunk`: 5 new findings');
  });

  test('no changes is a complete report that asks no model', async () => {
    const branch = await branchOf({ 'a.js': leak('a') }, [{ text: answer() }]);
    await branch.write('a.js', leak('a'));
    const { report } = await branch.review();
    expect(report).toMatchObject({
      outcome: 'complete',
      findings: [],
      summary: 'No changes to review since `trunk`.',
    });
    expect(branch.runtime.calls).toEqual([]);
  });

  test('line endings and encodings are no change, and old texts are decoded', async () => {
    const text = `// café\n${leak('a')}`;
    const names = Object.keys(ENCODINGS);
    const branch = await branchOf(
      Object.fromEntries(names.map((name) => [`é ${name}.js`, ENCODINGS[name]!(text)])),
    );
    branch.git('config', 'core.autocrlf', 'true');
    for (const name of names) {
      await branch.write(`é ${name}.js`, text.replaceAll('\n', '\r\n'));
    }
    await writeFile(
      join(branch.root, 'é UTF-16 BE with BOM.js'),
      ENCODINGS['UTF-16 BE with BOM']!(`// new\r\n${text}`),
    );
    const { places, changes } = await branch.review();
    expect(places).toEqual(['é UTF-16 BE with BOM.js:3 persisting']);
    expect(changes.files).toEqual([{ file: 'é UTF-16 BE with BOM.js', status: 'modified' }]);
  });

  test('the root may be a subfolder, and paths narrow the review', async () => {
    const branch = await branchOf({ 'app/a.js': leak('a'), 'app/b.js': CLEAN, 'other.js': CLEAN });
    await branch.write('app/gone.js', leak('gone'));
    await branch.write('other.js', leak('other'));
    branch.commit();
    await rm(join(branch.root, 'app/gone.js'));
    await branch.write('app/a.js', CLEAN);
    await branch.write('app/b.js', leak('b'));
    const root = join(branch.root, 'app');
    const whole = await branch.review({ root });
    expect(whole.places).toEqual(['b.js:1 new', 'gone.js:1 new']);
    expect(whole.changes.resolved).toMatchObject([{ file: 'a.js' }]);
    const part = await branch.review({ root, scope: { paths: ['b.js'] } });
    expect([part.places, part.changes.resolved]).toEqual([['b.js:1 new'], []]);
  });
});

describe('labels', () => {
  test('renamed, reformatted and copied flaws persist; a replaced secret is new', async () => {
    const inFunction = (name: string) => `function ${name}() {\n  ${leak('copy')}}\n`;
    const branch = await branchOf({
      'staged.js': leak('staged'),
      'loose.js': `${leak('loose')}connect(token);\n`,
      'format.js': leak('format'),
      'copy.js': inFunction('old'),
      'rotate.js': leak('before'),
      'fixed.js': leak('fixed'),
    });
    branch.git('mv', 'staged.js', 'staged2.js');
    await rename(join(branch.root, 'loose.js'), join(branch.root, 'loose2.js'));
    await branch.write('loose2.js', `// Moved.\n${leak('loose')}connect(token);\n`);
    await branch.write('format.js', `const token =\n  "${token('format')}"\n`);
    await branch.write('copy.js', inFunction('fresh') + inFunction('old'));
    await branch.write('rotate.js', leak('after'));
    await rm(join(branch.root, 'fixed.js'));

    const { places, changes } = await branch.review();
    expect(places).toEqual([
      'copy.js:2 new',
      'copy.js:5 persisting',
      'format.js:2 persisting',
      'loose2.js:2 persisting',
      'rotate.js:1 new',
      'staged2.js:1 persisting',
    ]);
    expect(changes.resolved.map(({ file }) => file)).toEqual(['fixed.js', 'rotate.js']);
    expect(changes.files).toContainEqual({ file: 'loose2.js', status: 'renamed' });
  });

  test('a finding whose file was not read again is unknown, not resolved', async () => {
    const names = ['big.js', 'binary.js', 'excluded.js', 'ignored.js', 'always.js'];
    const branch = await branchOf({
      ...Object.fromEntries(names.map((name) => [name, leak(name)])),
      '.gitignore': 'always.js\n',
    });
    await branch.write('big.js', '// filler\n'.repeat(1000));
    await branch.write('binary.js', '\0\0\0\u0001\u0002');
    await branch.write('always.js', CLEAN);
    branch.git('rm', '--cached', 'ignored.js');
    await branch.write('.gitignore', 'always.js\nignored.js\n');
    await branch.write('.pollux/config.json', '{ "exclude": ["excluded.js"] }');
    const { changes, report } = await branch.review({
      settings: { maxFileBytes: 5000, exclude: ['excluded.js'] },
    });
    // What only the change excludes is read again.
    expect(changes.unknown.map(({ file }) => file)).toEqual(names.slice(0, 2));
    expect(report.notices).toMatchObject([
      { code: 'scanned-locally' },
      { code: 'base-now-ignored', message: expect.stringContaining('1 finding') },
      { code: 'not-covered', message: expect.stringContaining('big.js') },
    ]);
    // Git tracks it, so it was read again.
    expect(changes.resolved).toMatchObject([{ file: 'always.js' }]);
    expect(JSON.stringify(report)).not.toMatch(/ghp_\w{10}/);
  });
});

describe('flows', () => {
  const helper = (value: string) => `exports.clean = (id) => ${value};\n`;
  const route = (path: string, body: string) => `app.get('${path}', (req, res) => {\n  ${body}\n});\n`;
  const APP = "const app = require('express')();\nconst { exec } = require('child_process');\n";
  const RAW = "exec('ls ' + req.query.id);";

  test('one that a helper’s lost sanitizer opens is new, at its sink in an unchanged file', async () => {
    const app = `${APP}const { clean } = require('./clean');\n${route('/a', "exec('ls ' + clean(req.query.id));")}${route('/b', RAW)}`;
    const branch = await branchOf({ 'app.js': app, 'clean.js': helper('Number(id)') }, [{ text: answer() }]);
    await branch.write('clean.js', helper('id'));
    const { places, report } = await branch.review();
    expect(places).toEqual(['app.js:5 new']);
    expect(report.modelFiles).toEqual(['app.js', 'clean.js']);

    const since = branch.commit();
    await branch.write('clean.js', helper('Number(id)'));
    expect((await branch.review({ since })).changes.resolved).toMatchObject([{ file: 'app.js', line: 5 }]);
  });

  test('a copy above is the new one, a reformatted one persists, and a moved one is unknown', async () => {
    const app = APP + route('/a', RAW);
    const branch = await branchOf({
      'copy.js': app,
      'format.js': app,
      'hidden/app.js': app,
      'moved.js': `${app}// Own.\n`,
    });
    await branch.write('copy.js', APP + route('/new', RAW) + route('/a', RAW));
    await branch.write('format.js', APP + route('/a', 'exec(\n    "ls " + req.query.id,\n  )'));
    await branch.write('.geminiignore', 'hidden/\n');
    branch.git('mv', 'moved.js', 'moved.test.js');
    const { places, changes } = await branch.review();
    expect(places).toEqual(['copy.js:4 new', 'copy.js:7 persisting', 'format.js:4 persisting']);
    expect(changes.unknown.map(({ file }) => file)).toEqual(['moved.js']);
    expect(changes.resolved).toEqual([]);
  });
});

describe('the branch’s commits', () => {
  test('a secret that was added and deleted is new, masked, and not sent', async () => {
    const branch = await branchOf({ 'a.js': CLEAN, 'old.js': leak('old') }, [{ text: answer() }]);
    await branch.write('a.js', `\n${leak('a')}`);
    await branch.write('.env', `NOTE=PRIVATE_BODY\nGITHUB_TOKEN=${token('env')}\n`);
    await branch.write('old.js', `\n${leak('old')}`);
    const commit = branch.commit();
    await branch.write('a.js', CLEAN);
    await branch.write('old.js', CLEAN);
    await branch.write('.gitignore', '.env\n');
    branch.git('rm', '--cached', '.env');
    branch.commit();

    const { report, places, changes } = await branch.review();
    expect(places).toEqual(['.env:2 new', 'a.js:2 new']);
    expect(report.findings.map((finding) => finding.commit)).toEqual([commit, commit]);
    expect(changes.resolved).toMatchObject([{ file: 'old.js' }]);
    expect(JSON.stringify([report, branch.runtime.prompts])).not.toMatch(/ghp_\w{10}|PRIVATE_BODY/);
  });

  test('says when there are more commits than it searches', async () => {
    const branch = await branchOf({ 'a.js': CLEAN });
    const commits = Array.from({ length: MAX_COMMITS + 1 }, (_, index) =>
      [
        'commit refs/heads/work',
        'committer Test <test@example.com> 0 +0000',
        'data 0',
        ...(index === 0 ? [`from ${branch.mergeBase}`] : []),
        `M 100644 inline count.txt\ndata <<END\n${index}\nEND\n`,
      ].join('\n'),
    );
    execFileSync('git', ['fast-import', '--quiet'], { cwd: branch.root, input: commits.join('\n') });
    expect((await branch.review()).report.notices).toMatchObject([{ code: 'history-limit' }]);
  });
});

describe('the model', () => {
  const GUARD = '  if (!user.isAdmin) throw new Error();\n';
  const ADMIN = `function wipe(user) {\n${GUARD}  log(1);\n  log(2);\n  db.dropAll();\n}\n\nfunction list() {\n  return db.all();\n}\n`;
  const claim = (snippet: string) => ({
    severity: 'high',
    category: 'access-control',
    cwe: 862,
    title: 'No check',
    file: 'admin.js',
    snippet,
  });

  test('sees a removed guard; its finding there is new, and elsewhere unknown', async () => {
    const script = [{ text: answer([claim('db.dropAll();'), claim('return db.all();')]) }];
    const branch = await branchOf({ 'admin.js': ADMIN, 'other.js': 'untouched();\n' }, script);
    await branch.write('admin.js', ADMIN.replace(GUARD, ''));
    const { places, report } = await branch.review();
    expect(branch.runtime.prompts[0]).toContain(` 1|function wipe(user) {\n-|${GUARD} 2|  log(1);`);
    expect(report.modelFiles).toEqual(['admin.js']);
    expect(places).toEqual(['admin.js:4 new', 'admin.js:8 unknown']);

    await dismiss(branch.root, report.findings[0]!, 'Checked by the caller');
    expect((await branch.review()).report.findings[0]).toMatchObject({
      change: 'new',
      dismissal: { by: 'file' },
    });
  });

  test('gets deleted code with its importers, but no secret and no ignored file', async () => {
    const password = noise(20, 'password');
    const branch = await branchOf(
      {
        'app.js': "require('./guard');\n",
        'guard.js': `requireLogin();\n${leak('guard')}`,
        'db.js': `open('${password}');\n`,
        '.geminiignore': 'private.js\n',
        'private.js': 'PRIVATE_BODY();\n',
        'inner/.geminiignore': 'hidden.js\n',
        'inner/hidden.js': 'HIDDEN_BODY();\n',
      },
      [{ text: answer() }],
    );
    branch.git('rm', '-r', 'guard.js', 'private.js', 'inner');
    await branch.write('db.js', `const password = '${password}';\nopen(password);\n`);
    const { report } = await branch.review();
    const sent = branch.runtime.prompts.join();
    expect(sent).toContain('-|requireLogin();');
    expect(sent).toContain("-|open('****");
    expect(sent).not.toMatch(new RegExp(`PRIVATE_BODY|HIDDEN_BODY|ghp_\\w{10}|${password}`));
    expect(report.modelFiles).toEqual(expect.arrayContaining(['app.js', 'db.js', 'guard.js']));
  });
});

describe('errors', () => {
  test('outside a repository, in Restricted Mode and without git', async () => {
    const project = await projectWith({ 'a.js': CLEAN });
    await expect(project.run({ since: 'trunk' })).rejects.toThrow('is not in a git repository');
    await expect(project.run({ since: 'trunk', trusted: false })).rejects.toThrow('Restricted Mode');
    git(project.root, 'init');
    await expect(project.run({ since: 'trunk' })).rejects.toThrow('no commit yet');
    vi.stubEnv('PATH', '');
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(project.run({ since: 'trunk' })).rejects.toThrow('not found on the PATH');
  });

  test('a root that its repository ignores', async () => {
    const branch = await branchOf({ '.gitignore': 'scratch/\n' });
    await branch.write('scratch/a.js', leak('a'));
    await expect(branch.review({ root: join(branch.root, 'scratch') })).rejects.toThrow('ignores it');
  });

  test('an unknown ref, unrelated histories and a shallow clone', async () => {
    const branch = await branchOf({ 'a.js': CLEAN });
    for (const since of ['nowhere', '--all', '', 'trunk..work', '^trunk']) {
      await expect(branch.review({ since })).rejects.toMatchObject({
        name: 'InputError',
        message: `Git knows no branch, tag or commit "${since}". Check its spelling, or fetch it first.`,
      });
    }
    await branch.write('b.js', CLEAN);
    branch.commit();
    const root = await tempFolder();
    git(root, 'clone', '--depth=1', '--no-single-branch', pathToFileURL(branch.root).href, '.');
    await expect(branch.review({ root, since: 'origin/trunk' })).rejects.toThrow(
      /no merge base.*shallow clone/,
    );
    branch.git('checkout', '--orphan', 'apart');
    branch.commit();
    await expect(branch.review()).rejects.toThrow(/no merge base.*unrelated/);
  });
});
