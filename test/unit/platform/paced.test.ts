import { readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import * as mini from 'zod/mini';
import { parseJson } from '../../../src/base/json';
import { paced, pacedEach } from '../../../src/platform/paced';
import { pacedJson } from '../../../src/platform/paced-json';
import { pacedSafeParse } from '../../../src/platform/paced-parse';

const SEEDED = { seed: 7, numRuns: 300 };

let now = 0;

/** The turn of the event loop in which each piece ran. By the clock that pacing reads, a piece takes `ms`. */
async function turnsOf(ms: number, run: (piece: () => void) => Promise<unknown>) {
  now = Math.max(now, performance.now()) + 10;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  let turn = 0;
  let counter = setImmediate(function count() {
    turn += 1;
    counter = setImmediate(count);
  });
  const turns: number[] = [];
  await run(() => {
    turns.push(turn);
    now += ms;
  });
  clearImmediate(counter);
  clock.mockRestore();
  return turns;
}

describe('pacing', () => {
  test('keeps a long piece apart from the work before and after it', async () => {
    const turns = await turnsOf(20, async (piece) => {
      piece();
      await paced(piece);
      piece();
    });
    expect(new Set(turns).size).toBe(3);
  });

  test('gives pieces that wait together one slice between them', async () => {
    const turns = await turnsOf(20, (piece) => Promise.all([paced(piece), paced(piece), paced(piece)]));
    expect(new Set(turns).size).toBe(3);
  });

  test('lets timers run between input and the next piece', async () => {
    await readFile(import.meta.filename);
    const order: string[] = [];
    await turnsOf(20, async (piece) => {
      setTimeout(() => order.push('timer'), 1);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      piece();
      await paced(() => order.push('piece'));
    });
    expect(order).toEqual(['timer', 'piece']);
  });

  test('runs short pieces several to a turn', async () => {
    const turns = await turnsOf(2, (piece) => pacedEach([1, 2, 3, 4, 5, 6], piece));
    expect(new Set(turns).size).toBe(2);
  });
});

describe('JSON in pieces', () => {
  const inPieces = (text: string) => pacedJson(Buffer.from(text), 3);

  test('gives what JSON.parse gives', async () => {
    const odd = fc.constantFrom(
      '__proto__',
      '\uFEFFa',
      '\ud83d',
      '\udc00x',
      '\ud83d\n',
      '\u0000',
      '😀',
      '\\\\"],:',
    );
    const text = fc.oneof(odd, fc.string({ unit: 'binary' }));
    const value = fc.oneof(fc.jsonValue(), fc.dictionary(text, fc.array(text)));
    await fc.assert(
      fc.asyncProperty(value, async (one) => {
        const json = JSON.stringify({ one });
        expect(JSON.stringify(await inPieces(json))).toBe(json);
        expect(JSON.stringify(await inPieces(JSON.stringify({ one }, null, 2)))).toBe(json);
      }),
      SEEDED,
    );
  });

  test('refuses what JSON.parse refuses, and no more', async () => {
    const damage = fc.record({
      at: fc.nat(),
      cut: fc.nat(2),
      put: fc.constantFrom('', ...'"\\,:[]{} 1'.split('')),
    });
    await fc.assert(
      fc.asyncProperty(damage, async ({ at, cut, put }) => {
        const whole = '{"a":[1,[],{},{"b":"c\\"","d":null}],"e":"f"}';
        const json = whole.slice(0, at % whole.length) + put + whole.slice((at % whole.length) + cut);
        const read = await inPieces(json).catch((error) => {
          expect(error).toBeInstanceOf(SyntaxError);
        });
        expect(read).toEqual(parseJson(json));
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });
});

describe('checking in pieces', () => {
  const row = z.object({ id: z.int(), tags: z.array(z.string()).default([]) });
  const schema = z.object({
    groups: z.array(z.object({ rows: z.array(row).optional() })),
    few: z.array(z.int()).max(110),
    body: z.discriminatedUnion('type', [
      z.object({ type: z.literal('rows'), items: z.array(row).default([]) }),
      z.object({ type: z.literal('numbers'), items: z.array(z.int()).nullable() }),
    ]),
  });
  const listOf = <T>(item: fc.Arbitrary<T>) =>
    fc
      .tuple(fc.constantFrom(0, 3, 105, 105, 120), item, fc.option(fc.nat(1000)))
      .map(([length, one, bad]) => Array.from({ length }, (_, at) => (at === bad ? 'bad' : one)));
  const rows = listOf(fc.record({ id: fc.nat(), unknown: fc.boolean() }));
  const value = fc.record({
    groups: fc.array(fc.record({ rows }, { requiredKeys: [] }), { maxLength: 3 }),
    few: listOf(fc.nat()),
    body: fc.oneof(
      fc.record({ type: fc.constantFrom('rows', 'rows', 'other'), items: rows }, { requiredKeys: ['type'] }),
      fc.record({ type: fc.constant('numbers'), items: fc.option(listOf(fc.nat())) }),
    ),
  });

  test.each([z, mini])(
    'lets the event loop turn inside a long list, with either kind of zod',
    async (zod) => {
      const turns = await turnsOf(20, (piece) => {
        const item = zod.pipe(zod.int(), zod.transform(piece));
        const option = zod.object({ type: zod.literal('a'), items: zod.optional(zod.array(item)) });
        const items = Array.from({ length: 100 }, () => 1);
        return pacedSafeParse(zod.array(zod.discriminatedUnion('type', [option])), [{ type: 'a', items }]);
      });
      expect(new Set(turns).size).toBe(100);
    },
  );

  test('gives the data or the faults of one check, and changes no input', async () => {
    const outcomes = new Set<boolean>();
    await fc.assert(
      fc.asyncProperty(value, async (one) => {
        const before = JSON.stringify(one);
        const { data, error, success } = await pacedSafeParse(schema, one);
        const whole = schema.safeParse(one);
        expect([data, error?.issues]).toEqual([whole.data, whole.error?.issues]);
        expect(JSON.stringify(one)).toBe(before);
        outcomes.add(success);
      }),
      SEEDED,
    );
    expect(outcomes.size).toBe(2);
  });
});
