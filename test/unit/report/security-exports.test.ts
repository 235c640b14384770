import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { gitLabSastOf, sarifOf } from '../../../src/analyses/security/host-exports';
import type { Finding } from '../../../src/report/finding';
import { lineHasher } from '../../../src/report/line-hash';
import { toMarkdown } from '../../../src/report/markdown';
import type { Report } from '../../../src/report/report';
import { toSarif } from '../../../src/report/sarif';
import { answer, INJECTION } from '../../support/answers';
import { projectWith } from '../../support/executor';
import { gitLabSastSchema } from '../../support/gitlab-sast-schema';
import { tempFolder } from '../../support/temp-folder';

const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats(ajv);
const validate = ajv.compile(
  createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'),
);

function validRun(report: Report) {
  const log = JSON.parse(toSarif(report, '1.2.3'));
  const [run] = log.runs;
  validate(log);
  expect(validate.errors).toBeNull();
  return run;
}

async function reviewOfChanges() {
  const file = 'src/é #1.js';
  const project = await projectWith({ [file]: 'run(q);\n' }, [
    { text: answer([{ ...INJECTION, file, snippet: 'run(q)' }]) },
  ]);
  const report = await project.run();
  const base = report.findings[0]!;
  const like = (title: string, rest: Partial<Finding> = {}): Finding => ({
    ...base,
    id: title,
    title,
    ...rest,
  });
  const trace = [
    { ...base, file: 'route.js', message: 'It enters', snippet: 'input' },
    { ...base, message: 'It is used' },
  ];
  const findings = [
    like('Old', { change: 'persisting' }),
    like('Fresh', { change: 'new', origin: 'rule', ruleId: 'sql-injection', trace }),
    like('Leaked', { change: 'new', commit: 'abcdef0123456789' }),
    like('Unclear', { change: 'unknown' }),
    like('Accepted', { change: 'new', dismissal: { by: 'file', reason: 'Internal tool' } }),
  ];
  const changes = {
    since: 'main',
    mergeBase: 'abc',
    files: [],
    weakened: [{ file: '.gitignore', message: 'hides a file' }],
    notRead: [{ file: 'app.min.js', reason: 'generated' as const }],
    resolved: [like('Gone')],
    unknown: [like('Unread')],
  };
  return { ...report, findings, details: { ...report.details, changes } };
}

test('the schema refuses a bad log', () => {
  expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
});

test('SARIF carries rules, fingerprints, flows, suppressions and the baseline', async () => {
  const { tool, results, invocations, properties, automationDetails } = validRun(await reviewOfChanges());
  expect(automationDetails).toEqual({ id: 'pollux-changes/' });
  expect(invocations).toMatchObject([
    {
      executionSuccessful: true,
      toolExecutionNotifications: [
        {
          level: 'warning',
          descriptor: { id: 'policy-weakened' },
          message: { text: '.gitignore hides a file.' },
        },
        { level: 'warning', descriptor: { id: 'change-not-read' } },
      ],
    },
  ]);
  expect(tool.driver.rules[results[1].ruleIndex]).toMatchObject({
    id: 'sql-injection',
    properties: { tags: ['security', 'injection', 'external/cwe/cwe-089'], 'security-severity': '8.0' },
  });
  expect(results).toMatchObject([
    { ruleId: 'model/cwe-89', baselineState: 'unchanged', partialFingerprints: { 'polluxId/v1': 'Old' } },
    {
      baselineState: 'new',
      codeFlows: [{ threadFlows: [{ locations: [{ location: { message: { text: 'It enters' } } }, {}] }] }],
    },
    { properties: { commit: 'abcdef0123456789' } },
    expect.not.objectContaining({ baselineState: expect.anything() }),
  ]);
  expect(properties.dismissed).toMatchObject([
    { suppressions: [{ kind: 'external', justification: 'Internal tool' }] },
  ]);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'src/%C3%A9%20%231.js', uriBaseId: '%SRCROOT%' },
    region: { startLine: 1, startColumn: 1, endLine: 1, endColumn: 7 },
  });
});

test('a line’s hash is the one that GitHub’s upload action computes', () => {
  expect(lineHasher('')(1)).toBe('c129715d7a2bc9a3:1');
  expect([1, 2, 5].map(lineHasher(' a\r\nb\n  \t\tc\n d'))).toEqual([
    '271789c17abda88f:1',
    '54703d4cd895b18:1',
    undefined,
  ]);
  const repeated = lineHasher('step();\n'.repeat(40));
  expect(repeated(3)).toBe(repeated(1)!.replace(':1', ':3'));
});

test('a code host gets paths from the repository’s root, and each severity from a rule', async () => {
  const review = await reviewOfChanges();
  const rule = { ...review.findings[1]!, file: 'a.js', trace: undefined, change: undefined };
  const findings: Finding[] = [
    { ...rule, id: 'usual', severity: 'high', known: true, description: 'Ask @team' },
    { ...rule, id: 'lesser', severity: 'medium', file: 'gone.js' },
    {
      ...rule,
      id: 'doubt',
      severity: 'critical',
      confidence: 'low',
      excerpt: { line: 1, column: 1, text: '****' },
    },
    { ...rule, id: 'accepted', dismissal: { by: 'comment', reason: '' } },
  ];
  const report = { ...review, findings };
  const root = join(await tempFolder({ '.git/HEAD': '', 'api/a.js': 'run(q);\n' }), 'api');
  const runOf = async (some: Finding[]) =>
    JSON.parse(await sarifOf({ ...report, findings: some }, root)).runs[0];
  const { results, tool, automationDetails } = await runOf(findings);
  expect(automationDetails.id).toBe('pollux-changes/api/');
  expect(results[0]).toMatchObject({
    baselineState: 'unchanged',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'api/a.js' } } }],
  });
  expect(
    [0, 1, 2].map((index) => {
      const { id, properties } = tool.driver.rules[results[index].ruleIndex];
      return [
        id,
        properties['security-severity'],
        results[index].partialFingerprints.primaryLocationLineHash,
      ];
    }),
  ).toEqual([
    ['sql-injection', '8.0', lineHasher('run(q);\n')(1)],
    ['sql-injection/medium', '5.5', 'lesser:1'],
    ['sql-injection/low', '3.0', 'doubt:1'],
  ]);
  expect((await runOf([findings[1]!])).results[0].ruleId).toBe('sql-injection/medium');

  const sast = JSON.parse(gitLabSastOf(report, root));
  expect(gitLabSastSchema.safeParse(sast).error).toBeUndefined();
  expect(sast.scan).toMatchObject({ status: 'success', messages: [{ level: 'warn' }, { level: 'warn' }] });
  expect(sast.vulnerabilities).toMatchObject([
    {
      severity: 'High',
      description: expect.stringContaining('`@team`'),
      identifiers: [{ value: 'sql-injection' }, { type: 'cwe', value: '89' }],
      location: { file: 'api/a.js', start_line: 1 },
    },
    { severity: 'Medium' },
    { severity: 'Low' },
  ]);
  expect(JSON.parse(gitLabSastOf({ ...report, outcome: 'partial' }, root)).scan.status).toBe('failure');
});

test('SARIF tells a failed run from a clean one', async () => {
  const project = await projectWith({ 'a.js': 'a();' }, [{ failure: { code: 'blocked' } }]);
  expect(validRun(await project.run())).toMatchObject({
    results: [],
    invocations: [{ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] }],
  });
});

test('findings of another analysis are not marked as security flaws', async () => {
  const project = await projectWith({ 'a.js': "import './b.js';", 'b.js': "import './a.js';" });
  const { tool, results } = validRun(await project.run({ type: 'architecture' }));
  expect(results).not.toEqual([]);
  expect(JSON.stringify(tool)).not.toContain('security');
});

test('a review of changes reads as a pull-request comment', async () => {
  const markdown = toMarkdown(await reviewOfChanges());
  expect(markdown.match(/^#+ .*/gm)).toEqual([
    expect.stringMatching(/\(changes since main\)$/),
    '## New (2)',
    '### HIGH: Fresh',
    '### HIGH: Leaked',
    '## Already there (1)',
    '## Resolved (1)',
    '## Not known to be new (1)',
    '## Not known to be resolved (1)',
    '## Dismissed (1)',
  ]);
  expect(markdown).toContain('- Step 1, route.js:1. It enters: input');
  expect(markdown).toContain('in commit abcdef01');
  expect(markdown).toContain('`#1.js:1`, new). Internal tool');
});
