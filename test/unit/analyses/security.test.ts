import { expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { answer, GITHUB_TOKEN, INJECTION } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { projectWith } from '../../support/executor';

const FILES = {
  'src/db.js': DB_JS,
  'lib/keys.js': `const token = '${GITHUB_TOKEN}';\n`,
  'logo.png': '\0\0\0',
};
const WEAK = {
  ...INJECTION,
  severity: 'low',
  category: 'cryptography',
  cwe: 327,
  title: 'Weak',
  snippet: "require('pg')",
};
const SAME_SECRET = {
  ...INJECTION,
  category: 'secrets',
  cwe: 321,
  file: 'lib/keys.js',
  snippet: `token = '${GITHUB_TOKEN}'`,
};
const open = () => projectWith(FILES, [{ text: answer([INJECTION, WEAK, SAME_SECRET]) }]);

test('opens with counts, secrets and what to fix first; a secret that both found is one finding', async () => {
  const { details, findings, rejected } = await (await open()).run();
  expect(rejected).toMatchObject([{ file: 'lib/keys.js', reason: 'duplicate' }]);
  expect(findings.map(({ origin }) => origin)).toEqual(['rule', 'model', 'model']);
  expect(details.bySeverity.low).toBe(1);
  expect(details.byOwasp.map(({ id }) => id)).toEqual(['A04:2025', 'A05:2025', 'A07:2025']);
  expect(details.secrets).toEqual([
    { type: expect.stringContaining('GitHub'), file: 'lib/keys.js', line: 1, findingId: findings[0]!.id },
  ]);
  expect(details.fixFirst).toEqual([findings[0]!.id, findings[1]!.id]);
});

test('the threshold hides findings but counts them', async () => {
  const report = await (await open()).run({ settings: { security: { severityThreshold: 'medium' } } });
  expect(report.findings).toHaveLength(2);
  expect(report.summary).toContain('Not shown: 1 finding below medium');
});

test('a part that is off is neither asked for nor shown, and secrets stay masked', async () => {
  const project = await open();
  const report = await project.run({
    settings: { security: { parts: { cryptography: false, secrets: false } } },
  });
  expect(report.findings.map(({ title }) => title)).toEqual(['SQL injection']);
  expect(project.runtime.prompts[0]).not.toMatch(/weak hashes|ghp_Zk/);
});

test('without a model, the report says what was not checked', async () => {
  const report = await (await projectWith({ 'a.js': 'a();' })).run();
  expect(report.summary).toMatch(
    /Not checked in full, since no model reviewed the code: .*Authentication and authorization/,
  );
});

test('a scope limits findings, to a folder or to the selected lines', async () => {
  const project = await open();
  const folder = await project.run({ scope: { paths: ['src'] } });
  expect(folder).toMatchObject({ analyzedFiles: ['src/db.js'], rejected: [{ reason: 'out-of-scope' }] });

  const selection = { line: 3, column: 1, endLine: 5, endColumn: 1 };
  const selected = await project.run({ scope: { paths: ['src/db.js'], selection } });
  expect(selected.findings.map(({ title }) => title)).toEqual(['SQL injection']);
});

test('a scope with nothing to analyse is an error, not a clean report', async () => {
  const run = (await open()).run({ scope: { paths: ['logo.png'] } });
  await expect(run).rejects.toBeInstanceOf(InputError);
  await expect(run).rejects.toThrow('logo.png cannot be analysed. Not a text file.');
});

test('two equal secrets in one file are two findings', async () => {
  const { findings } = await (await projectWith({ 'a.js': `use('${GITHUB_TOKEN}');\n`.repeat(2) })).run();
  expect(new Set(findings.map(({ id }) => id)).size).toBe(2);
});

test('a file larger than a task is reviewed in parts that leave no line out', async () => {
  const project = await projectWith({ 'big.js': 'const value = compute(1, 2, 3);\n'.repeat(6000) }, [
    { text: answer() },
  ]);
  await project.run();
  expect(project.runtime.prompts.length).toBeGreaterThan(2);
  expect(new Set(project.runtime.prompts.join('\n').match(/^\d+\|/gm)).size).toBe(6000);
});
