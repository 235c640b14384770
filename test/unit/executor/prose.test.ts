// @module-tag slow
import { describe, expect, test } from 'vitest';
import { answer } from '../../support/answers';
import { projectWith } from '../../support/executor';

const SERVER = [
  "const express = require('express');",
  'const app = express();',
  "app.get('/notes/:id', (req, res) => {",
  '  // Anyone may ask.',
  "  const note = notes.find(req.params.id, 'body');",
  '  log(note);',
  '  res.json(note);',
  '});',
  '// app.post("/run", (req) => eval(req.body.code));',
  '',
].join('\n');
const FILES = { 'src/server.js': SERVER, 'package-lock.json': '{}' };
const IDOR = {
  severity: 'high',
  cwe: 639,
  title: 'No owner check',
  file: 'src/server.js',
  line: 5,
  snippet: 'notes.find(req.params.id',
};
const NO_JUDGE = { settings: { security: { judge: false } } };

async function reviewed(findings: object[], rest: object = {}) {
  return (await projectWith(FILES, [{ text: answer(findings, rest) }])).run(NO_JUDGE);
}

describe('a summary', () => {
  test.each([
    'Critical injection in `src/login.js:40`.',
    'The handler in src/login.js does not check its input.',
    'It does not escape the name (src/server.js:400).',
    'See server.js, line 400.',
    'See [the page](app/(shop)/[id]/page.tsx).',
    '`src/server.js` runs `db.query("SELECT " + user)`.',
    'The server calls db.query(req.query.sql) on each request.',
    '`src/server.js` runs `eval(req.body.code)`.',
    'The `requireAdmin` guard protects every route.',
    'It runs this:\n```js\nexec(req.query.c);\n```',
  ])('is not shown if it says: %s', async (summary) => {
    const report = await reviewed([], { summary });
    expect(report.summary).not.toContain('From the model');
    expect(report.rejected).toEqual([{ title: 'The summary', file: '', reason: 'unfounded' }]);
  });

  test.each([
    'A Node.js server in `src/server.js:5` calls `notes.find(req.params.id, "body")` and `res.json`.',
    'In server.js, `notes.find()` is reached by `GET /notes/:id`, e.g. with `../../etc/passwd`.',
    'There is no `rateLimit` middleware, and `helmet()` is not used. Add `src/auth.js`.',
    'See [the server](./src/server.js), @src/server.js or (server.js:3).',
    'The versions in package-lock.json are pinned, and one file(s) was read.',
    'Change it like this:\n```js\nnotes.findOwn(req.user, req.params.id);\n```',
  ])('is shown as the model’s if it says: %s', async (summary) => {
    const report = await reviewed([], { summary });
    expect(report.summary).toContain(`From the model:\n\n> ${summary.replaceAll('\n', '\n> ')}`);
    expect(report.rejected).toEqual([]);
  });

  test('falls with a rejected claim', async () => {
    const report = await reviewed([{ ...IDOR, snippet: 'db.drop(all)' }], {
      summary: 'Anyone can wipe the data.',
    });
    expect(report.summary).not.toContain('wipe');
    expect(report.rejected.map(({ reason }) => reason)).toEqual(['quote-not-found', 'unfounded']);
  });
});

describe('a finding', () => {
  test.each([
    ['Severe', 'high'],
    ['BLOCKER', 'critical'],
    ['minor', 'low'],
    [9.8, 'critical'],
    ['spicy', 'medium'],
    [undefined, 'medium'],
  ])('of severity %s is kept', async (severity, read) => {
    expect((await reviewed([{ ...IDOR, severity }])).findings).toMatchObject([{ severity: read }]);
  });

  test.each([
    ['other quotation marks', 'notes.find(req.params.id, “body”);', 5, 5],
    ['a dropped comment', "(req, res) => {\n  const note = notes.find(req.params.id, 'body')", 3, 5],
    ['a comment of the model’s', 'log(note); // leaks\nres.json(note);', 6, 7],
    ['dots', 'const note = notes.find(...);\n// ...\nres.json(note);', 5, 7],
  ])('is placed despite %s', async (_name, snippet, line, endLine) => {
    const { findings } = await reviewed([{ ...IDOR, file: 'server.js', snippet }]);
    expect(findings).toMatchObject([{ file: 'src/server.js', line, endLine }]);
    expect(SERVER).toContain(findings[0]!.snippet);
  });

  test.each([
    ['eval(req.body.code)', 'commented-out'],
    ['res.json(note) ... notes.find(', 'quote-not-found'],
    ['app ... res', 'quote-not-found'],
    ['notes.find(req.query.id)', 'quote-not-found'],
  ])('that quotes %s is rejected', async (snippet, reason) => {
    const report = await reviewed([{ ...IDOR, snippet }], { summary: '' });
    expect([report.findings, report.rejected]).toMatchObject([[], [{ reason }]]);
  });

  test('loses only the sentence that invents, and says so', async () => {
    const description =
      'The id is the caller’s. It then goes to `db.raw(sql)` in `src/db.js:9`. Any note can be read.';
    const report = await reviewed([{ ...IDOR, description, remediation: 'Call `notes.findOwn(user, id)`.' }]);
    expect(report.findings).toMatchObject([
      {
        description: 'The id is the caller’s. Any note can be read.',
        remediation: 'Call `notes.findOwn(user, id)`.',
      },
    ]);
    expect(report.rejected).toMatchObject([{ reason: 'unfounded', file: 'src/server.js' }]);
  });

  test('that is made twice is shown once', async () => {
    const again = {
      ...IDOR,
      severity: 'critical',
      cwe: 862,
      title: 'Missing check',
      snippet: "'body');\n log(note)",
    };
    const report = await reviewed([IDOR, again]);
    expect(report.findings).toMatchObject([{ title: 'Missing check' }]);
    expect(report.rejected).toEqual([{ title: IDOR.title, file: IDOR.file, reason: 'duplicate' }]);
  });
});

test('what an overview leaves out of the model’s account is listed', async () => {
  const details = { components: [{ name: 'Billing', files: ['src/billing.js'] }] };
  const project = await projectWith(FILES, [
    { text: answer([], { details, recommendations: [{ priority: 'low' }] }) },
  ]);
  expect((await project.run({ type: 'overview' })).rejected).toMatchObject([
    { title: 'Billing', reason: 'file-not-found' },
    { reason: 'malformed' },
  ]);
});

describe('an answer', () => {
  const invented = { text: answer([], { summary: 'In `src/login.js:40`.' }) };
  const question = { type: 'ask', question: 'Where is the log-in?' } as const;

  test('that invents is asked for once more', async () => {
    const project = await projectWith(FILES, [invented, { text: answer([], { summary: 'There is none.' }) }]);
    expect(await project.run(question)).toMatchObject({ outcome: 'complete', summary: 'There is none.' });
    expect(project.runtime.calls[1]!.messages.at(-1)!.text).toContain(
      '"src/login.js", which is not in the project',
    );
  });

  test('that still invents is neither shown nor cached', async () => {
    const project = await projectWith(FILES, [invented]);
    const report = await project.run(question);
    expect(report).toMatchObject({ outcome: 'failed', errors: [{ code: 'unfounded-answer' }] });
    expect(JSON.stringify(report)).not.toContain('login.js');
    expect((await project.run(question)).cache.hits).toBe(0);
  });
});

describe('what is left undone is asked again', () => {
  test.each([
    ['no verdict', () => []],
    [
      'a verdict that rests on invented code',
      (id: string) => [{ id, verdict: 'disputed', reason: '`checkOwner(id)` runs first.' }],
    ],
  ])('a judge that gives %s', async (_name, verdictsFor) => {
    let isMended = false;
    const project = await projectWith(FILES, ({ messages }) => {
      const id = /"id":"(\w+)"/.exec(messages[0]!.text)?.[1];
      const verdicts = id && (isMended ? [{ id, verdict: 'confirmed' }] : verdictsFor(id));
      return { text: verdicts ? answer([], { verdicts }) : answer([IDOR]) };
    });
    expect(await project.run()).toMatchObject({
      outcome: 'partial',
      canContinue: true,
      errors: [{ code: 'unanswered' }],
    });
    isMended = true;
    expect(await project.run()).toMatchObject({ outcome: 'complete', cache: { hits: 1, misses: 1 } });
  });

  test('a requirement without a verdict', async () => {
    const details = { requirements: [{ id: 1, implemented: 'no' }] };
    const project = await projectWith(FILES, [{ text: answer([], { details }) }]);
    const request = { type: 'verify', question: '- Notes expire\n- Notes are logged' } as const;
    expect(await project.run(request)).toMatchObject({ outcome: 'partial', canContinue: true });
    expect((await project.run(request)).cache.hits).toBe(0);
  });

  test('a fix that was refused', async () => {
    const project = await projectWith(FILES, [{ text: answer([IDOR]) }]);
    const [fix] = (await project.run(NO_JUDGE)).findings;
    project.runtime.script = [{ text: answer([], { details: { edits: [] } }) }];
    await project.run({ type: 'fix', finding: fix });
    expect((await project.run({ type: 'fix', finding: fix })).activity.requests).toBe(1);
  });
});

describe('a large review', () => {
  const files = Object.fromEntries(
    Array.from({ length: 8 }, (_, index) => [`f${index}/a.js`, `call(${index});\n`.repeat(3500)]),
  );

  test('goes on when a lowered budget is put back', async () => {
    const project = await projectWith(files, [{ text: answer() }]);
    await project.run({ settings: { tokenBudget: 100_000 } });
    await project.run({ settings: { tokenBudget: 30_000 } });
    expect((await project.run({ settings: { tokenBudget: 100_000 } })).activity.requests).toBeGreaterThan(0);
  });

  test('stops when one task after another runs out of time', async () => {
    const project = await projectWith(files, [{ hang: true }]);
    project.runtime.oneAtATime = true;
    const done: unknown[] = [];
    const { result } = project.start({ settings: { timeoutSeconds: 1 } }, (event) => {
      if (event.type === 'progress' && event.progress.phase === 'ask') {
        done.push(event.progress.done);
      }
    });
    expect((await result).report).toMatchObject({ outcome: 'failed', activity: { requests: 3 } });
    expect(new Set(done)).toEqual(new Set([0]));
  });
});
