import { pacedEach } from '../../workspace/paced';

/** `flatMap` that lets the event loop turn between items. */
export async function pacedFlatMap<Item, Result>(
  items: Iterable<Item>,
  visit: (item: Item) => readonly Result[],
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  await pacedEach(items, (item) => {
    signal?.throwIfAborted();
    for (const result of visit(item)) {
      results.push(result);
    }
  });
  return results;
}

export function pacedFilter<Item>(items: Iterable<Item>, keep: (item: Item) => boolean): Promise<Item[]> {
  return pacedFlatMap(items, (item) => (keep(item) ? [item] : []));
}
