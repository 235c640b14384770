// recorded-runs.jsonl is the output of Gemini CLI 0.72.0 against the stand-in, less stack traces, paths and the prompt.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ReplyRestorer } from '../../../../src/runtimes/gemini-cli/at-signs';
import { classifyFailure } from '../../../../src/runtimes/gemini-cli/classify-failure';
import { Conversation } from '../../../../src/runtimes/gemini-cli/conversation';
import type { RuntimeEvent } from '../../../../src/runtimes/runtime';
import { modelCall } from '../../../integration/gemini-cli/harness';

const recordings: { name: string; exitCode: number; stdout: object[]; stderr: string[] }[] = readFileSync(
  new URL('recorded-runs.jsonl', import.meta.url),
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function replay(name: string) {
  const { exitCode, stdout, stderr } = recordings.find((recording) => recording.name === name)!;
  const events: RuntimeEvent[] = [];
  const call = modelCall({ maxTurns: 2 });
  const conversation = new Conversation(call, new ReplyRestorer(new Set()), (event) => events.push(event));
  for (const line of ['A warning that is no JSON', ...stdout.map((event) => JSON.stringify(event))]) {
    conversation.onStdout(line);
  }
  for (const line of stderr) {
    conversation.onStderr(line);
  }
  const failure = conversation.finish({ exitCode, stderr: stderr.join('\n') }, (text) => text);
  return { events, failure, halted: conversation.halted.aborted };
}

it.each([
  ['rate-limit', 'rate-limited', 'You exceeded your current quota', 2000],
  ['rate-limit-45', 'rate-limited', 'retry after 45s', 45_000],
  ['daily-quota', 'quota-exhausted', 'daily quota'],
  ['overloaded', 'service-unavailable', 'overloaded'],
  ['own-retry', 'service-unavailable', 'It said: The model is overloaded'],
  ['internal', 'service-unavailable', 'internal error'],
  ['bad-key', 'bad-key', 'API key not valid'],
  ['forbidden', 'permission-denied', 'does not have permission'],
  ['no-model', 'model-not-found', 'is not found'],
  ['too-many-tokens', 'prompt-too-large', 'token count'],
  ['over-window', 'prompt-too-large', 'context window'],
  ['refused', 'network', 'fetch failed'],
  ['timed-out', 'network', 'fetch failed'],
  ['cut', 'network', 'terminated'],
  ['eof', 'network', 'without a finish reason'],
  ['safety', 'blocked', 'safety settings'],
  ['recitation', 'blocked', 'recitation'],
  ['prompt-blocked', 'blocked', 'sent nothing back'],
  ['empty', 'empty-answer', 'empty response'],
  ['turn-limit', 'turn-limit', 'limit on turns'],
  ['no-sign-in', 'not-signed-in', 'not signed in'],
])('takes the run "%s" for %s', (name, code, words, retryAfterMs?) => {
  expect(replay(name).failure).toEqual({
    code,
    message: expect.stringContaining(words),
    remedy: expect.any(String),
    helpUrl: expect.stringMatching(/^https:/),
    retryAfterMs,
  });
});

it('passes on a truncated answer, which the CLI does not mark', () => {
  const { events, failure } = replay('truncated');
  expect(failure).toBeUndefined();
  expect(events.flatMap((event) => (event.type === 'text' ? event.text : [])).join('')).toBe('{"summ');
  expect(events.at(-1)).toMatchObject({ usage: { prompt: 400, completion: 25, total: 425 } });
});

it('ends a CLI that is about to retry, and no other', () => {
  expect(recordings.map(({ name }) => name).filter((name) => replay(name).halted)).toEqual(['own-retry']);
});

it("counts the CLI's own fallback as a retry", () => {
  expect(replay('lite-overloaded').events).toEqual([
    { type: 'request', retry: false },
    { type: 'request', retry: true },
  ]);
});

// These are not recorded: they follow the CLI's source.
it.each([
  [429, 'Your quota will reset after 20s.', 'rate-limited', 20_000],
  [429, 'Your quota will reset after 2h3m4s.', 'quota-exhausted', 7_384_000],
  [173, 'Quota exceeded, limit: 0. Please retry in 1.5s.', 'quota-exhausted', 1500],
  [503, 'Unavailable.', 'service-unavailable', undefined],
  [145, 'Invalid credentials.', 'not-signed-in', undefined],
  [52, 'Error in settings.json', 'runtime-error', undefined],
  [55, 'Not a trusted directory.', 'runtime-error', undefined],
])('takes exit code %i with "%s" for %s', (exitCode, reported, code, retryAfterMs) => {
  const failure = classifyFailure({ exitCode, reported, stderr: '' });
  expect([failure.code, failure.retryAfterMs]).toEqual([code, retryAfterMs]);
});
