import { setImmediate } from 'node:timers/promises';
import { addToGroup } from '../base/collections';

const SLICE_MS = 5;

/** When the event loop was last let turn. All work since then counts, paced or not. */
let sliceStart = Number.NEGATIVE_INFINITY;
let turn: Promise<void> | undefined;

/** Lets the event loop turn, unless it has just done so. */
export async function pace(): Promise<void> {
  while (isSliceOver()) {
    await nextSlice();
  }
}

/** Runs a piece of work apart from what comes before and after it, so that their times do not add up. */
export async function paced<T>(work: () => T): Promise<T> {
  while (isSliceOver()) {
    await nextSlice();
  }
  const result = work();
  // Nobody would hear of its failure during the pause.
  if (!(result instanceof Promise)) {
    await pace();
  }
  return result;
}

/** Like `paced` for each item in turn, without the cost of a promise for each. */
export async function pacedEach<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  for (const item of items) {
    while (isSliceOver()) {
      await nextSlice();
    }
    signal?.throwIfAborted();
    visit(item);
  }
  await pace();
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

function isSliceOver(): boolean {
  return performance.now() - sliceStart > SLICE_MS;
}

function nextSlice(): Promise<void> {
  turn ??= startSliceAfterTurn();
  return turn;
}

async function startSliceAfterTurn(): Promise<void> {
  // After input, one immediate runs in the same turn, before any timer or further input.
  await setImmediate();
  await setImmediate();
  turn = undefined;
  sliceStart = performance.now();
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
