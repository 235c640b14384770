import { paced } from '../../workspace/paced';

const BATCH = 8;

/** Visits items in order without holding the thread. Batches keep the cost of pacing below that of the work. */
export async function eachPaced<T>(
  items: readonly T[],
  signal: AbortSignal,
  visit: (item: T) => void,
): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH) {
    signal.throwIfAborted();
    await paced(() => items.slice(start, start + BATCH).forEach(visit));
  }
}

export function remember<Key, Value>(map: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) {
    return known;
  }
  const value = compute();
  map.set(key, value);
  return value;
}

export function firstOf<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) {
      return result;
    }
  }
  return undefined;
}
