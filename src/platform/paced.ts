import { setImmediate } from 'node:timers/promises';
import { addToGroup } from '../base/collections';

const SLICE_MS = 5;

let slice: { start: number; over: Promise<void> } | undefined;

/** Runs a short piece of work, after letting the event loop turn if such pieces have held it for long. */
export async function paced<T>(work: () => T): Promise<T> {
  while (!claimTime()) {
    await slice?.over;
  }
  return work();
}

/** Like `paced` for each item in turn, without the cost of a promise for each. */
export async function pacedEach<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  for (const item of items) {
    while (!claimTime()) {
      await slice?.over;
    }
    signal?.throwIfAborted();
    visit(item);
  }
}

/** `flatMap` that lets the event loop turn between items. */
export async function pacedFlatMap<Item, Result>(
  items: Iterable<Item>,
  visit: (item: Item) => readonly Result[],
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  await pacedEach(
    items,
    (item) => {
      for (const result of visit(item)) {
        results.push(result);
      }
    },
    signal,
  );
  return results;
}

export function pacedMap<Item, Result>(
  items: Iterable<Item>,
  visit: (item: Item) => Result,
): Promise<Result[]> {
  return pacedFlatMap(items, (item) => [visit(item)]);
}

/** `groupBy`, for keys that take a while to make. */
export async function pacedGroupBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Promise<Map<Key, [Item, ...Item[]]>> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  await pacedEach(items, (item) => addToGroup(groups, keyOf(item), item));
  return groups;
}

export function pacedFilter<Item>(items: Iterable<Item>, keep: (item: Item) => boolean): Promise<Item[]> {
  return pacedFlatMap(items, (item) => (keep(item) ? [item] : []));
}

/** False once this turn's slice is used up. */
function claimTime(): boolean {
  const now = performance.now();
  slice ??= { start: now, over: endSliceAtNextTurn() };
  return now - slice.start <= SLICE_MS;
}

async function endSliceAtNextTurn(): Promise<void> {
  await setImmediate();
  slice = undefined;
}

/** Visits items in order, `lanes` at a time, and takes no further item after a failure. */
export async function inLanes<T>(
  items: readonly T[],
  lanes: number,
  visit: (item: T, index: number) => Promise<void>,
): Promise<void> {
  const waiting = items.entries();
  let failed = false;
  async function runLane(): Promise<void> {
    for (const [index, item] of waiting) {
      if (failed) {
        return;
      }
      try {
        await visit(item, index);
      } catch (error) {
        failed = true;
        throw error;
      }
    }
  }
  await Promise.all(Array.from({ length: lanes }, runLane));
}
