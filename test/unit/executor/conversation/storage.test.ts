// @module-tag slow
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../../../support/answers';
import { conversationIn, FILES, says } from '../../../support/conversation';
import { ScriptedRuntime } from '../../../support/scripted-runtime';

const SAMPLE = join(import.meta.dirname, '../../../fixtures/formats/v1/conversation.json');

test('continues after a restart on another runtime, and is removed with its report', async () => {
  const chat = await conversationIn(FILES, [says('Earlier answer.')]);
  await chat.say('Explain @src/mail.js');
  expect(await readFile(chat.file, 'utf8')).not.toContain('MAIL_BODY');
  await chat.restart();
  const other = new ScriptedRuntime([says('Later.')]);
  Object.assign(other, { destinationId: 'other', contextWindow: 8192, supportsTools: false });
  await chat.say('More?', { runtimes: [other] });
  expect(JSON.stringify(other.calls[0]!.messages)).toMatch(/MAIL_BODY.*Earlier answer\..*More\?/);
  expect((await chat.load()).turns).toHaveLength(2);
  await chat.executor().history.remove(chat.root, chat.report.id);
  expect(existsSync(chat.file)).toBe(false);

  await chat.say('Still open?');
  await chat.run({ settings: { runtime: 'none' } });
  expect(existsSync(chat.file)).toBe(true);
  await utimes(chat.file, 0, 0);
  await chat.run({ settings: { runtime: 'none' } });
  expect(existsSync(chat.file)).toBe(false);
});

test('/clear under a finding deletes only what was asked there', async () => {
  const chat = await conversationIn({ 'keys.js': `const token = '${GITHUB_TOKEN}';\n` });
  const findingId = chat.report.findings[0]!.id;
  await chat.say('About the report?');
  await chat.say('Summarized, about the finding?', { findingId });
  await chat.say('/compress', { findingId });
  await chat.say('Later, about the finding?', { findingId });

  const { transcript } = await chat.begin('/clear', { findingId }).result;
  expect(transcript).toMatchObject({ turns: [{ text: 'About the report?' }], summarizedTurns: 1 });
  expect(await chat.load()).toEqual(transcript);
  await chat.say('And now?');
  expect(chat.sent()).not.toContain('about the finding');
});

test('a report that continues another goes on with its conversation', async () => {
  const chat = await conversationIn();
  await chat.say('First?');
  const { conversations } = chat.executor();
  await conversations.carryOver(chat.root, chat.report.id, 'next');
  expect(await conversations.load(chat.root, 'next')).toEqual(await chat.load());
  expect((await chat.load()).turns).toHaveLength(1);
});

test('turns that end at the same time are both kept', async () => {
  const chat = await conversationIn();
  await Promise.all([chat.say('One?'), chat.say('Two?')]);
  expect((await chat.load()).turns.map(({ text }) => text).sort()).toEqual(['One?', 'Two?']);
});

test('a damaged file is replaced only by /clear, and a newer one never', async () => {
  const chat = await conversationIn();
  await writeFile(chat.file, '{"formatVersion": 1, "da');
  await expect(chat.load()).rejects.toMatchObject({ code: 'corrupt' });
  await expect(chat.say('Why?')).rejects.toThrow(/damaged.*\/clear/);
  await chat.begin('/clear').result;
  expect(await chat.load()).toEqual({ turns: [], summarizedTurns: 0 });

  const newer = '{"formatVersion": 2, "data": {}}';
  await writeFile(chat.file, newer);
  await expect(chat.say('Why?')).rejects.toThrow('a newer Pollux');
  await expect(chat.say('/clear')).rejects.toThrow('a newer Pollux');
  expect(await readFile(chat.file, 'utf8')).toBe(newer);
  expect(chat.runtime.calls).toEqual([]);
});

test('an answer that cannot be stored is still shown, and says so', async () => {
  const chat = await conversationIn();
  const consent = async () => (await mkdir(chat.file)) === undefined;
  const turn = await chat.say('Why?', { consent });
  expect(turn).toMatchObject({ report: { summary: 'Yes.' }, notes: [{ code: 'store-unwritable' }] });
});

test('a version 1 conversation opens whole, and goes on', async () => {
  const chat = await conversationIn();
  await copyFile(SAMPLE, chat.file);
  const { data } = JSON.parse(await readFile(SAMPLE, 'utf8'));
  expect(await chat.load()).toEqual({ turns: data.turns, summarizedTurns: 1 });
  await chat.say('More?');
  expect(chat.sent()).toMatch(/The goal is a safe query\.[\s\S]*MAIL_BODY[\s\S]*It sends mail\./);
});
