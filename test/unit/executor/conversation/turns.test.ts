import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { PendingTurn } from '../../../../src/report/conversation';
import type { Plan } from '../../../../src/report/plan';
import { answer, DB_JS, GITHUB_TOKEN, INJECTION } from '../../../support/answers';
import { conversationIn, FILES, says } from '../../../support/conversation';

const at = (file: string, line: number, selection?: { line: number; endLine: number }) => ({
  file,
  cursor: { line, column: 1 },
  selection: selection && { ...selection, column: 1, endColumn: 5 },
});

test('the first turn has the report and the whole editor context, later ones only what changed', async () => {
  const chat = await conversationIn(FILES, [says('One.'), says('Two.'), says('Three.')]);
  const editorContext = { openFiles: ['src/db.js', 'src/mail.js'], active: at('src/db.js', 4) };
  const first = await chat.say('Why?', { editorContext });
  expect(chat.lastMessage()).toContain(`${chat.report.findings[0]!.title} (`);
  expect(chat.lastMessage()).toContain('Open files, most recent first: "src/db.js", "src/mail.js"');
  expect(first.attachments.map(({ id }) => id)).toEqual(['active', 'open:src/mail.js']);

  const second = await chat.say('And so?', { editorContext });
  expect(chat.messages()).toHaveLength(3);
  expect(chat.messages()[1]).toContain('One.');
  expect(chat.lastMessage()).not.toMatch(/src\/|editor|report/i);
  expect(second.attachments).toEqual([]);

  const active = at('lib/cart.js', 2, { line: 2, endLine: 2 });
  const third = await chat.say('This?', {
    editorContext: { openFiles: ['lib/cart.js', 'src/db.js'], active },
  });
  expect(chat.lastMessage()).toMatch(
    /CART_BODY[\s\S]*Opened: "lib\/cart.js"\nClosed: "src\/mail.js"\nSelected/,
  );
  expect(chat.lastMessage()).not.toContain('src/db.js');
  expect(third.attachments.map(({ kind }) => kind)).toEqual(['active', 'selection', 'closed']);
  expect(third.report).toMatchObject({ summary: 'Three.', modelFiles: ['lib/cart.js', 'src/db.js'] });
  expect(await chat.executor().history.list(chat.root)).toHaveLength(1);
});

test('what the user removed is not sent, and comes with a later turn that keeps it', async () => {
  const chat = await conversationIn();
  const active = at('src/mail.js', 2, { line: 2, endLine: 2 });
  const editorContext = { openFiles: ['src/mail.js', 'lib/cart.js'], active };
  const without = ['active', 'selection', 'open:lib/cart.js'];
  const turn = await chat.say('What do sendMail and total do?', { editorContext, without });
  expect(chat.sent()).not.toMatch(/_BODY|Active file|Open files|Selected/);
  expect(turn.attachments).toEqual([]);
  await chat.say('And sendMail?', { editorContext, without: ['selection'] });
  expect(chat.sent()).toContain('Active file');
  expect(chat.sent()).not.toMatch(/MAIL_BODY|Selected/);
  await chat.say('Now?', { editorContext });
  expect(chat.lastMessage()).toMatch(/MAIL_BODY[\s\S]*Selected/);
  await chat.say('Gone?', {
    editorContext: { openFiles: ['src/db.js'] },
    settings: { editorContext: false },
  });
  expect(chat.sent()).not.toMatch(/Active file|Open files|Closed|Opened|any more/);
});

test('a finding comes with its code once, and is only named after that', async () => {
  const chat = await conversationIn();
  const { id: findingId, title, description } = chat.report.findings[0]!;
  await chat.say('Real?', { findingId });
  expect(chat.lastMessage()).toContain(description);
  expect(chat.lastMessage()).toContain('4|  return db.query');
  await chat.say('Sure?', { findingId });
  expect(chat.lastMessage()).toContain(title);
  expect(chat.lastMessage()).not.toContain(description);
  expect(chat.lastMessage()).not.toContain('db.query');
  await expect(chat.say('Why?', { findingId: 'other' })).rejects.toThrow('no longer in the report');
});

test('a file that changed is said so once, and its old text is not replayed', async () => {
  const chat = await conversationIn();
  await chat.say('Explain @src/mail.js');
  await chat.write('src/mail.js', 'NEW_BODY\n');
  const turn = await chat.say('Still?');
  expect(chat.lastMessage()).toContain('"src/mail.js" has changed');
  expect(chat.sent()).not.toContain('_BODY');
  expect(turn.report!.modelFiles).toEqual([]);
  await chat.say('And @src/mail.js now?');
  expect(chat.lastMessage()).toContain('NEW_BODY');
  expect(chat.lastMessage()).not.toContain('has changed');
});

test('text of a file that is now ignored or gone is not replayed, not even from an answer', async () => {
  const chat = await conversationIn(FILES, [says('It has:\n```js\nMAIL_BODY\n```\nNo more.'), says('Yes.')]);
  const findingId = chat.report.findings[0]!.id;
  await chat.say('Explain @src/mail.js and @lib', { findingId });
  await chat.write('.gitignore', 'mail.js\n');
  await rm(join(chat.root, 'src/db.js'));
  const plans: Plan[] = [];
  const consent = async (plan: Plan) => plans.push(plan) > 0;
  const turn = await chat.say('Still?', { consent, findingId });
  expect(chat.sent()).not.toMatch(/MAIL_BODY|db\.query|src\/db\.js:4/);
  expect(chat.sent()).not.toContain('No more.');
  expect(chat.sent()).toMatch(/CART_BODY[\s\S]*rests on a file that is now ignored/);
  expect(plans).toMatchObject([{ files: ['lib/cart.js'] }]);
  expect(turn).toMatchObject({ report: { modelFiles: ['lib/cart.js'] }, notes: [{ code: 'not-attached' }] });
});

test('evidence is checked, and secrets reach neither the model nor the store', async () => {
  const evidence = [INJECTION, { ...INJECTION, snippet: 'invented()' }];
  const chat = await conversationIn({ ...FILES, 'key.js': `const token = '${GITHUB_TOKEN}';\n` }, [
    { text: answer(evidence, { summary: `It is ${GITHUB_TOKEN}` }) },
  ]);
  const turn = await chat.say(`Is ${GITHUB_TOKEN} in @key.js?`);
  await chat.say(`/nonsense ${GITHUB_TOKEN}`);
  await chat.say('Sure?');
  expect(turn.report).toMatchObject({ findings: [{ line: 4 }], rejected: [{ reason: 'quote-not-found' }] });
  expect(chat.sent() + (await readFile(chat.file, 'utf8'))).not.toContain(GITHUB_TOKEN);
});

test('a failed or cancelled turn is kept, but the model never hears of it', async () => {
  const chat = await conversationIn(FILES, [
    { text: 'I cannot help with that.' },
    { calls: [['read_file', { path: 'lib/cart.js' }]], text: '{"summary": "HALF an ans', hang: true },
    says('Yes.'),
  ]);
  const editorContext = { openFiles: ['src/db.js'] };
  await chat.say('FIRST?', { editorContext });
  const shown: PendingTurn[] = [];
  const second = chat.begin('SECOND?', { editorContext }, (pending) => {
    shown.push(pending);
    if (pending.answer !== '') {
      second.cancel();
    }
  });
  await second.result;
  expect(shown.at(-1)).toMatchObject({ answer: 'HALF an ans', reading: ['lib/cart.js'] });

  await chat.say('THIRD?', { editorContext });
  expect(chat.messages()).toEqual([expect.stringContaining('Open files')]);
  expect(chat.sent()).not.toMatch(/FIRST|SECOND|HALF/);
  const { turns } = await chat.load();
  expect(turns.map(({ report }) => report!.outcome)).toEqual(['refused', 'cancelled', 'complete']);
});

test('nothing is sent without consent', async () => {
  const chat = await conversationIn();
  const turn = await chat.say('Why @src/db.js?', { consent: async () => false });
  expect(turn).toMatchObject({ attachments: [], report: { outcome: 'cancelled', modelFiles: [] } });
  expect(chat.runtime.calls).toEqual([]);
  await expect(chat.say(' ')).rejects.toThrow('The question is empty.');
});

test('a change is offered as a checked edit, and no file is written', async () => {
  const edit = { file: 'src/db.js', snippet: INJECTION.snippet, replacement: "db.query('SELECT 1')" };
  const chat = await conversationIn(FILES, [
    says('Use this.', { details: { edits: [edit] } }),
    says('Or this.', { details: { edits: [{ ...edit, snippet: 'invented()' }] } }),
    says('Nothing.', { details: { edits: [] } }),
  ]);
  const { transcript, fileHashes } = await chat.begin('Fix it', { findingId: chat.report.findings[0]!.id })
    .result;
  expect(transcript.turns[0]).toMatchObject({
    editHash: fileHashes['src/db.js'] ?? 'a hash',
    report: { details: { edit: { file: 'src/db.js', syntax: 'valid', finding: 'gone' } } },
  });
  expect((await chat.say('Another way')).report!.summary).toContain('No edit is offered, because');
  expect((await chat.say('Why?')).report!.summary).toBe('Nothing.');
  expect(await readFile(join(chat.root, 'src/db.js'), 'utf8')).toBe(DB_JS);
});
