import { expect, test } from 'vitest';
import type { Layouts } from '../../../src/analyses/analysis';
import { splitSource, splitStably, tokensOf, type Unit } from '../../../src/analyses/prompts/split';
import type { Edge } from '../../../src/code/graph/graph';
import { seeded } from '../../support/seeded';

const MAX = 1000;
const unit = (path: string, tokens: number) => ({ key: path, path, tokens });
const termsFor = (edges: Edge[], layouts: Layouts = new Map()) => ({
  maxTokens: MAX,
  layouts,
  name: 'review',
  imports: async () => edges,
});
const names = (batches: { path: string }[][]) =>
  batches.map((batch) => batch.map(({ path }) => path).join(' '));

test('files that import each other share a task across folders, and a helper of all binds none', async () => {
  const paths = ['models/cart', 'models/user', 'routes/cart', 'routes/user', 'lib/log'];
  const edges = [
    ...paths.slice(0, 4).map((from) => ({ from, to: 'lib/log' })),
    { from: 'routes/cart', to: 'models/cart' },
    { from: 'routes/user', to: 'models/user' },
  ];
  const batches = await splitStably(
    paths.map((path) => unit(path, 400)),
    termsFor(edges),
  );
  expect(names(batches)).toEqual(['lib/log', 'models/cart routes/cart', 'models/user routes/user']);
});

test('the pieces of a cut file share their tasks with no other file', async () => {
  const piece = (path: string, firstLine: number, tokens: number) => ({
    path,
    firstLine,
    lastLine: firstLine,
    tokens,
  });
  const pieces = [piece('a', 1, 10), piece('big', 1, 1000), piece('big', 2, 10), piece('c', 1, 10)];
  expect(names(await splitSource(pieces, termsFor([])))).toEqual(['a c', 'big', 'big']);
});

test.each([1, 2, 3, 4, 5])('an edit changes no batch but its own (seed %i)', async (seed) => {
  const below = seeded(seed);
  const pick = <T>(items: T[]) => items[below(items.length)]!;
  let units: Unit[] = Array.from({ length: 150 }, (_, n) => unit(`d${below(12)}/f${n}`, 10 + below(300)));
  const edges = Array.from({ length: 300 }, () => ({ from: pick(units).path, to: pick(units).path }));
  const terms = termsFor(edges);
  let before = await splitStably(units, terms);
  expect(before.length).toBeLessThan((1.6 * tokensOf(units)) / MAX);

  for (let edit = 0; edit < 80; edit++) {
    const { path } = pick(units);
    const others = units.filter((one) => one.path !== path);
    units = pick([
      [...others, unit(path, 10 + below(1200))],
      [...others, unit(`${path}-renamed`, 100)],
      [...units, unit(`d${below(12)}/new${edit}`, 10 + below(300))],
      others,
    ]);
    edges.push({ from: path, to: pick(units).path });

    const after = await splitStably(units, terms);
    const untouched = before.filter((batch) => batch.every((one) => one.path !== path));
    expect(names(after)).toEqual(expect.arrayContaining(names(untouched)));
    expect(
      after
        .flat()
        .map(({ key }) => key)
        .sort(),
    ).toEqual(units.map(({ key }) => key).sort());
    expect(after.filter((batch) => batch.length > 1 && tokensOf(batch) > MAX)).toEqual([]);
    before = after;
  }
});
