import { pacedEach } from '../../workspace/paced';

/** Visits items in order without holding the thread, and stops on a cancel. */
export function eachPaced<T>(
  items: Iterable<T>,
  signal: AbortSignal,
  visit: (item: T) => void,
): Promise<void> {
  return pacedEach(items, (item) => {
    signal.throwIfAborted();
    visit(item);
  });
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
