import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { LOOKUP_REFUSALS } from '../../../src/report/lookup-refusals';
import {
  type Step,
  stepsAfter,
  stepsFor,
  stepsForLookups,
  terminalAdvice,
} from '../../../src/report/next-steps';
import { securityReport } from '../../views/samples';

const problem = (code: string, more = {}) => ({ code, message: 'It went wrong.', ...more });
const labels = (steps: Step[]) => steps.map(({ label }) => label);
const SETTINGS = [manifest.contributes.configuration]
  .flat()
  .flatMap(({ properties }) => Object.keys(properties));

test.each([
  ['bad-key', ['Set API Key', 'Choose Model', 'Check Setup']],
  ['truncated-answer', ['Choose Model']],
  ['runtime-error', ['Choose Model', 'Check Setup', 'Show Log']],
  ['restricted-mode', ['Manage Workspace Trust']],
  ['lookup-failed', ['Show Log']],
  ['budget', ['Raise Token Budget']],
  ['timeout', ['Raise Time Limit', 'Choose Model']],
  ['daily-limit', ['Raise Daily Limit']],
  ['rate-limited', ['Lower Request Rate', 'Choose Model']],
  ['quota-exhausted', ['Set Fallback Model', 'Choose Model']],
  ['context-window', ['Choose Model', 'Set Context Window']],
  ['tools-refused', ['Choose Model', 'Turn Off Tools']],
  ['deadline', ['Exclude Files']],
  ['empty-test-folder', ['Set Test Folders']],
  ['import-unplaced', ['Import Again']],
  ['import-incomplete', ['Import Again']],
  ['shallow-clone', ['Copy Git Command']],
  ['notes-unreadable', ['Edit Notes']],
  ['reading-cut', ['Raise Token Budget']],
  ['packages-withheld', ['Name Public Packages', 'Name Public Mirrors']],
  ['planned-again', []],
])('the problem %s leads to %j', (code, expected) => {
  const steps = stepsFor([problem(code)], 'gemini-api');
  expect(labels(steps)).toEqual(expected);
  const settings = steps.flatMap(({ message }) =>
    message.type === 'openSetting' ? `pollux.${message.setting}` : [],
  );
  expect(SETTINGS).toEqual(expect.arrayContaining(settings));
});

test('the key that is asked for is the runtime’s, and the editor’s models have none', () => {
  const first = (runtime: string) => stepsFor([problem('not-signed-in')], runtime)[0]?.message.type;
  expect(['gemini-cli', 'openai', 'vscode'].map(first)).toEqual(['setApiKey', 'setServerKey', 'chooseModel']);
});

test('a problem in a file opens that file, once', () => {
  const ignored = problem('setting-ignored', { file: '.pollux/config.json' });
  expect(stepsFor([ignored, ignored])).toEqual([
    { label: 'Open config.json', message: { type: 'openFile', file: '.pollux/config.json' } },
  ]);
});

test('a notice gets its step, but does not send the reader of a good run to another model', () => {
  const report = securityReport({ notices: [problem('tools-refused')] });
  expect(labels(stepsAfter(report))).toEqual(['Turn Off Tools']);
  expect(stepsAfter({ ...report, outcome: 'cancelled' })).toEqual([]);
});

test('packages that were not looked up lead to what kept them back', () => {
  const { off, restricted, declined, dryRun } = LOOKUP_REFUSALS;
  expect([off, restricted, declined, dryRun].map(({ message }) => labels(stepsForLookups(message)))).toEqual([
    ['Turn On Look-ups'],
    ['Manage Workspace Trust'],
    ['Look Up Packages'],
    [],
  ]);
});

test('the terminal names the flags that an error’s own words do not', () => {
  const advice = (...errors: ReturnType<typeof problem>[]) =>
    terminalAdvice(securityReport({ outcome: 'failed', errors }));
  expect(advice(problem('bad-key'))).toBe(
    'Use --model to try another model, or pollux doctor to check the set-up.',
  );
  expect(advice(problem('budget', { remedy: 'Raise --token-budget.' }))).toBe('');
});
