import { expect, test } from 'vitest';
import type { ModelCall, RuntimeEvent } from '../../../src/runtimes/runtime';
import { estimateTokens } from '../../../src/runtimes/tokens';
import { answer } from '../../support/answers';
import { projectWith } from '../../support/executor';

const FILES = Object.fromEntries(
  Array.from({ length: 20 }, (_, index) => [`f${index}.txt`, `Line of part ${index}.\n`.repeat(200)]),
);

/** Reads file after file, and counts each request as a service would. */
function reader(obeys: boolean, countsAtEnd: boolean, sent: number[]) {
  return async function* (call: ModelCall): AsyncIterable<RuntimeEvent> {
    const texts: string[] = [call.system, ...call.messages.map(({ text }) => text)];
    const usage = (total: number) =>
      ({ type: 'usage', model: call.model, usage: { prompt: total, completion: 0, total } }) as const;
    for (const path of Object.keys(FILES)) {
      await call.admitRequest();
      if (call.signal.aborted) {
        yield { type: 'end', failure: { code: 'aborted', message: 'Aborted.' } };
        return;
      }
      sent.push(estimateTokens(...texts));
      yield { type: 'request', retry: false };
      yield usage(countsAtEnd ? 0 : sent.at(-1)!);
      if (call.tools.length === 0 || (obeys && texts.at(-1)!.includes('Call no more tools'))) {
        break;
      }
      texts.push((await call.callTool('read_file', { path })).text);
    }
    yield { type: 'text', text: answer([]) };
    yield { type: 'end' };
  };
}

test.each([
  [true, false, { outcome: 'complete', notices: [{ code: 'reading-cut' }] }],
  [true, true, { outcome: 'complete', notices: [{ code: 'reading-cut' }] }],
  [false, false, { outcome: 'partial', errors: [{ code: 'budget' }] }],
])(
  'rounds of tool calls stay within the budget (obeys: %s, counts at the end: %s)',
  async (obeys, atEnd, ending) => {
    const project = await projectWith(FILES, []);
    const sent: number[] = [];
    project.runtime.run = reader(obeys, atEnd, sent);
    const report = await project.run({ type: 'ask', question: 'Why?', settings: { tokenBudget: 40_000 } });
    expect(report).toMatchObject(ending);
    const total = sent.reduce((sum, tokens) => sum + tokens);
    expect(total).toBeLessThanOrEqual(40_000);
    expect(total).toBeGreaterThan(25_000);
  },
);
