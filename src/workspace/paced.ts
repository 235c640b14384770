import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 5;

let slice: { start: number; over: Promise<void> } | undefined;

/** Runs a short piece of work, after letting the event loop turn if such pieces have held it for long. */
export async function paced<T>(work: () => T): Promise<T> {
  while (slice && performance.now() - slice.start > SLICE_MS) {
    await slice.over;
  }
  slice ??= { start: performance.now(), over: endSliceAtNextTurn() };
  return work();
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
