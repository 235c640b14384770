// @module-tag slow
import { expect, test } from 'vitest';
import { retryDelay } from '../../../src/executor/ask/retry';
import type { RunEvent } from '../../../src/executor/run-types';
import { reportSchema } from '../../../src/report/report';
import { answer, GITHUB_TOKEN, INJECTION } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { projectWith } from '../../support/executor';

const FILES = { 'src/db.js': DB_JS, 'src/keys.js': `const token = '${GITHUB_TOKEN}';\n` };
const GOOD = { text: answer([INJECTION]) };
const filler = (name: string) => `function ${name}() { return 1; }\n`.repeat(600);
const TWO_TASKS = { 'src/db.js': DB_JS + filler('one'), 'lib/other.js': filler('two') };
const titles = (report: { findings: { title: string }[] }) => report.findings.map(({ title }) => title);

/** The window holds one of the two files at a time. */
async function inTwoTasks(script: Parameters<typeof projectWith>[1]) {
  const project = await projectWith(TWO_TASKS, script);
  project.runtime.contextWindow = 32_000;
  return project;
}

test('a run tells its story in events, with local results before the model is asked', async () => {
  const project = await projectWith(FILES, [GOOD]);
  const events: RunEvent[] = [];
  const { report } = await project.start({}, (event) => events.push(event)).result;

  const story = events.flatMap((event) => {
    if (event.type === 'progress') {
      return event.progress.phase;
    }
    return event.type === 'finding' ? `finding from ${event.finding.origin}` : event.type;
  });
  expect([...new Set(story)]).toEqual([
    'start',
    'snapshot',
    'survey',
    'finding from rule',
    'update',
    'plan',
    'ask',
    'draft',
    'finding from model',
    'merge',
    'complete',
  ]);
  expect(reportSchema.safeParse(report).success).toBe(true);
  expect(report).toMatchObject({ outcome: 'complete', models: ['first'], tokenUsage: { total: 220 } });
  expect(report.findings.find(({ origin }) => origin === 'model')).toMatchObject({
    line: 4,
    column: 10,
    endLine: 4,
    endColumn: 68,
    owasp: 'A05:2025',
    verdict: 'unreviewed',
  });
});

test('claims that fail the check are listed, and do not sink the rest', async () => {
  const claims = [
    { ...INJECTION, line: 900, severity: 'High', cwe: 'CWE-89', file: './src\\db.js', extra: 1 },
    INJECTION,
    { ...INJECTION, title: 'Invented', snippet: 'eval(req.body)' },
    { ...INJECTION, title: 'Elsewhere', file: '../db.js' },
    { ...INJECTION, title: 'Unquoted', snippet: '' },
    { title: 'Half', file: 'src/db.js' },
    null,
  ];
  const recommendations = [{ priority: 'high', title: 'Test it', files: ['src', 'src/db.js', 'nope.js'] }, 7];
  const project = await projectWith({ 'src/db.js': DB_JS }, [{ text: answer(claims, { recommendations }) }]);
  const report = await project.run();

  expect(report.outcome).toBe('complete');
  expect(report.findings).toMatchObject([{ file: 'src/db.js', line: 4, cwe: 89 }]);
  expect(report.rejected.map(({ title, reason }) => `${title}: ${reason}`)).toEqual([
    'Invented: quote-not-found',
    'Elsewhere: file-not-found',
    'Unquoted: no-quote',
    'Half: no-quote',
    'Untitled claim: malformed',
    'The summary: unfounded',
  ]);
  expect(report.recommendations).toEqual([
    { priority: 'high', title: 'Test it', description: '', files: ['src/', 'src/db.js'] },
  ]);
});

test('an id survives moved lines and new wording', async () => {
  const project = await projectWith(FILES, [GOOD, { text: answer([{ ...INJECTION, title: 'Reworded' }]) }]);
  const before = await project.run();
  await project.write('src/db.js', `// moved\r\n${DB_JS.replaceAll('\n', '\r\n')}`);
  const after = await project.run();
  expect(titles(after)).toContain('Reworded');
  expect(after.findings.map(({ id }) => id)).toEqual(before.findings.map(({ id }) => id));
});

test('an unusable answer is repaired once, and otherwise kept for the user to read', async () => {
  const repaired = await projectWith(FILES, [{ text: 'Looks fine!' }, GOOD]);
  expect(await repaired.run()).toMatchObject({ outcome: 'complete', errors: [] });
  expect(repaired.runtime.calls[1]!.messages.map(({ role }) => role)).toEqual(['user', 'model', 'user']);

  const project = await projectWith(FILES, [{ text: `Looks fine! ${GITHUB_TOKEN}` }]);
  const report = await project.run();
  expect(project.runtime.calls).toHaveLength(2);
  expect(report).toMatchObject({ outcome: 'failed', errors: [{ code: 'invalid-answer' }] });
  expect(report.unusableAnswers[0]!.text).toMatch(/^Looks fine! \S*\*{20}/);
  expect(report.findings).toMatchObject([{ origin: 'rule' }]);
  expect(report.skippedFiles).toContainEqual({
    file: 'src/db.js',
    reason: 'task-failed',
    detail: 'invalid-answer',
  });
});

test('finished findings of a cut answer are kept, also when the repair says less', async () => {
  const cut = { text: answer([INJECTION, INJECTION]).slice(0, -40) };
  const stillCut = await (await projectWith(FILES, [cut])).run();
  expect(stillCut).toMatchObject({ outcome: 'partial', errors: [{ code: 'truncated-answer' }] });
  expect(titles(stillCut)).toContain('SQL injection');
  expect(titles(await (await projectWith(FILES, [cut, { text: answer() }])).run())).toContain(
    'SQL injection',
  );
});

test('one failed task of two makes the report partial', async () => {
  const project = await inTwoTasks((call) =>
    call.messages[0]!.text.includes('src/db.js') ? GOOD : { failure: { code: 'blocked' } },
  );
  const report = await project.run();
  expect(report).toMatchObject({ outcome: 'partial', skippedFiles: [{ file: 'lib/other.js' }] });
  expect(titles(report)).toEqual(['SQL injection']);
});

test('only transient faults are retried, and a client’s own attempts count', async () => {
  const flaky = await projectWith(FILES, [{ failure: { code: 'service-unavailable' } }, GOOD]);
  expect(await flaky.run({ settings: { security: { judge: false } } })).toMatchObject({
    outcome: 'complete',
    activity: { requests: 2, retries: 1 },
  });

  const eager = await projectWith(FILES, [{ failure: { code: 'network' }, hiddenRetries: 2 }]);
  expect(await eager.run()).toMatchObject({ outcome: 'failed', activity: { requests: 3 } });
  expect(eager.runtime.calls).toHaveLength(1);

  const badKey = await projectWith(FILES, [{ failure: { code: 'bad-key' } }]);
  expect(await badKey.run()).toMatchObject({ outcome: 'failed', activity: { requests: 1 } });
});

test('the wait grows, has jitter, and never undercuts the service’s hint', () => {
  const fault = { code: 'rate-limited', message: '' };
  expect([1, 2, 3].map((attempts) => retryDelay(fault, attempts, () => 0))).toEqual([1000, 2000, undefined]);
  expect(retryDelay(fault, 2, () => 1)).toBe(3000);
  expect(retryDelay({ ...fault, retryAfterMs: 45_000 }, 1, () => 0)).toBe(45_000);
  expect(retryDelay({ ...fault, retryAfterMs: 3_600_000 }, 1)).toBeUndefined();
});

test('falls back to the second model when the first one’s quota is gone, and says so', async () => {
  const project = await projectWith(FILES, ({ model }) =>
    model === 'first' ? { failure: { code: 'quota-exhausted' } } : GOOD,
  );
  const expected = { outcome: 'complete', models: ['second'], notices: [{ code: 'fallback-model' }] };
  const settings = { fallbackModel: 'second' };
  expect(await project.run({ settings })).toMatchObject(expected);
  expect(await project.run({ settings })).toMatchObject({ ...expected, cache: { hit: true } });
  expect(await project.run()).toMatchObject({ outcome: 'failed', errors: [{ code: 'quota-exhausted' }] });
});

test('a task that passes its time limit fails with that limit', async () => {
  const report = await (await projectWith(FILES, [{ hang: true }])).run({
    settings: { timeoutSeconds: 0.2 },
  });
  expect(report).toMatchObject({ outcome: 'failed', errors: [{ code: 'timeout' }] });
  expect(report.errors[0]!.message).toContain('0.2 s');
});

test('cancel keeps finished tasks, and they are not paid for again', async () => {
  const project = await inTwoTasks((call) =>
    call.messages[0]!.text.includes('src/db.js') ? GOOD : { hang: true },
  );
  const run = project.start({}, (event) => event.type === 'finding' && run.cancel());
  const { report } = await run.result;
  expect(report).toMatchObject({ outcome: 'cancelled', errors: [] });
  expect(titles(report)).toEqual(['SQL injection']);

  project.runtime.script = [{ text: answer() }];
  expect(await project.run({ settings: { security: { judge: false } } })).toMatchObject({
    outcome: 'complete',
    cache: { hits: 1, misses: 1 },
  });
});

test('a finding shows while the rest of its answer is still to come', async () => {
  const project = await projectWith({ 'src/db.js': DB_JS }, [{ text: GOOD.text.slice(0, -2), hang: true }]);
  const run = project.start({}, (event) => event.type === 'finding' && run.cancel());
  expect(titles((await run.result).report)).toEqual(['SQL injection']);
});

test('cancel before the survey still gives a valid report', async () => {
  const run = (await projectWith(FILES, [GOOD])).start();
  run.cancel();
  expect(reportSchema.parse((await run.result).report)).toMatchObject({
    outcome: 'cancelled',
    analyzedFiles: [],
  });
});

test('a third run waits its turn, shows in the status, and can leave the queue', async () => {
  const project = await projectWith(FILES, [{ hang: true }]);
  const runs = [project.start(), project.start(), project.start()];
  const settings = { quota: { perMinute: 60, perDay: 1000 } } as never;
  await expect
    .poll(() => project.executor().status(settings), { timeout: 20_000 })
    .toEqual({ running: 2, queued: 1, quotaLeft: { minute: 58, day: 998 } });
  for (const run of runs.reverse()) {
    run.cancel();
    expect((await run.result).report.outcome).toBe('cancelled');
  }
});

test('what does not fit the budget is listed, and running again does not spend more', async () => {
  const project = await inTwoTasks([GOOD]);
  const settings = { tokenBudget: 15_000 };
  const report = await project.run({ settings });
  expect(report).toMatchObject({
    outcome: 'partial',
    errors: [{ code: 'budget' }],
    skippedFiles: [{ file: 'lib/other.js', reason: 'budget' }],
  });
  expect((await project.run({ settings })).activity.requests).toBe(0);
  expect(await project.run({ settings: { tokenBudget: 10 } })).toMatchObject({
    outcome: 'partial',
    modelFiles: [],
  });
});
