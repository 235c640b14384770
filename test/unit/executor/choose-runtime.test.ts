import { expect, test, vi } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import { checkSetup } from '../../../src/executor/models/check-setup';
import { chooseRuntime } from '../../../src/executor/models/choose-runtime';
import { commonFailure, FailureError } from '../../../src/runtimes/failures';

function runtime(name: string, code?: string, loopback = false) {
  return {
    name,
    title: name.toUpperCase(),
    destination: vi.fn(async () => ({ id: name, label: name, loopback })),
    readiness: vi.fn(async () => ({ problem: code && { code, message: `It is ${code}.` }, facts: [] })),
    describeModel: async () => ({ name: 'first', contextWindow: 4096 }),
    run: vi.fn(() => [{ type: 'end' }]),
    listModels: vi.fn(async () => [{ name: 'first' }]),
  };
}

function auto(runtimes, agreed: string[] = [], request = {}) {
  const settings = settingsSchema.parse({});
  const consents = { has: async (_root, id) => agreed.includes(id) };
  const asking = { settings, runtimes, trusted: true, consent: async () => true, ...request };
  return chooseRuntime(asking, consents, new AbortController().signal);
}

test('auto prefers a destination that was agreed to, and wakes no runtime after it', async () => {
  const runtimes = [runtime('a'), runtime('b'), runtime('vscode')];
  expect(await auto(runtimes, ['b'])).toMatchObject({ runtime: { name: 'b' }, hasConsent: true });
  expect(runtimes[2]!.destination).not.toHaveBeenCalled();
});

test('when the agreed destination is down, another needs consent of its own', async () => {
  const runtimes = [runtime('hosted'), runtime('local', 'network', true)];
  expect(await auto(runtimes, ['local'])).toMatchObject({ runtime: { name: 'hosted' }, hasConsent: false });
  expect(await auto(runtimes, ['local'], { consent: 'stored-only' })).toMatchObject({
    kind: 'none',
    why: { code: 'network' },
  });
});

test('a dry run previews the runtime that is ready, or else the first', async () => {
  const missing = runtime('a', 'not-installed');
  expect((await auto([missing, runtime('b')], [], { dryRun: true })).runtime.name).toBe('b');
  expect((await auto([missing], [], { dryRun: true })).runtime.name).toBe('a');
});

test('with nothing ready, the notice names the ways in, and any real fault', async () => {
  const runtimes = [runtime('a', 'version-too-old'), runtime('b', 'not-signed-in')];
  expect((await auto(runtimes)).why).toEqual({
    code: 'no-model-ready',
    message: 'No model is ready. A: It is version-too-old.',
    remedy: expect.stringMatching(/Gemini CLI.*GEMINI_API_KEY.*OPENAI_BASE_URL/),
  });
  expect((await auto([...runtimes, runtime('vscode', 'not-installed')])).why.remedy).toMatch(
    /Choose Model.*Copilot/,
  );
});

test('without consent, the notice names each runtime that the run could take', async () => {
  const runtimes = [runtime('a'), runtime('b'), runtime('c', undefined, true)];
  const remedy = async (offline) =>
    (await auto(runtimes, [], { consent: 'stored-only', offline })).why.remedy;
  expect(await remedy(false)).toContain('--runtime a, b or c to');
  expect(await remedy(true)).toContain('--runtime c to');
});

test.each([
  ['auto', false, ['gemini-api', 'openai']],
  ['auto', true, ['openai']],
  ['gemini-api', false, ['gemini-api']],
  ['gemini-cli', false, []],
  ['none', false, []],
])('a live check with runtime %s, offline %s, tries %j', async (chosen, offline, tried) => {
  const runtimes = [
    runtime('gemini-cli', 'not-installed'),
    runtime('gemini-api'),
    runtime('openai', undefined, true),
  ];
  await checkSetup(runtimes, settingsSchema.parse({ runtime: chosen }), { live: true, offline });
  const asked = runtimes.filter(({ run }) => run.mock.calls.length > 0);
  expect(asked.map(({ name }) => name)).toEqual(tried);
});

test('a key that the listing rejects is not ready, while a missing list is only noted', async () => {
  const runtimes = (['bad-key', 'model-not-found'] as const).map((code) => ({
    ...runtime(code),
    listModels: () => Promise.reject(new FailureError(commonFailure(code))),
  }));
  const checks = await checkSetup(runtimes, settingsSchema.parse({}), { live: false, listModels: true });
  expect(checks.map((check) => [check.readiness.problem?.code, check.listingProblem?.code])).toEqual([
    ['bad-key', undefined],
    [undefined, 'model-not-found'],
  ]);
});
