import { expect, test } from 'vitest';
import { answer, DB_JS, INJECTION } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = { 'src/db.js': DB_JS, 'src/mail.js': 'function sendMail() {}\n' };
const request = { type: 'ask', question: 'Which query reads users?' } as const;

test('answers with checked evidence, starting from the files that the question points to', async () => {
  const evidence = [
    { ...INJECTION, severity: undefined },
    { ...INJECTION, snippet: 'invented()' },
  ];
  const project = await projectWith(FILES, [{ text: answer(evidence, { summary: 'The one in `find`.' }) }]);
  expect(await project.run(request)).toMatchObject({
    summary: 'The one in `find`.',
    details: { question: request.question },
    findings: [{ severity: 'info', line: 4 }],
    rejected: [{ reason: 'quote-not-found' }],
    modelFiles: ['src/db.js'],
  });
});

test('fails without a model, and refuses an empty question', async () => {
  const project = await projectWith(FILES);
  expect(await project.run(request)).toMatchObject({
    outcome: 'failed',
    errors: [{ code: 'model-required' }],
  });
  await expect(project.run({ ...request, question: ' ' })).rejects.toThrow('The question is empty.');
});

test('starts from the matching function, however deep in its file', async () => {
  const filler = Array.from({ length: 3000 }, (_, index) => `function step${index}() {}\n`).join('');
  const project = await projectWith({ 'big.js': `${filler}function refundOrder() {}\n` }, [
    { text: answer() },
  ]);
  await project.run({ type: 'ask', question: 'How are orders refunded?' });
  expect(project.runtime.prompts[0]).toContain('3001|function refundOrder');
});
