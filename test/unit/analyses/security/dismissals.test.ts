import { mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dismiss, loadDismissals, restore } from '../../../../src/analyses/security/triage/dismissals';
import { InputError } from '../../../../src/base/errors';
import type { Finding } from '../../../../src/report/finding';
import { answer, GITHUB_TOKEN, INJECTION } from '../../../support/answers';
import { projectWith } from '../../../support/executor';
import { tempFolder } from '../../../support/temp-folder';

const PATH = '.pollux/dismissed.json';
const KEYS = `const token = '${GITHUB_TOKEN}';\n`;
const SAMPLE = await readFile(
  join(import.meta.dirname, '../../../fixtures/formats/v1/dismissed.json'),
  'utf8',
);
const FINDING: Finding = {
  id: 'a1',
  origin: 'rule',
  ruleId: 'sql-injection',
  cwe: 89,
  severity: 'high',
  category: 'injection',
  title: 'SQL injection',
  description: '',
  remediation: '',
  snippet: 'run(q)',
  file: 'a.js',
  line: 2,
  column: 1,
  endLine: 2,
  endColumn: 7,
};
const textIn = (root: string) => readFile(join(root, PATH), 'utf8');

test('a dismissed finding leaves the counts, survives moved lines, and can be restored', async () => {
  const project = await projectWith({ 'keys.js': KEYS });
  const [finding] = (await project.run()).findings;
  await dismiss(project.root, finding!, `${GITHUB_TOKEN} is revoked`);
  await project.write('keys.js', `\n\n${KEYS}`);

  const report = await project.run();
  const reason = expect.stringMatching(/\*{8} is revoked$/);
  expect(report.findings).toMatchObject([{ id: finding!.id, line: 3, dismissal: { by: 'file', reason } }]);
  expect(report.details).toMatchObject({ fixFirst: [], secrets: [], byOwasp: [], belowThreshold: 0 });
  expect(Object.values(report.details.bySeverity)).toEqual([0, 0, 0, 0, 0]);
  expect(report.summary).toMatch(/^Not counted: 1 dismissed finding\./);
  expect(await textIn(project.root)).not.toContain(GITHUB_TOKEN);

  await restore(project.root, finding!.id);
  expect((await project.run()).details.fixFirst).toEqual([finding!.id]);
});

test('a reason that repeats a password is masked', async () => {
  const password = ['Vq7', 'tLm2', 'Zx9w'].join('-');
  const project = await projectWith({ 'db.js': `const password = '${password}';\n` });
  await dismiss(project.root, (await project.run()).findings[0]!, `Nobody uses ${password} now`);
  expect(await textIn(project.root)).toContain(`Nobody uses ${'*'.repeat(password.length)} now`);
});

test('the file gives no findings and is not reviewed', async () => {
  const dismissed = JSON.stringify({ dismissed: [{ id: 'x', reason: GITHUB_TOKEN }] });
  const project = await projectWith({ 'a.js': 'a();', [PATH]: dismissed }, [{ text: answer() }]);
  expect(await project.run()).toMatchObject({ findings: [], modelFiles: ['a.js'] });
});

test('a model’s finding stays dismissed when it is quoted differently, and its twin does not', async () => {
  const code =
    'function a(id) {\n  return store.find(id);\n}\nfunction b(key) {\n  return store.find(key);\n}\n';
  const claim = { ...INJECTION, file: 'a.js', cwe: 639, snippet: 'store.find(id)' };
  const project = await projectWith({ 'a.js': code }, [{ text: answer([claim]) }]);
  const [first] = (await project.run()).findings;
  await dismiss(project.root, first!, 'Public data');

  const again = [
    { ...claim, cwe: 862, snippet: 'return store.find(id);' },
    { ...claim, snippet: 'store.find(key)' },
  ];
  project.runtime.script = [{ text: answer(again) }];
  const { findings } = await project.run({ settings: { cache: { enabled: false } } });
  expect(findings.map(({ dismissal }) => dismissal?.reason)).toEqual(['Public data', undefined]);
  expect(findings[0]!.id).toBe(first!.id);
});

test('the sample of version 1 opens, and is written back as it was', async () => {
  const root = await tempFolder({ [PATH]: SAMPLE });
  const [found] = (await loadDismissals(root)).apply([{ ...FINDING, id: '5d1c0b7e9a3f2468' }], () => '');
  expect(found!.dismissal).toEqual({ by: 'file', reason: 'It only makes a cache key.' });
  await dismiss(root, FINDING, 'For a moment');
  await restore(root, FINDING.id);
  expect(await textIn(root)).toBe(SAMPLE);
});

test('writers at once lose nothing; entries are sorted, and unknown fields are kept', async () => {
  const earlier = { team: 'core', dismissed: [{ id: 'a1', ticket: 7 }] };
  const root = await tempFolder({ [PATH]: Buffer.from(`\uFEFF${JSON.stringify(earlier)}`, 'utf16le') });
  const files = ['d.js', 'b.js', 'e.js', 'c.js'];
  const findings = [...files.map((file) => ({ ...FINDING, id: file, file })), FINDING];
  await Promise.all(findings.map((finding) => dismiss(root, finding, 'Safe')));

  const written = JSON.parse(await textIn(root));
  expect(written).toMatchObject({ formatVersion: 1, team: 'core' });
  expect(written.dismissed).toMatchObject([
    { ticket: 7, reason: 'Safe' },
    ...files.sort().map((id) => ({ id })),
  ]);
  expect(await readdir(join(root, '.pollux'))).toEqual(['dismissed.json']);
});

test.each([
  ['{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}', /merge conflict on line 2/],
  ['{ "dismissed": [', /not valid JSON \(.* on line 1\)/],
  ['{ "dismissed": [] } // why', /a comment/],
  ['{ "dismissed": [{ "id": 3 }] }', /at dismissed\.0\.id/],
  ['{ "formatVersion": 2 }', /newer Pollux/],
  ['\0\0\0', /not a text file/],
])('%j is refused and left alone', async (content, cause) => {
  const root = await tempFolder({ [PATH]: content });
  await expect(loadDismissals(root)).rejects.toBeInstanceOf(InputError);
  await expect(dismiss(root, FINDING, 'Safe')).rejects.toThrow(cause);
  expect(await textIn(root)).toBe(content);
});

test.each(['.pollux', PATH])('nothing is written through a link at %s that leaves the root', async (link) => {
  const [root, outside] = [await tempFolder(), await tempFolder()];
  if (link === PATH) {
    await mkdir(join(root, '.pollux'));
  }
  await symlink(link === PATH ? join(outside, 'new.json') : outside, join(root, link));
  await expect(dismiss(root, FINDING, 'Safe')).rejects.toThrow(/is a link/);
  expect(await readdir(outside)).toEqual([]);
});

test.each([
  ['a.js', '\nrun(q); // pollux-ignore', ''],
  ['a.js', '  // pollux-ignore: it is: constant\r\nrun(q);', 'it is: constant'],
  ['a.js', '/* pollux-ignore xss, sql-injection: checked */\nrun(q);', 'checked'],
  ['a.tsx', '{/* pollux-ignore CWE-089 */}\n<a />', ''],
  ['a.js', "const quote = /['`]/; // isn't `\nrun(`${a({ b: `c` })}`); // pollux-ignore", ''],
  ['a.py', "# it's fine\nrun(q)  # noqa  # pollux-ignore 89: it's ours", "it's ours"],
  ['a.sql', '-- pollux-ignore\nrun', ''],
  ['a.html', '<!-- pollux-ignore: static -->\n<p>', 'static'],
  ['a.ini', '; pollux-ignore\na=b', ''],
  ['a.js', '// pollux-ignore xss\nrun(q);', undefined],
  ['a.js', 'other(); // pollux-ignore\nrun(q);', undefined],
  ['a.js', '/* pollux-ignore */ other();\nrun(q);', undefined],
  ['a.js', '// Never write pollux-ignore here\nrun(q); // pollux-ignored', undefined],
  ['a.js', '\nrun(q + " // pollux-ignore: no");', undefined],
  ['a.js', 'const t = `${`a`}\n // pollux-ignore: ${run(q)}`;', undefined],
  ['a.py', 'run("""\n# pollux-ignore: x """ + q)', undefined],
  ['A.java', 'run("""\n// pollux-ignore: x """ + q)', undefined],
  ['a.go', 'run(`\n-- pollux-ignore: x ` + q)', undefined],
  ['a.yml', '\nurl: http://example.com/#pollux-ignore', undefined],
])('in %s, %j dismisses line 2 with the reason %j', async (file, text, reason) => {
  const dismissals = await loadDismissals(await tempFolder());
  const stale = { ...FINDING, file, dismissal: { by: 'comment', reason: 'earlier' } } as const;
  expect(dismissals.apply([stale], () => text)[0]!.dismissal?.reason).toBe(reason);
});

test('a comment does not switch masking off', async () => {
  const code = `// pollux-ignore secret: revoked last week\n${KEYS}`;
  const project = await projectWith({ 'keys.js': code }, [{ text: answer() }]);
  const report = await project.run();
  expect(report.findings).toMatchObject([{ dismissal: { by: 'comment', reason: 'revoked last week' } }]);
  expect(project.runtime.prompts).toHaveLength(1);
  expect(JSON.stringify([report, project.runtime.prompts])).not.toContain(GITHUB_TOKEN);
});
