// @module-tag slow
import { expect, test, vi } from 'vitest';
import type { ModelCall } from '../../../../src/runtimes/runtime';
import { answer } from '../../../support/answers';
import { projectWith } from '../../../support/executor';
import type { Turn } from '../../../support/scripted-runtime';
import { GUARD, GUARDS_ANSWER, QUESTION, TEAM_FILES, UNOWNED } from '../../../support/team-project';

const OWNERSHIP = { type: 'custom', name: 'ownership' } as const;
const GUARDS = '.pollux/analyses/guards.md';
const READS: Turn = { text: GUARDS_ANSWER, calls: [['read_file', { path: 'config/order.txt' }]] };
const isDelegate = (call: ModelCall) => call.system.includes('hands you one question');

function delegating({ delegate = READS, questions = [QUESTION], analysis = 'guards', files = {} } = {}) {
  const calls = questions.map((question): [string, unknown] => ['delegate', { analysis, question }]);
  return projectWith({ ...TEAM_FILES, ...files }, (call) =>
    isDelegate(call) ? delegate : { text: answer([UNOWNED]), calls },
  );
}

test('a delegate has its own prompt, tools and limit, and only its true quotes go back', async () => {
  const project = await delegating();
  const report = await project.run(OWNERSHIP);
  expect(project.runtime.calls).toMatchObject([
    { tools: [{ name: 'search_text' }, { name: 'delegate' }], maxTurns: 4 },
    { tools: [{ name: 'read_file' }], maxTurns: 3 },
  ]);
  expect(project.runtime.prompts[1]).toContain('You know which checks');
  expect(project.runtime.prompts[1]).not.toContain('by its id alone');
  const reply = project.runtime.toolResults.at(-1);
  expect(reply).toContain(GUARD);
  expect(reply).toContain('were dropped: 1');
  expect(reply).not.toContain('assertOwner');

  expect(report).toMatchObject({
    outcome: 'complete',
    findings: [{ title: UNOWNED.title }],
    rejected: [{ title: 'An owner check', reason: 'quote-not-found' }],
    modelFiles: expect.arrayContaining(['config/order.txt', 'routes/notes.js']),
    tokenUsage: { total: 220 },
    activity: { requests: 4, toolCalls: [{ task: 'Delegate guards' }, { tool: 'delegate' }] },
    details: {
      delegations: [
        { name: 'guards', question: QUESTION, evidence: [{ file: 'middleware/session.js', line: 2 }] },
      ],
    },
  });
});

test('delegation is one level deep, and reaches only the analyses that were named', async () => {
  const files = { [GUARDS]: TEAM_FILES[GUARDS].replace('maxTurns', 'delegates: [ownership]\nmaxTurns') };
  const back: Turn = { text: answer(), calls: [['delegate', { analysis: 'ownership', question: 'Why?' }]] };
  const deep = await (await delegating({ delegate: back, files })).run(OWNERSHIP);
  expect(deep.activity.toolCalls[0]).toMatchObject({ tool: 'delegate', reason: 'no-such-tool' });
  const unnamed = await (await delegating({ analysis: 'ask' })).run(OWNERSHIP);
  expect(unnamed.activity.toolCalls).toMatchObject([{ reason: 'bad-arguments' }]);
});

test('a cached answer brings back its delegate’s part of the report', async () => {
  const project = await delegating();
  const { details, modelFiles, rejected } = await project.run(OWNERSHIP);
  await project.restart();
  expect(await project.run(OWNERSHIP)).toMatchObject({ details, modelFiles, rejected, cache: { hits: 2 } });
  expect(project.runtime.calls).toHaveLength(2);
});

test.each([
  ['a file that the delegate read', 'config/order.txt', 'routes, session\n', 2],
  // Its scripted answer then rests on code that is gone, and is asked for once more.
  ['the code that it quoted', 'middleware/session.js', 'export const open = true;\n', 3],
  ['its instruction', GUARDS, `${TEAM_FILES[GUARDS]}Be brief.\n`, 2],
  ['only the asking task’s source', 'routes/notes.js', `${TEAM_FILES['routes/notes.js']}// More.\n`, 1],
  ['a file that neither saw', 'README.md', 'New.\n', 0],
])('an edit to %s', async (_, path, text, askedAgain) => {
  const project = await delegating();
  await project.run(OWNERSHIP);
  await project.write(path, text);
  await project.run(OWNERSHIP);
  expect(project.runtime.calls).toHaveLength(2 + askedAgain);
});

test('a delegate that fails leaves the report partial, and the answer without it is not reused', async () => {
  const project = await delegating({ delegate: { failure: { code: 'turn-limit' } } });
  expect(await project.run(OWNERSHIP)).toMatchObject({
    outcome: 'partial',
    errors: [{ code: 'turn-limit' }],
    findings: [{ title: UNOWNED.title }],
    details: { delegations: [{ answer: null }] },
  });
  expect(await project.run(OWNERSHIP)).toMatchObject({ outcome: 'partial', cache: { hits: 0 } });
});

test('delegates spend the run’s budget and quota, and a task has five questions', async () => {
  const questions = 'abcdef'.split('').map((letter) => `Is ${letter} checked?`);
  const many = await (await delegating({ questions })).run(OWNERSHIP);
  expect(many.details.delegations).toHaveLength(5);
  expect(many.activity.toolCalls.at(-1)).toMatchObject({ reason: 'too-many-questions' });

  const costly = await delegating({ questions, delegate: { ...READS, tokens: 20_000 } });
  const report = await costly.run({ ...OWNERSHIP, settings: { tokenBudget: 20_000 } });
  expect(report).toMatchObject({ outcome: 'partial', errors: [{ code: 'budget' }] });
  expect(report.details.delegations).toHaveLength(1);

  const spent = await (await delegating()).run({ ...OWNERSHIP, settings: { quota: { perDay: 1 } } });
  expect(spent).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'daily-limit' }],
    activity: { requests: 1 },
  });
});

test('more delegating tasks than may run at once all finish', async () => {
  const source = 'const value = compute(first, second, third);\n'.repeat(250);
  const files = Object.fromEntries('abcde'.split('').map((name) => [`routes/${name}/index.js`, source]));
  const project = await delegating({ files });
  project.runtime.contextWindow = 16_000;
  expect((await project.run(OWNERSHIP)).outcome).toBe('complete');
  expect(project.runtime.calls.filter((call) => !isDelegate(call)).length).toBeGreaterThan(3);
});

test('the asking task’s clock stands still while its delegate uses up its own', async () => {
  const project = await delegating({ delegate: { hang: true } });
  const report = await project.run({ ...OWNERSHIP, settings: { timeoutSeconds: 1 } });
  expect(report).toMatchObject({ errors: [{ code: 'timeout' }], findings: [{ title: UNOWNED.title }] });
  expect(report.skippedFiles).toEqual([]);
});

test('cancelling the run ends its delegate', async () => {
  const project = await delegating({ delegate: { hang: true } });
  const run = project.start(OWNERSHIP);
  await vi.waitUntil(() => project.runtime.calls.length === 2, { timeout: 20_000 });
  run.cancel();
  expect((await run.result).report).toMatchObject({ outcome: 'cancelled', errors: [] });
  expect(project.runtime.calls[1]!.signal.aborted).toBe(true);
});
