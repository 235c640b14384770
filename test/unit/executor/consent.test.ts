import { expect, test, vi } from 'vitest';
import type { Plan } from '../../../src/report/plan';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { projectWith } from '../../support/executor';

const FILES = {
  'src/db.js': `${DB_JS}const token = '${GITHUB_TOKEN}';\n`,
  '.gitignore': '*.log\n',
  'a.log': 'x',
};
const open = () => projectWith(FILES, [{ text: answer() }]);
const auto = { runtime: 'auto' };

test('consent is asked once a folder and destination, with what would be sent', async () => {
  const project = await open();
  const consent = vi.fn(async (_plan: Plan) => true);
  await project.run({ settings: auto, consent });
  expect(consent.mock.calls[0]![0]).toMatchObject({
    destination: 'a script',
    files: ['src/db.js'],
    maskedSecrets: 1,
    withheld: [{ file: 'a.log', reason: 'ignored' }],
  });

  await project.restart();
  expect(await project.run({ settings: auto, consent: 'stored-only' })).toMatchObject({
    runtime: 'gemini-cli',
  });
  project.runtime.destinationId = 'elsewhere';
  await project.run({ settings: auto, consent });
  await project.executor().forgetConsent(project.root);
  await project.run({ settings: auto, consent });
  expect(consent).toHaveBeenCalledTimes(3);
});

test.each([
  ['no-consent', { consent: 'stored-only' }],
  ['consent-declined', { consent: async () => false }],
  ['restricted-mode', { trusted: false }],
  ['offline', { offline: true }],
] as const)('sends nothing, and says why: %s', async (code, overrides) => {
  const project = await open();
  const report = await project.run({ settings: auto, ...overrides });
  expect(report).toMatchObject({ outcome: 'complete', runtime: 'none', notices: [{ code }], modelFiles: [] });
  expect(report.findings).toHaveLength(1);
  expect(project.runtime.calls).toEqual([]);
});

test('naming a runtime is consent for that run only', async () => {
  const project = await open();
  await project.run();
  expect(await project.run({ settings: auto, consent: 'stored-only' })).toMatchObject({ runtime: 'none' });
});

test('a runtime that is not ready fails the run if it was named, and not otherwise', async () => {
  const project = await open();
  project.runtime.problem = { code: 'not-installed', message: 'Missing.', remedy: 'Install it.' };
  expect(await project.run()).toMatchObject({ outcome: 'failed', errors: [project.runtime.problem] });
  expect(await project.run({ settings: auto })).toMatchObject({
    outcome: 'complete',
    notices: [{ code: 'not-installed', remedy: 'Install it.' }],
  });
});

test('a dry run has a plan, and neither sends nor stores', async () => {
  const project = await open();
  const report = await project.run({ dryRun: true, settings: auto, consent: 'stored-only' });
  expect(report).toMatchObject({ outcome: 'planned', plan: { requests: 1, files: ['src/db.js'] } });
  expect(project.runtime.calls).toEqual([]);
  expect(await project.executor().history.list(project.root)).toEqual([]);
});

test('a run can be cancelled while the question is open', async () => {
  const project = await open();
  const run = project.start({ settings: auto, consent: () => new Promise(() => run.cancel()) });
  expect((await run.result).report).toMatchObject({ outcome: 'cancelled', runtime: 'none' });
});
