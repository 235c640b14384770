// @module-tag slow
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeBaseline } from '../../../src/analyses/security/triage/baseline';
import { exitCodeFor } from '../../../src/cli/exit-code';
import { branchOf } from '../../support/branch';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';
import { ENCODINGS, noise } from '../workspace/made-up';
import { git } from '../workspace/run-git';

const APP = "const app = require('express')(), cp = require('child_process');\n";
const FLAW = `${APP}app.get('/a', (req, res) => { cp.exec(req.query.a); });\n`;
const leak = (seed: string) => `const token = 'ghp_${noise(36, seed)}';\n`;
const RULES = { type: 'security', settings: { runtime: 'none' } } as const;
const BASELINE = '.pollux/baseline.json';

describe('--staged', () => {
  const places = ({ findings }: { findings: { file: string; change?: string }[] }) =>
    findings.map(({ file, change }) => `${file} ${change}`).sort();

  test('reviews the index, and not what is only on the disk', async () => {
    const branch = await branchOf({ 'mended.js': APP, 'unstaged.js': APP, 'old.js': FLAW, 'gone.js': FLAW });
    expect((await branch.run({ ...RULES, staged: true })).summary).toBe('Nothing is staged.');
    await branch.write('mended.js', FLAW);
    branch.git('add', 'mended.js');
    branch.git('rm', '--cached', 'gone.js');
    await branch.write('mended.js', APP);
    await branch.write('unstaged.js', FLAW);
    await branch.write('untracked.js', leak('loose'));
    await branch.write('.pollux/config.json', '{ "exclude": ["mended.js"] }');
    const report = await branch.run({
      ...RULES,
      staged: true,
      settings: { runtime: 'none', exclude: ['mended.js'] },
    });
    expect([places(report), exitCodeFor(report, 'high')]).toEqual([['mended.js new'], 1]);
    expect(report.details.changes).toMatchObject({
      isStaged: true,
      files: [
        { file: 'gone.js', status: 'deleted' },
        { file: 'mended.js', status: 'modified' },
      ],
      resolved: [{ file: 'gone.js' }],
    });
  });

  test('before the first commit, and with the index that git gives a hook', async () => {
    const project = await projectWith({ 'a.js': leak('a'), 'b.js': leak('b') });
    const [index, hooks] = [join(project.root, '.git/index'), join(project.root, '.git/next-index.lock')];
    git(project.root, 'init');
    git(project.root, 'add', '--all');
    await copyFile(index, hooks);
    git(project.root, 'rm', '--cached', 'b.js');
    expect(places(await project.run({ ...RULES, staged: true }))).toEqual(['a.js new']);
    vi.stubEnv('GIT_INDEX_FILE', hooks);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(places(await project.run({ ...RULES, staged: true }))).toEqual(['a.js new', 'b.js new']);
    await expect(project.run({ ...RULES, staged: true, since: 'HEAD' })).rejects.toThrow('only one of');
  });
});

describe('--history', () => {
  test('gives each secret once, with the commit that added it, on any branch and in any encoding', async () => {
    const branch = await branchOf({
      'kept.js': leak('kept'),
      'flaw.js': FLAW,
      'long.js': 'step();\n'.repeat(30),
    });
    await branch.write('long.js', `${'step();\r\n'.repeat(20)}${leak('gone')}${'step();\n'.repeat(10)}`);
    await branch.write('copy.js', leak('kept'));
    await writeFile(join(branch.root, 'wide.js'), ENCODINGS['UTF-16 BE with BOM']!(leak('wide')));
    const second = branch.commit();
    branch.git('checkout', 'trunk');
    const report = await branch.run({ type: 'security', history: true });
    expect(
      report.findings.map(({ file, line, commit, description }) => [
        file,
        line,
        commit,
        description.includes('still in'),
      ]),
    ).toEqual([
      ['kept.js', 1, branch.mergeBase, true],
      ['long.js', 21, second, false],
      ['wide.js', 1, second, false],
    ]);
    expect([report.summary, exitCodeFor(report, 'high')]).toEqual([expect.stringMatching(/^2 commits/), 1]);
    expect(JSON.stringify(report)).not.toMatch(/ghp_\w{10}/);
    expect(branch.runtime.calls).toEqual([]);

    const root = await tempFolder();
    git(root, 'clone', '--depth=1', pathToFileURL(branch.root).href, '.');
    expect(await branch.run({ ...RULES, history: true, root })).toMatchObject({
      outcome: 'partial',
      errors: [{ code: 'shallow-clone' }],
    });
  });

  test('a secret that a merge itself added is found', async () => {
    const branch = await branchOf({ 'a.js': 'a();\n' });
    await branch.write('a.js', 'b();\n');
    branch.commit();
    branch.git('checkout', 'trunk');
    await branch.write('c.js', 'c();\n');
    branch.commit();
    branch.git('merge', '--no-commit', 'work');
    await branch.write('a.js', leak('merged'));
    const commit = branch.commit();
    await branch.write('a.js', 'b();\n');
    branch.commit();
    const found = [{ file: 'a.js', commit }];
    expect((await branch.run({ ...RULES, history: true })).findings).toMatchObject(found);
    expect((await branch.run({ ...RULES, since: 'work' })).findings).toMatchObject(found);
  });
});

describe('the baseline', () => {
  test('its findings are known, also when moved; a new flaw and a new way in are not', async () => {
    const shared = `${APP}function run(line) { cp.exec(line); }\napp.get('/b', (req, res) => { run(req.query.b); });\n`;
    const branch = await branchOf({ 'a.js': FLAW, 'b.js': shared, 'key.js': leak('old') });
    const state = async () => {
      const report = await branch.run(RULES);
      return [
        exitCodeFor(report, 'high'),
        report.findings
          .filter(({ known }) => !known)
          .map(({ file }) => file)
          .sort(),
      ];
    };
    expect(await writeBaseline(branch.root, await branch.run(RULES), false)).toBe(3);
    branch.commit();
    branch.git('mv', 'a.js', 'moved.js');
    await branch.write('moved.js', `// Moved.\n${FLAW}`);
    expect(await state()).toEqual([0, []]);

    await branch.write('new.js', FLAW.replace('query.a', 'query.c'));
    await branch.write('b.js', `${shared}app.get('/c', (req, res) => { run(req.query.c); });\n`);
    await branch.write('key.js', leak('new'));
    expect(await state()).toEqual([1, ['b.js', 'key.js', 'new.js']]);

    // A change cannot enter its own flaws.
    await writeBaseline(branch.root, await branch.run(RULES), false);
    expect(exitCodeFor((await branch.review(RULES)).report, 'high')).toBe(1);
  });

  test('a file of version 1 opens, and keeps what a scan did not look for', async () => {
    const project = await projectWith({ 'a.js': FLAW });
    await mkdir(join(project.root, '.pollux'));
    await copyFile(
      join(import.meta.dirname, '../../fixtures/formats/v1/baseline.json'),
      join(project.root, BASELINE),
    );
    const report = await project.run(RULES);
    expect(report.findings).toMatchObject([{ known: true }]);
    await writeBaseline(project.root, report, false);
    expect(await readFile(join(project.root, BASELINE), 'utf8')).toContain('advisory/');

    await project.write(BASELINE, '{ "known": [');
    await expect(project.run(RULES)).rejects.toThrow(
      'Cannot use .pollux/baseline.json: it is not valid JSON',
    );
  });
});
