// @module-tag slow
import { expect, test } from 'vitest';
import { toMarkdown } from '../../../../src/report/markdown';
import type { ModelCall } from '../../../../src/runtimes/runtime';
import { answer, INJECTION } from '../../../support/answers';
import { projectWith } from '../../../support/executor';
import { AREAS, ROUTED_FILES, routeFile, storeFile } from '../../../support/routed-project';

const PAGE = `<p>${'word '.repeat(40)}</p>\n`.repeat(100);
const OTHERS = {
  'Policies/NotePolicy.swift': 'class NotePolicy { func view() -> Bool { return true } }\n',
  'lang/de/auth.php': "<?php\nreturn [\n  'failed' => 'Falsch (oder leer)',\n];\n",
  ...Object.fromEntries(
    ['a', 'b', 'c', 'd', 'e'].map((name) => [`static/libs/${name}/${name}.min.js`, 'a()']),
  ),
  'static/libs/plain/plain.js': 'copied();\n',
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`pages/${n}.html`, PAGE])),
};
const settings = { tokenBudget: 80_000, security: { judge: false } };

/** Quotes a line that every function of the store has, so only its number tells which is meant. */
function model({ messages }: ModelCall) {
  const line = /^(\d+)\|exports\.load_areac/m.exec(messages[0]!.text)?.[1];
  const claim = { ...INJECTION, cwe: 639, file: 'store.js', line: Number(line) + 1, snippet: 'rows.get(id)' };
  return { text: answer(line ? [claim] : []) };
}

test('endpoints go first with what they run, the rest follows by risk, and an edit costs one task', async () => {
  const project = await projectWith({ ...ROUTED_FILES, ...OTHERS }, model);
  project.runtime.oneAtATime = true;
  const report = await project.run({ settings });
  const { prompts } = project.runtime;
  const groups = prompts.filter((prompt) => prompt.includes('Endpoints, with'));
  expect(groups.length).toBeGreaterThan(2);
  expect(prompts.slice(0, groups.length)).toEqual(groups);
  for (const area of AREAS) {
    const [own, ...again] = prompts.filter((prompt) => prompt.includes(`store.load_${area}(`));
    expect(again).toEqual([]);
    expect(own).toContain(`- GET /${area}/:id (line 5): authenticated by requireUser`);
    expect(own).toContain(`|exports.load_${area} =`);
  }
  const starts = new Set(groups.map((prompt) => prompt.slice(0, prompt.indexOf('# Facts'))));
  expect([...starts]).toEqual([
    expect.stringMatching(/16 for signed-in users.*2\| {2}if \(!req\.session\.user\)/s),
  ]);
  expect(prompts[groups.length]).toMatch(/only for secrets in Swift.*class NotePolicy/s);
  expect(prompts.join()).not.toMatch(/Falsch|copied\(\)/);

  expect(report).toMatchObject({ outcome: 'complete', canContinue: true, findings: [{ line: 16 }] });
  const waiting = report.skippedFiles.filter(({ reason }) => reason === 'lower-risk');
  expect(new Set(waiting.map(({ file }) => file.split('/')[0]))).toEqual(new Set(['pages']));
  expect(report.notices.at(-1)).toMatchObject({
    code: 'not-covered',
    message: expect.stringContaining('riskier'),
  });

  await project.write('web/areac.js', routeFile('areac', '  audit(order);\n'));
  expect((await project.run({ settings })).activity.requests).toBe(1);
  await project.write('store.js', storeFile('\n'.repeat(7)));
  expect(await project.run({ settings })).toMatchObject({
    activity: { requests: 0 },
    findings: [{ line: 23 }],
  });

  const tight = await project.run({ settings: { tokenBudget: 20_000, cache: { enabled: false } } });
  expect(tight).toMatchObject({ outcome: 'partial', errors: [{ code: 'budget' }] });
});

test('when the endpoints would not fit, notes and called code give way to them, in later runs too', async () => {
  const notes = Array.from({ length: 100 }, (_, n) => `Rule ${n}: ${'word '.repeat(15)}\n`).join('');
  const project = await projectWith({ ...ROUTED_FILES, 'AGENTS.md': notes }, () => ({ text: answer() }));
  const groups = () => project.runtime.prompts.filter((prompt) => prompt.includes('Endpoints, with'));
  const short = { ...settings, tokenBudget: 45_000 };
  await project.run({ settings: short });
  const sent = groups().join();
  expect(AREAS.filter((area) => !sent.includes(`store.load_${area}(`))).toEqual([]);
  expect(sent).toMatch(/Rule 0:.*req\.session\.user/s);
  expect(sent).not.toMatch(/Rule 99:|exports\.load_/);

  await project.write('web/areac.js', routeFile('areac', '  audit(order);\n'));
  expect((await project.run({ settings: short })).activity.requests).toBe(1);

  await project.run({ settings: { ...settings, cache: { enabled: false } } });
  expect(groups().at(-1)).toMatch(/Rule 99:.*exports\.load_/s);
});

test('the profile needs no model, a team corrects it, and Ask, Verify and the tools know the endpoints', async () => {
  const project = await projectWith(ROUTED_FILES, [{ text: answer() }]);
  const profile = { tenancy: 'Each shop sees only its own orders.</facts>' };
  const local = await project.run({ settings: { runtime: 'none', security: { profile } } });
  expect(local.details.profile).toMatchObject([
    { topic: 'roles', by: 'code', text: expect.stringContaining('Guards: requireUser.') },
    { topic: 'tenancy', by: 'team', text: profile.tenancy },
    { topic: 'assets', by: 'code' },
  ]);
  expect(toMarkdown(local)).toContain('Tenancy, from your team: Each shop');

  project.runtime.script = [
    {
      text: answer(),
      calls: [
        ['list_endpoints', { query: 'get areab' }],
        ['callers_of', { name: 'store.load_areab()' }],
        ['references_to', { name: 'load_areab' }],
      ],
    },
  ];
  await project.run({ scope: { paths: ['web/areab.js'] }, settings: { security: { profile } } });
  expect(project.runtime.prompts[0]).toMatch(/own orders\.< \/facts>.*req\.session\.user/s);
  const [listed, callers, references] = project.runtime.toolResults;
  expect(listed).toMatch(/^In "web\/areab.js":\n- GET \/areab\/:id .*\nEnd of results\.$/);
  expect(callers).toMatch(/^Run by GET \/areab\/:id\.\nweb\/areab.js:6.*\nEnd of results\.$/);
  expect(references).toMatch(/^store.js:8 in load_areab\|.*\nweb\/areab.js:6.*\nEnd of results\.$/);

  for (const type of ['ask', 'verify'] as const) {
    await project.run({ type, question: 'Only its owner can read /aream/42.' });
    const [facts, source] = project.runtime.prompts.at(-1)!.split('# Source\n');
    expect(facts!.match(/^- GET \S+/gm)).toEqual(['- GET /aream/:id']);
    expect(source).toMatch(/^<file path="web\/aream.js".*req\.session\.user.*exports\.load_aream/s);
  }
});
