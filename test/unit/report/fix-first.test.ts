import fc from 'fast-check';
import { expect, test } from 'vitest';
import { possibleLeads } from '../../../src/analyses/security/security-details';
import type { Access } from '../../../src/report/details/endpoints';
import type { Finding } from '../../../src/report/finding';
import { fixFirst } from '../../../src/report/fix-first';
import { toMarkdown } from '../../../src/report/markdown';
import { finding, securityReport } from '../../views/samples';

const via = (access: Access) => ({
  endpoints: [{ method: 'POST', path: '/login', access, file: 'a.js', line: 1 }],
});
const flaw = (id: string, cwe: number, more: Partial<Finding> = {}) =>
  finding({ id, title: id, cwe, severity: 'high', category: 'injection', trace: undefined, ...more });
const secret = (id: string, cwe: number, more: Partial<Finding> = {}) =>
  flaw(id, cwe, { category: 'secrets', file: 'a.env', ...more });
const order = (...findings: Finding[]) =>
  fixFirst(findings).map(({ finding, others }) => `${finding.id}+${others}`);

test('secrets of all types take one place, below an injection that anyone can reach', () => {
  const secrets = [
    secret('a', 798),
    secret('b', 321),
    secret('c', 798),
    secret('key', 321, { severity: 'critical' }),
  ];
  expect(order(...secrets, flaw('inner', 89), flaw('sql', 89, via('public')))).toEqual(['sql+1', 'key+3']);
});

test('a long list that is ranked in parts has the leads of the whole', async () => {
  const kind = fc.record({
    cwe: fc.nat(40),
    severity: fc.constantFrom('critical', 'high', 'medium', 'low'),
    confidence: fc.constantFrom('high', 'medium', 'low'),
    access: fc.constantFrom('public', 'role'),
  });
  const findings = fc
    .sample(kind, { seed: 3, numRuns: 1800 })
    .map(({ cwe, access, ...more }, at) => flaw(`f${at}`, cwe, { ...more, ...via(access), line: 1800 - at }));
  const idsOf = (some: Finding[]) => fixFirst(some).map((lead) => lead.finding.id);
  const leads = await possibleLeads(findings);
  expect(leads).toHaveLength(20);
  expect(idsOf(leads)).toEqual(idsOf(findings));
});

test('reach counts first, then confidence and severity, but lifts no slight flaw over a grave one', () => {
  expect(
    order(
      flaw('redirect', 601, { severity: 'medium', ...via('public') }),
      flaw('unsure', 22, { confidence: 'medium', ...via('public') }),
      flaw('signed-in', 79, via('authenticated')),
      flaw('critical', 94, { severity: 'critical', ...via('role') }),
      flaw('open', 89, via('public')),
      flaw('sixth', 918, { severity: 'medium' }),
    ),
  ).toEqual(['open+0', 'critical+0', 'unsure+0', 'signed-in+0', 'redirect+0']);
  const hash = flaw('hash', 916, { category: 'cryptography', ...via('public') });
  expect(order(hash, flaw('signed-in', 79, via('authenticated')))).toEqual(['signed-in+0', 'hash+0']);
});

test('what the baseline knows comes last, and what is set aside or slight does not come', () => {
  expect(
    order(
      flaw('known', 89, { known: true, ...via('public') }),
      flaw('fresh', 79, { severity: 'medium' }),
      flaw('doubtful', 79, { confidence: 'low' }),
      flaw('disputed', 79, { verdict: 'disputed' }),
      flaw('dismissed', 79, { dismissal: { by: 'file', reason: '' } }),
      flaw('slight', 614, { severity: 'low', ...via('public') }),
    ),
  ).toEqual(['fresh+0', 'known+0']);
});

test('a document opens with the outcome, what to fix and the gaps, and its tables follow the findings', () => {
  const findings = [secret('a', 798), secret('b', 798), flaw('sql', 89, via('public'))];
  const notices = [{ code: 'not-covered', message: 'Only secrets in Perl.' }];
  const markdown = toMarkdown(securityReport({ findings, notices, summary: 'Three.' }));
  expect(markdown.match(/^##+ .*/gm)?.slice(0, 8)).toEqual([
    '## Fix first',
    '## Not covered',
    '## Summary',
    '## Findings',
    '### HIGH: sql',
    '### HIGH: a',
    '### HIGH: b',
    '## By OWASP category',
  ]);
  expect(markdown).toMatch(
    /> Complete\.[^#]*## Fix first\n\n- HIGH: sql .*POST \/login, no sign-in needed\)\n- HIGH: a .*, and 1 more secret\n/,
  );
  expect(markdown.split('Only secrets in Perl.')).toHaveLength(2);
});
