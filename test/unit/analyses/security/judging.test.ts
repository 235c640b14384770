import { expect, test } from 'vitest';
import { toMarkdown } from '../../../../src/report/markdown';
import type { ModelCall } from '../../../../src/runtimes/runtime';
import { answer, GITHUB_TOKEN, INJECTION } from '../../../support/answers';
import { projectWith } from '../../../support/executor';

const FILES = {
  'a.js': 'read(id);\nwrite(id);\nerase(id);\n',
  'keys.js': `const token = '${GITHUB_TOKEN}';\n`,
};
const claim = (name: string, file = 'a.js') => ({ ...INJECTION, title: name, file, snippet: `${name}(id)` });
const CLAIMS = ['read', 'write', 'erase'].map((name) => claim(name));

const isJudging = (prompt: string) => prompt.startsWith('# Task\nJudge');
const givenIn = (prompt: string) =>
  (prompt.match(/^\{"id":.*/gm) ?? []).map((line) => JSON.parse(line) as { id: string; title: string });

function model(claims: object[], judge: (given: ReturnType<typeof givenIn>) => string) {
  return (call: ModelCall) => {
    const prompt = call.messages[0]!.text as string;
    return { text: isJudging(prompt) ? judge(givenIn(prompt)) : answer(claims) };
  };
}
const confirmAll = (given: { id: string }[]) =>
  answer([], { verdicts: given.map(({ id }) => ({ id, verdict: 'confirmed', reason: 'No check.' })) });

test('verdicts count only for the ids given, and the rest of a judge’s answer is ignored', async () => {
  const project = await projectWith(FILES, []);
  const secretId = (await project.run({ settings: { runtime: 'none' } })).findings[0]!.id;
  project.runtime.script = model(CLAIMS, ([, read, write, erase]) =>
    answer([{ ...claim('read'), cwe: 22 }], {
      summary: 'From the judge.',
      verdicts: [
        { id: read!.id, verdict: 'confirmed', reason: 'No check.' },
        { id: write!.id, verdict: 'disputed', reason: 'The id is a constant.' },
        { id: erase!.id, verdict: 'disputed' },
        { id: 'other', verdict: 'disputed', reason: 'Not given.' },
      ],
    }),
  );
  const report = await project.run();

  const [secret, read, , erase] = report.findings;
  expect(report.findings.map(({ verdict }) => verdict)).toEqual([
    'unreviewed',
    'confirmed',
    'disputed',
    'unreviewed',
  ]);
  expect(report.details.fixFirst).toEqual([secret!.id, read!.id]);
  expect(report.summary).toContain('Verdicts: 1 confirmed, 1 disputed, 2 unreviewed.');
  expect(report.summary).not.toContain('From the judge');
  expect(project.runtime.prompts[1]).toContain(erase!.id);
  expect(project.runtime.prompts[1]).toContain('3|erase(id);');
  expect(project.runtime.prompts[1]).toContain(secretId);
  expect(project.runtime.prompts[1]).toContain(`1|const token = '${'*'.repeat(40)}';`);
  expect(toMarkdown(report)).toContain(
    '## Disputed by the model (1)\n\n- HIGH: write (a.js:2). The id is a constant.',
  );
  expect(toMarkdown(report)).toContain('**Confirmed by the model:** No check.');
});

test('a disputed finding is not among those to fix first', async () => {
  const dispute = ([given]: { id: string }[]) =>
    answer([], { verdicts: [{ id: given!.id, verdict: 'disputed', reason: 'Dead code.' }] });
  const report = await (await projectWith({ 'a.js': FILES['a.js'] }, model([claim('read')], dispute))).run();
  expect(report.details).toMatchObject({ fixFirst: [], bySeverity: { high: 1 } });
});

test('the judge merges a model’s duplicates and proposes severities, but removes and lowers nothing of a rule', async () => {
  const files = { ...FILES, 'keys.js': FILES['keys.js'].repeat(2) };
  const judge = ([secret, copy, read, write, erase]: { id: string }[]) => {
    const said = [
      { id: secret!.id, severity: 'low', duplicateOf: read!.id },
      { id: copy!.id, duplicateOf: copy!.id },
      { id: read!.id, duplicateOf: 'other' },
      { id: write!.id, duplicateOf: read!.id },
      { id: erase!.id, duplicateOf: write!.id },
    ];
    return answer([], {
      verdicts: said.map((one) => ({ ...one, verdict: 'confirmed', reason: 'So it is.' })),
    });
  };
  const report = await (await projectWith(files, model(CLAIMS, judge))).run();
  expect(report.findings).toMatchObject([
    { origin: 'rule', severity: 'critical', proposedSeverity: 'low' },
    { origin: 'rule' },
    { title: 'read' },
    { title: 'erase' },
  ]);
  expect(report.findings.filter(({ duplicateOf }) => duplicateOf)).toEqual([]);
  expect(report.rejected).toEqual([{ title: 'write', file: 'a.js', reason: 'duplicate' }]);
  expect(toMarkdown(report)).toContain('model proposes low');
});

test.each([
  ['the finding is dismissed', { 'a.js': 'read(id); // pollux-ignore' }, [claim('read')], {}],
  ['judging is off', FILES, CLAIMS, { judge: false }],
])('nothing is judged if %s', async (_, files, claims, security) => {
  const project = await projectWith(files, model(claims, confirmAll));
  const { findings } = await project.run({ settings: { security } });
  expect(project.runtime.prompts.map(isJudging)).toEqual([false]);
  expect(new Set(findings.map(({ verdict }) => verdict))).toEqual(new Set(['unreviewed']));
});

test('a judge that fails leaves the findings unreviewed, in a partial report', async () => {
  const report = await (
    await projectWith(FILES, [{ text: answer(CLAIMS) }, { failure: { code: 'blocked' } }])
  ).run();
  expect(report.outcome).toBe('partial');
  expect(report.findings.map(({ verdict }) => verdict)).toEqual(Array(4).fill('unreviewed'));
});

const LONG = `read(id);\n${`// ${'word '.repeat(200)}\n`.repeat(25)}`;
const THREE = { 'a/x.js': LONG, 'b/x.js': LONG, 'c/x.js': LONG };
const THREE_CLAIMS = [
  claim('read', 'a/x.js'),
  claim('read', 'b/x.js'),
  { ...claim('read', 'c/x.js'), severity: 'critical' },
];

test('the most severe is judged first, and an edit costs only its own verdict', async () => {
  const project = await projectWith(THREE, model(THREE_CLAIMS, confirmAll));
  project.runtime.oneAtATime = true;
  await project.run();
  expect(project.runtime.prompts.filter(isJudging)).toHaveLength(3);
  expect(project.runtime.prompts.find(isJudging)).toContain('c/x.js');

  await project.write('a/x.js', `\n${LONG}`);
  const { findings } = await project.run();
  expect(project.runtime.prompts.filter(isJudging)).toHaveLength(4);
  expect(findings.map(({ verdict }) => verdict)).toEqual(Array(3).fill('confirmed'));
});

test('a review that could use the whole budget leaves some for judging', async () => {
  const filler = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`lib/${n}.js`, 'add(1, 2);\n'.repeat(600)]),
  );
  const project = await projectWith(
    { ...filler, 'auth.js': 'read(id);\n' },
    model([claim('read', 'auth.js')], confirmAll),
  );
  const report = await project.run({ settings: { tokenBudget: 40_000 } });
  expect(report.errors).toMatchObject([{ code: 'budget' }]);
  expect(report.findings).toMatchObject([{ verdict: 'confirmed' }]);
});

test('a flow that the model also reports at its source is one finding, judged with its trace', async () => {
  const files = {
    'route.js': [
      "const { ping } = require('./net');",
      "const app = require('express')();",
      "app.get('/ping', (req, res) => ping(req.query.host));",
    ].join('\n'),
    'net.js': "const { exec } = require('child_process');\nexports.ping = (host) => exec('ping ' + host);",
  };
  const atSource = { ...INJECTION, file: 'route.js', snippet: 'ping(req.query.host)' };
  const claims = [
    { ...atSource, cwe: 77 },
    { ...atSource, cwe: 306 },
  ];
  const project = await projectWith(files, model(claims, confirmAll));
  const { findings } = await project.run();

  expect(findings).toMatchObject([
    { ruleId: 'command-injection', file: 'net.js', verdict: 'confirmed' },
    { origin: 'model', cwe: 306 },
  ]);
  expect(project.runtime.prompts[1]).toContain('route.js:3 Untrusted input enters here');
});

test('a language that is not parsed does not pass for checked', async () => {
  const { notices, details } = await (await projectWith({ 'app.lua': 'system(params[:a])\n' })).run();
  expect(notices[0]?.message).toContain('The rules looked only for secrets in Lua (1 file).');
  expect(details.parts.filter(({ checkedBy }) => checkedBy.length > 0).map(({ id }) => id)).toEqual([
    'secrets',
  ]);
});
