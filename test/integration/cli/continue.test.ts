import { expect, test } from 'vitest';
import { reportSchema } from '../../../src/report/report';
import { usageSchema } from '../../../src/report/usage';
import { answer } from '../../support/answers';
import { promptOf } from '../../support/gemini-stand-in';
import { terminalIn } from '../../support/pollux-cli';

const SOURCE = `add(1, 2); // ${'word '.repeat(40)}\n`.repeat(100);
const FILES = { 'a.js': SOURCE, 'b.js': SOURCE, 'c.js': SOURCE };
const SCAN = ['security', '--runtime', 'gemini-api', '--token-budget', '15000'];
const JSON_FORMAT = ['--format', 'json'];

test('--continue goes on after the budget and after a kill, and usage shows each run', async () => {
  const { pollux, google } = await terminalIn(FILES, [{ text: answer() }]);
  const usage = async () => usageSchema.parse(JSON.parse((await pollux('usage', ...JSON_FORMAT)).stdout));
  const first = await pollux(...SCAN);
  expect(first.exitCode).toBe(3);
  expect(first.stdout).toMatch(/2 files did not fit the budget.*--continue/s);

  google.setScript((request) => (promptOf(request).includes('"c.js"') ? { hang: true } : { text: answer() }));
  const killed = pollux(...SCAN, '--continue', '--token-budget', '30000');
  const patiently = { timeout: 60_000, interval: 200 };
  await expect.poll(() => google.requests, patiently).toHaveLength(3);
  await expect.poll(async () => (await usage()).runs, patiently).toHaveLength(2);
  killed.kill('SIGKILL');
  await killed;

  google.setScript([{ text: answer() }]);
  const asked = google.requests.length;
  const last = await pollux(...SCAN, '--continue', ...JSON_FORMAT);
  expect(reportSchema.parse(JSON.parse(last.stdout))).toMatchObject({
    outcome: 'complete',
    modelFiles: Object.keys(FILES),
  });
  expect(google.requests.slice(asked).map(promptOf)).toEqual([expect.stringContaining('"c.js"')]);

  const { stdout } = await pollux('usage');
  expect(stdout).toContain('Requests: 4 of the quota of 1,000');
  expect(stdout).toMatch(/Complete.*Unfinished.*Partial/s);
  expect(await pollux(...SCAN, '--continue', '--no-cache')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('the cache, which is off'),
  });
}, 120_000);
