// @module-tag slow
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { settingsSchema } from '../../../src/config/settings';
import type { ModelCall } from '../../../src/runtimes/runtime';
import { answer, DB_JS, INJECTION } from '../../support/answers';
import { projectWith } from '../../support/executor';
import type { Turn } from '../../support/scripted-runtime';
import { seeded } from '../../support/seeded';

const source = (n: number) => `read(id${n});\n${`// ${'word '.repeat(40)}\n`.repeat(20)}`;
const PATHS = Array.from({ length: 16 }, (_, n) => `part${n % 4}/file${n}.js`);
const FILES = Object.fromEntries(PATHS.map((path, n) => [path, source(n)]));
const isJudging = (prompt: string) => prompt.includes('Judge each finding');
const filesIn = (prompt: string) => [...prompt.matchAll(/<file path="(.+?)"/g)].map(([, path]) => path!);

/** Finds one flaw in each file, and confirms what it is asked to judge. */
function model({ messages }: ModelCall): Turn {
  const prompt = messages[0]!.text;
  const verdicts = [...prompt.matchAll(/^\{"id":"(\w+)"/gm)].map(([, id]) => ({ id, verdict: 'confirmed' }));
  const claims = filesIn(prompt).map((file) => ({
    ...INJECTION,
    file,
    line: 1,
    snippet: `read(id${PATHS.indexOf(file)});`,
  }));
  return { text: isJudging(prompt) ? answer([], { verdicts }) : answer(claims) };
}

async function large(files: Record<string, string> = FILES) {
  const project = await projectWith(files, model);
  project.runtime.contextWindow = 16_000;
  return project;
}
const settings = { tokenBudget: 20_000 };

test('Continue reaches complete, with every file reviewed and every finding judged once', async () => {
  const project = await large();
  let report = await project.run({ settings });
  expect(report).toMatchObject({ outcome: 'partial', canContinue: true, errors: [{ code: 'budget' }] });
  expect(report.errors[0]!.remedy).toContain('--continue');

  for (let runs = 1; report.canContinue; runs++) {
    expect(runs).toBeLessThan(12);
    await project.restart();
    const again = await project.run({ settings });
    expect(again).toMatchObject({ activity: { requests: 0 }, findings: report.findings });

    const preview = (await project.run({ settings, continues: true, dryRun: true })).plan!;
    const asked = project.runtime.prompts.length;
    report = await project.run({ settings, continues: true });
    const sent = project.runtime.prompts.slice(asked);
    expect(sent.join('').length / 3).toBeLessThan(settings.tokenBudget);
    expect(preview.files).toEqual(
      sent
        .filter((prompt) => !isJudging(prompt))
        .flatMap(filesIn)
        .sort(),
    );
  }

  expect(report).toMatchObject({ outcome: 'complete', skippedFiles: [], errors: [] });
  expect(report.findings.map(({ verdict }) => verdict)).toEqual(PATHS.map(() => 'confirmed'));
  for (const judging of [false, true]) {
    const prompts = project.runtime.prompts.filter((prompt) => isJudging(prompt) === judging);
    expect(prompts.flatMap(filesIn).sort()).toEqual(PATHS.toSorted());
  }
  expect(await project.run({ settings })).toMatchObject({ outcome: 'complete', activity: { requests: 0 } });
});

test.each([1, 2])(
  'an edit costs its own tasks, and moves no other file in or out (seed %i)',
  async (seed) => {
    const below = seeded(seed);
    const project = await large();
    let before = await project.run({ settings });
    const taskOf = (path: string) =>
      project.runtime.prompts
        .filter((one) => !isJudging(one))
        .map(filesIn)
        .findLast((files) => files.includes(path));
    for (let edit = 0; edit < 4; edit++) {
      const reviewed = PATHS.filter(taskOf);
      const path = reviewed[below(reviewed.length)]!;
      const own = taskOf(path)!;
      const start = `read(id${PATHS.indexOf(path)});\n`;
      const edits = [
        `${start}require('../${PATHS[below(16)]}');\n`,
        `${start}${'// jwt\n'.repeat(300)}`,
        start,
      ];
      await project.write(path, `${edits[edit % 3]}// ${edit}\n`);

      const asked = project.runtime.prompts.length;
      const after = await project.run({ settings });
      const sent = project.runtime.prompts.slice(asked);
      expect(
        sent
          .filter((prompt) => !isJudging(prompt))
          .flatMap(filesIn)
          .sort(),
      ).toEqual(own.toSorted());
      expect(sent.filter(isJudging).map((prompt) => filesIn(prompt).includes(path))).toEqual([true]);
      expect(after.skippedFiles).toEqual(before.skippedFiles);
      before = after;
    }
  },
);

test('the budget goes to the riskiest code, even if other files are open', async () => {
  const project = await large({ ...FILES, 'zone/db.js': `${DB_JS}${source(0).repeat(2)}` });
  const editorContext = { openFiles: PATHS.slice(0, 4) };
  const { plan } = await project.run({ settings: { tokenBudget: 9000 }, editorContext, dryRun: true });
  expect(plan!.files).toContain('zone/db.js');
  expect(plan!.leftOut!.files + plan!.files.length).toBe(PATHS.length + 1);
});

test('what tool rounds pushed out of the budget waits for Continue too', async () => {
  const project = await large();
  project.runtime.oneAtATime = true;
  project.runtime.script = [{ text: answer(), tokens: 19_000 }];
  expect((await project.run({ settings })).activity.requests).toBe(1);
  expect((await project.run({ settings })).activity.requests).toBe(0);
  expect((await project.run({ settings, continues: true })).activity.requests).toBe(1);
  expect((await project.run({ settings: { tokenBudget: 900_000 } })).outcome).toBe('complete');
});

test('after the quota and after a cancel, no finished task is asked again', async () => {
  const project = await large();
  project.runtime.oneAtATime = true;
  const spent = await project.run({ settings: { quota: { perDay: 2 } } });
  expect(spent).toMatchObject({ outcome: 'partial', canContinue: true, errors: [{ code: 'daily-limit' }] });
  expect(spent.errors[0]!.remedy).toContain('--continue');

  const run = project.start({ continues: true }, (event) => {
    if (event.type === 'progress' && event.progress.phase === 'ask' && event.progress.done === 3) {
      run.cancel();
    }
  });
  expect((await run.result).report).toMatchObject({ outcome: 'cancelled', canContinue: true });
  expect(await project.run({ continues: true })).toMatchObject({ outcome: 'complete', cache: { hits: 3 } });
  expect(new Set(project.runtime.prompts).size).toBe(project.runtime.prompts.length);
});

test('without the cache Continue is not offered, and is refused before anything is sent', async () => {
  const project = await large();
  const uncached = { ...settings, cache: { enabled: false } };
  await expect(project.run({ settings: uncached, continues: true })).rejects.toThrow(InputError);
  expect(project.runtime.calls).toEqual([]);
  const report = await project.run({ settings: uncached });
  expect(report.canContinue).toBeUndefined();
  expect(report.errors[0]!.remedy).toContain('Continue needs the cache');
  const { notices } = await project.run({ settings, continues: true });
  expect(notices.map(({ code }) => code)).toContain('nothing-to-continue');
});

test('Continue is not offered for a task that no fresh budget would hold', async () => {
  const project = await projectWith(
    { 'a.js': source(0), 'long.js': `${source(1).repeat(8)}// ${'word '.repeat(14_000)}\n` },
    model,
  );
  let report = await project.run({ settings });
  for (let runs = 0; report.canContinue && runs < 5; runs++) {
    report = await project.run({ settings, continues: true });
  }
  expect(report).toMatchObject({
    canContinue: undefined,
    skippedFiles: [{ file: 'long.js', reason: 'budget' }],
  });
});

test('a stored report knows its imports, so that Continue keeps their findings', async () => {
  const log = { version: '2.1.0', runs: [{ tool: { driver: { name: 'scanner' } }, results: [] }] };
  const project = await projectWith({ 'a.js': 'add(1, 2);\n', 'scan.sarif': JSON.stringify(log) });
  const sarifFiles = [join(project.root, 'scan.sarif')];
  const { id } = await project.run({ sarifFiles });
  expect(await project.executor().history.load(project.root, id)).toMatchObject({ sarifFiles });
});

test('a preview counts judging apart, and cached tasks not at all', async () => {
  const route = "const app = require('express')();\napp.get('/', (req, res) => eval(req.query.code));\n";
  const project = await projectWith({ 'route.js': route }, [{ text: answer() }]);
  const first = (await project.run({ dryRun: true })).plan;
  expect(first).toMatchObject({
    requests: 1,
    tokenBudget: 500_000,
    later: { requests: 1, files: ['route.js'] },
  });
  expect((await project.run()).activity.requests).toBe(2);
  expect((await project.run({ dryRun: true })).plan).toMatchObject({
    tasks: [{ cached: true }],
    files: [],
    requests: 0,
    estimatedTokens: 0,
    later: { requests: 0 },
  });
});

test('usage has each run’s tokens, tool calls, retries and fallbacks, and outlives a damaged record', async () => {
  const project = await projectWith({ 'a.js': 'add(1, 2);\n' }, [
    { failure: { code: 'quota-exhausted' } },
    {
      text: answer(),
      hiddenRetries: 1,
      calls: [
        ['read_file', { path: 'a.js' }],
        ['read_file', { path: 'b.js' }],
      ],
    },
  ]);
  const withFallback = { settings: { fallbackModel: 'second' } };
  await project.run(withFallback);
  await project.run(withFallback);
  await project.run({ dryRun: true });
  await project.run({ settings: { runtime: 'none' } });
  expect(await readdir(join(project.home, 'usage'))).toHaveLength(2);
  await writeFile(join(project.home, 'usage', '9-damaged.json'), '{');

  expect(await project.executor().usage(settingsSchema.parse({}))).toMatchObject({
    today: { requests: 5, requestLimit: 1000, tokens: 220 },
    runs: [
      { title: 'Security', outcome: 'complete', requests: 0, cachedTasks: 1, fallbacks: 0 },
      { requests: 5, retries: 1, fallbacks: 1, toolCalls: [{ tool: 'read_file', calls: 2, denied: 1 }] },
    ],
  });
});
