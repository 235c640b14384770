import { expect, test } from 'vitest';
import { describePlan } from '../../../src/extension/runs/consent-text';
import { answer, DB_JS } from '../../support/answers';
import { terminalIn } from '../../support/pollux-cli';
import { servedProject } from './served-project';

const FILES = { 'db.js': DB_JS };

test.each([
  ['gemini-api', /Cost: With a paid key.*Use of your code: With an unpaid key, Google may train/s],
  ['openai', /Cost: OpenAI bills each token.*30 days/s],
])('the preview for %s says what it costs and may do with the code', async (runtime, words) => {
  // A dry run contacts no service.
  const { pollux } = await terminalIn(FILES, undefined, { installed: false, signedIn: false });
  const { stdout } = await pollux('security', '--runtime', runtime, '--dry-run');
  expect(stdout.replace(/\s+/g, ' ')).toMatch(words);
});

test('the question gives the rate that a server lists, and claims nothing else of it', async () => {
  const models = [
    { id: 'large', context_length: 128_000, pricing: { prompt: '0.0000025', completion: '0.00001' } },
  ];
  const { run } = await servedProject(FILES, [{ text: answer() }], models);
  const text = describePlan((await run({ dryRun: true })).plan!);
  expect(text).toContain('Cost: The rate of large is $2.5 a million tokens in, and $10 out');
  expect(text).not.toContain('Use of your code');
});
