import { expect, test } from 'vitest';
import { joinPages, pagesOf } from '../../../../src/security/flow/reply-pages';
import { type SolverReply, solverJob } from '../../../../src/security/flow/requests';

const PLACE = { rule: 'xss', file: 'a.js', column: 1, endLine: 1, endColumn: 2, steps: [], doubts: [] };

test.each([
  [0, 1],
  [250, 1],
  [251, 3],
  [1000, 5],
])('a reply with %i flows comes whole and in order, in %i messages', async (length, messages) => {
  const flows = Array.from({ length }, (_, index) => ({ ...PLACE, line: index + 1 }));
  const rest = { bounded: [], thinned: [], unparsed: ['b.js'], partlyParsed: [], solved: [] };
  const reply: SolverReply = { flows: { flows, ...rest }, warnings: ['Not saved.'] };
  const [first, ...others] = pagesOf(reply).map((page) => solverJob.output.parse(page));
  expect(1 + others.length).toBe(messages);
  expect(await joinPages(first!, async () => others.shift()!)).toEqual(reply);
});
