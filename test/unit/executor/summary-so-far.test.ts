import { expect, test } from 'vitest';
import { summarySoFar } from '../../../src/executor/ask/ask-stage';

test('every cut of a reply gives a start of its summary', () => {
  const summary = 'It says "no".\nSee C:\\src and \u0001.';
  const reply = `Here:\n${JSON.stringify({ summary, findings: [{ summary: 'other' }] })}`;
  const seen = Array.from(reply, (_, length) => summarySoFar(reply.slice(0, length + 1)));

  expect(seen.filter((text) => !summary.startsWith(text))).toEqual([]);
  expect(new Set(seen).size).toBe(summary.length + 1);
  expect(seen.map((text) => text.length)).toEqual(seen.map((text) => text.length).sort((a, b) => a - b));
});
