import { expect, test } from 'vitest';
import { BUILT_INS } from '../../../../src/analyses/registry';
import { conversationIn, FILES, says } from '../../../support/conversation';

const TEAM = {
  '.pollux/analyses/logging.md':
    '---\ntitle: Logging\nfiles: ["src/**"]\n---\nLook for personal data in logs.\n',
  '.pollux/analyses/broken.md': 'No front matter',
};

test('lists every analysis, a team’s too, and helps', async () => {
  const chat = await conversationIn({ ...FILES, ...TEAM });
  const names = (await chat.executor().conversations.commands(chat.root)).map(({ name }) => name);
  const analyses = BUILT_INS.map(({ type }) => type).filter((type) => type !== 'ask');
  expect(names).toEqual([...analyses, 'logging', 'compress', 'clear', 'help']);
  expect((await chat.say('/help')).notes[0]!.message).toContain('/logging: Logging');
  expect((await chat.say('/logging')).report).toMatchObject({ type: 'custom', outcome: 'complete' });
  expect((await chat.say('/broken')).notes[0]!.message).toContain('broken.md:1');
});

test('an analysis runs in place, is in the history, and informs the next question', async () => {
  const chat = await conversationIn();
  const turn = await chat.say('/security raw SQL @src in routes', { settings: { runtime: 'none' } });
  expect(turn.report).toMatchObject({
    scope: { paths: ['src'] },
    focus: 'raw SQL in routes',
    analyzedFiles: [],
  });
  expect(turn.outcomeLine).toContain('2 files');
  const stored = await chat.executor().history.load(chat.root, turn.report!.id);
  expect(stored!.report.analyzedFiles).toEqual(['src/db.js', 'src/mail.js']);

  await chat.say('/search send mail', { settings: { runtime: 'none' } });
  await chat.say('Which first?');
  expect(chat.messages()[1]).toMatch(/Security report on src.*src\/db\.js:4/);
  expect(chat.messages()[3]).toMatch(/Search report.*src\/mail\.js/);
});

test.each([
  ['/nonsense', 'There is no command /nonsense.'],
  ['/search', 'Write what to look for after /search.'],
  ['/security @src/nope.js', 'src/nope.js does not exist.'],
  ['/compress', 'There are no new answers to summarize.'],
  ['/clear the cache when?', 'To delete this conversation, enter /clear alone.'],
])('%s only says: %s', async (text, message) => {
  const chat = await conversationIn();
  const turn = await chat.say(text);
  expect(turn.notes).toMatchObject([{ message }]);
  expect(turn.report).toBeUndefined();
  expect(chat.runtime.calls).toEqual([]);
});

test('a path stays a question, and /clear starts afresh', async () => {
  const chat = await conversationIn(FILES, [says('A route.')]);
  for (const text of ['/api/login is safe?', '/index.html?', '/security/audit']) {
    expect((await chat.say(text)).report).toMatchObject({ type: 'ask', summary: 'A route.' });
  }
  expect((await chat.begin('/clear').result).transcript.turns).toEqual([]);
  await chat.say('Again?');
  expect(chat.messages()).toHaveLength(1);
});

test.each([
  ['', ['lib/', 'src/', 'lib/cart.js']],
  ['db', ['src/db.js', 'src/deep/db.test.js', 'src/deep/dbx.js']],
  ['src/', ['src/', 'src/db.js', 'src/deep/', 'src/mail.js']],
  ['SRC/m', ['src/mail.js']],
  ['sdpdbx', ['src/deep/dbx.js']],
])('completes "%s"', async (typed, best) => {
  const chat = await conversationIn({
    ...FILES,
    'src/deep/dbx.js': '',
    'src/deep/db.test.js': '',
    'src/.gitignore': 'db.local\n',
    'src/db.local': '',
    'src/db': new Uint8Array([0, 1, 2]),
  });
  const paths = await chat.executor().conversations.completePath(chat.baseWith(), typed);
  expect(paths.slice(0, best.length)).toEqual(best);
  expect(paths).not.toContain('src/db.local');
});
