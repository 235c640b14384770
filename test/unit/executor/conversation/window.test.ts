// @module-tag slow
import { expect, test } from 'vitest';
import type { ModelCall } from '../../../../src/runtimes/runtime';
import { estimateTokens } from '../../../../src/runtimes/tokens';
import { conversationIn, FILES, says } from '../../../support/conversation';

const isSummary = ({ system }: ModelCall) => system.includes('You summarize');
const LONG = 'A long answer. '.repeat(200);
const talkative = (call: ModelCall) => says(isSummary(call) ? 'THE GOAL SO FAR' : LONG);
const settings = { lightModel: 'light' };

test.each([8192, 16_384])('a long conversation stays within a window of %i', async (contextWindow) => {
  const chat = await conversationIn(FILES, talkative);
  chat.runtime.contextWindow = contextWindow;
  const editorContext = { openFiles: ['lib/cart.js'] };
  await chat.say('Explain @src/mail.js', { settings, editorContext });
  for (let turn = 0; turn < 12; turn++) {
    expect((await chat.say(`Question ${turn}?`, { settings, editorContext })).report!.summary).toBe(
      LONG.trim(),
    );
  }
  for (const { system, messages, tools } of chat.runtime.calls) {
    const tokens = estimateTokens(system, JSON.stringify(tools), ...messages.map(({ text }) => text));
    expect(tokens).toBeLessThan(contextWindow * 0.75);
  }
  expect(new Set(chat.runtime.calls.filter(isSummary).map(({ model }) => model))).toEqual(new Set(['light']));
  expect(chat.messages()[0]).toMatch(
    /Security report[\s\S]*THE GOAL SO FAR[\s\S]*src\/mail\.js[\s\S]*Open files/,
  );
  const { turns, summarizedTurns } = await chat.load();
  expect(turns).toHaveLength(13);
  expect(summarizedTurns).toBeGreaterThan(0);
  expect(turns.flatMap(({ notes }) => notes)).toContainEqual(expect.objectContaining({ code: 'summarized' }));
});

test('a conversation from a large window is summarized in steps for a small one', async () => {
  const chat = await conversationIn(FILES, talkative);
  for (let turn = 0; turn < 8; turn++) {
    await chat.say(`Question ${turn}?`);
  }
  Object.assign(chat.runtime, { contextWindow: 4096, supportsTools: false });
  expect((await chat.say('Last?')).report!.outcome).toBe('complete');
  const summarized = chat.runtime.calls.filter(isSummary).map(({ messages }) => messages[0]!.text);
  expect(summarized.length).toBeGreaterThan(1);
  expect(summarized.join().match(/Question \d/g)).toHaveLength(8);
});

test('/compress summarizes every turn, shows no draft, and loses nothing if it fails', async () => {
  const chat = await conversationIn(FILES, [
    says('ANSWER'),
    says(''),
    says(''),
    says('Two.'),
    says('SUMMARY'),
    says('Yes.'),
  ]);
  await chat.say('One?');
  expect((await chat.say('/compress')).report).toMatchObject({
    outcome: 'failed',
    errors: expect.arrayContaining([expect.objectContaining({ code: 'summary-failed' })]),
  });
  await chat.say('Two?');
  expect(chat.sent()).toContain('ANSWER');

  const drafts: string[] = [];
  const { transcript } = await chat.begin('/compress', {}, ({ answer }) => drafts.push(answer)).result;
  expect(drafts.join('')).toBe('');
  expect(transcript.summarizedTurns).toBe(3);
  await chat.say('Three?');
  expect(chat.messages()).toEqual([expect.stringContaining('SUMMARY')]);
});

test('an empty summary is not cached, so /compress can be tried again', async () => {
  const chat = await conversationIn(FILES, [says('ANSWER'), says(''), says(' '), says('SUMMARY')]);
  await chat.say('One?');
  expect((await chat.say('/compress')).report).toMatchObject({ outcome: 'failed' });
  expect((await chat.say('/compress')).notes).toMatchObject([{ code: 'summarized' }]);
});

test('a question that fails after a summary has failed, and the summary is kept', async () => {
  const chat = await conversationIn(FILES, [
    says(LONG.repeat(4)),
    says('SUMMARY'),
    { text: 'I cannot help with that.' },
  ]);
  await chat.say('One?');
  chat.runtime.contextWindow = 8192;
  expect((await chat.say('Two?')).report).toMatchObject({ outcome: 'failed', summary: '' });
  expect((await chat.load()).summarizedTurns).toBe(1);
});

test('a question that cannot fit is said so before anything is sent', async () => {
  const chat = await conversationIn();
  await chat.say('One?');
  chat.runtime.contextWindow = 8192;
  const { report } = await chat.say('why '.repeat(5000));
  expect(report).toMatchObject({ outcome: 'failed', errors: [{ code: 'prompt-too-large' }] });
  expect(chat.runtime.calls).toHaveLength(1);
});
