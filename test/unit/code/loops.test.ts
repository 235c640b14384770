import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy } from '../../../src/base/collections';
import { shortestPath, stronglyConnected } from '../../../src/code/graph/graph';
import { findLoops } from '../../../src/code/graph/loops';

/** `a>b` is a static import, `a~b` a dynamic one and `a:b` one of types. */
function edges(written: string) {
  return written.split(' ').map(([from, sign, to]) => ({
    from: from!,
    to: to!,
    line: 1,
    kind: sign === '~' ? ('dynamic' as const) : ('static' as const),
    typeOnly: sign === ':',
  }));
}

test.each([
  ['a>b b>c a>c', []],
  ['a>b b>c c>d d>a c>e e>b', ['load-time bce of abcde']],
  ['a>b b>a c>d d>c b>c', ['load-time ab of ab', 'load-time cd of cd']],
  ['a>b b:a', ['type-only ab of ab']],
  ['a>b b~a', ['deferred ab of ab']],
  ['a>b b>c c>a b:a', ['load-time abc of abc']],
  ['a>b b>a b>c c:a', ['load-time ab of ab', 'type-only bca of abc']],
])('%s has the loops %j', async (graph, expected) => {
  const loops = await findLoops(edges(graph), () => true);
  expect(
    loops.map(
      ({ strength, steps, tangle }) =>
        `${strength} ${steps.map(({ from }) => from).join('')} of ${tangle.join('')}`,
    ),
  ).toEqual(expected);
});

test('two nodes are in one set exactly if each reaches the other', () => {
  const node = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f');
  fc.assert(
    fc.property(
      fc.array(fc.record({ from: node, to: node }), { maxLength: 12 }),
      node,
      node,
      (graph, a, b) => {
        fc.pre(a !== b);
        const outgoing = groupBy(graph, ({ from }) => from);
        const reaches = (from: string, to: string) => shortestPath(outgoing, { from, to }, 9) !== undefined;
        const together = stronglyConnected(graph).some((set) => set.includes(a) && set.includes(b));
        expect(together).toBe(reaches(a, b) && reaches(b, a));
      },
    ),
    { seed: 4, numRuns: 1000 },
  );
});

test('the loop is the first of the shortest, as a search from every import finds it', async () => {
  const jumps = fc.array(fc.tuple(fc.nat(59), fc.integer({ min: 2, max: 12 })), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(jumps, fc.nat(59), async (extra, firstWanted) => {
      const ring = Array.from({ length: 60 }, (_, at) => [at, 1] as const);
      const graph = [...extra, ...ring].map(([at, jump]) => ({
        ...edges('a>b')[0]!,
        from: `${at}`,
        to: `${(at + jump) % 60}`,
      }));
      const isWanted = (file: string) => Number(file) >= firstWanted;
      const outgoing = groupBy(graph, ({ from }) => from);
      const [expected] = graph
        .filter(({ from }) => isWanted(from))
        .map((start) => [start, ...shortestPath(outgoing, { from: start.to, to: start.from }, 60)!])
        .sort((a, b) => a.length - b.length);
      expect((await findLoops(graph, isWanted)).map(({ steps }) => steps)).toEqual([expected]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('a chain of 50,000 imports does not overflow the stack', () => {
  const chain = Array.from({ length: 50_000 }, (_, at) => ({ from: `${at}`, to: `${(at + 1) % 50_000}` }));
  expect(stronglyConnected(chain).map((set) => set.length)).toEqual([50_000]);
});
