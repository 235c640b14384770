import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import type { Finding } from '../../../src/report/finding';
import { toMarkdown } from '../../../src/report/markdown';
import type { Report } from '../../../src/report/report';
import { toSarif } from '../../../src/report/sarif';
import { answer, INJECTION } from '../../support/answers';
import { projectWith } from '../../support/executor';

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
    resolved: [like('Gone')],
    unknown: [like('Unread')],
  };
  return { ...report, findings, details: { ...report.details, changes } };
}

test('the schema refuses a bad log', () => {
  expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
});

test('SARIF carries rules, fingerprints, flows, suppressions and the baseline', async () => {
  const { tool, results, invocations } = validRun(await reviewOfChanges());
  expect(invocations).toMatchObject([{ executionSuccessful: true }]);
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
    { suppressions: [{ kind: 'external', justification: 'Internal tool' }] },
  ]);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'src/%C3%A9%20%231.js', uriBaseId: '%SRCROOT%' },
    region: { startLine: 1, startColumn: 1, endLine: 1, endColumn: 7 },
  });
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
