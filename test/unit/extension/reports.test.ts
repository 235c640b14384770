import { expect, test, vi } from 'vitest';
import { dismiss, loadDismissals } from '../../../src/analyses/security/triage/dismissals';
import { hasSameSubject } from '../../../src/extension/reports/same-subject';
import { OpenCounts } from '../../../src/extension/sidebar/open-counts';
import { recount } from '../../../src/extension/triage/recount';
import { toMarkdown } from '../../../src/report/markdown';
import { STEPS, stepsFor } from '../../../src/report/next-steps';
import { branchOf } from '../../support/branch';
import { projectWith } from '../../support/executor';
import { noise } from '../workspace/made-up';

const leak = (name: string) => `const ${name} = 'ghp_${noise(36, name)}';\n`;
const LOCAL = { settings: { runtime: 'none' } } as const;

test('a review that is counted again reads as a new review would', async () => {
  const branch = await branchOf({ 'a.js': leak('old') });
  await branch.write('a.js', leak('old') + leak('added'));
  const { report: open } = await branch.review(LOCAL);
  await dismiss(branch.root, open.findings.find(({ change }) => change === 'new')!, 'Revoked');
  const { report: dismissed } = await branch.review(LOCAL);

  expect(recount(open, dismissed.findings).summary).toContain('0 new findings, 1 persisting');
  const restored = recount(dismissed, open.findings);
  expect(toMarkdown(restored)).toContain('1 new finding, 1 persisting');
  expect(restored.details).toMatchObject({ fixFirst: open.details.fixFirst });
});

test('a review says to fix first what is new, though the file has an older flaw of its kind', async () => {
  const branch = await branchOf({ 'a.js': leak('old') });
  await branch.write('a.js', leak('old') + leak('added'));
  const { report, places } = await branch.review(LOCAL);
  expect(places).toEqual(['a.js:1 persisting', 'a.js:2 new']);
  expect(report.details.fixFirst).toEqual([report.findings.find(({ line }) => line === 2)?.id]);
});

test('a past report is counted with today’s dismissals, and read once for each state of them', async () => {
  const text = leak('one') + leak('two');
  const project = await projectWith({ 'a.js': text });
  const report = await project.run(LOCAL);
  const load = vi.fn(() => project.executor().history.load(project.root, report.id));
  const source = { load, read: async () => text };
  const counts = new OpenCounts();
  await counts.recount('key', await loadDismissals(project.root), source);
  expect(counts.of('key')?.open).toBe(2);

  await dismiss(project.root, report.findings[0]!, 'Revoked');
  const dismissals = await loadDismissals(project.root);
  await counts.recount('key', dismissals, source);
  await counts.recount('key', dismissals, source);
  expect([counts.of('key')?.open, load.mock.calls.length]).toEqual([1, 2]);
});

const JOB = { type: 'security', folder: { uri: { fsPath: '/a' } }, scope: { paths: [] } };

test.each([
  [{}, { focus: 'uploads', continues: true }, true],
  [{}, { sarifFiles: [] }, true],
  [{}, { sarifFiles: ['/a/other.sarif'] }, false],
  [{}, { scope: { paths: ['src'] } }, false],
  [{ since: 'main' }, { since: 'mian' }, false],
  [{ type: 'custom', name: 'logging' }, { type: 'custom', name: 'ownership' }, false],
])('a report of %j gives its tab to %j: %s', (earlier, later, expected) => {
  expect(hasSameSubject({ ...JOB, ...earlier } as never, { ...JOB, ...later } as never)).toBe(expected);
});

test('a question in Restricted Mode leads to the workspace’s trust, and not to another model', async () => {
  const project = await projectWith({ 'a.js': 'run();\n' }, []);
  const { errors } = await project.run({ type: 'ask', question: 'Why?', trusted: false });
  expect(stepsFor(errors)).toEqual([STEPS.manageTrust]);
});
