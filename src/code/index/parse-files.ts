import { inLanes } from '../../platform/paced';
import { DeadlineError } from '../../platform/workers/job';
import type { WorkerPool } from '../../platform/workers/pool';
import type { SourceFile } from '../../workspace/snapshot-types';
import type { Language } from '../language';
import type { FactKind } from './file-facts';
import { type Extracted, indexJob } from './index-job';

const BATCH_CHARACTERS = 250_000;
const BATCH_FILES = 100;
const CHARACTERS_A_WORKER = 1_000_000;
/** A skimmer reads most files without the parser. */
const PARSED_SHARE_OF_A_SKIM = 0.1;
/** The parser watches its own deadline. A worker is stopped only if it is stuck where the parser cannot look. */
const STUCK_AFTER_MS = 20_000;

export interface ParseOrder {
  file: SourceFile;
  language: Language;
  kinds: FactKind[];
}

export interface ParseOptions {
  pool: WorkerPool;
  signal: AbortSignal;
  deadlineMs: number;
  skim?: boolean;
  onResult: (order: ParseOrder, result: Extracted) => Promise<void>;
}

/** Parses in the pool, in batches small enough that other jobs get their turn. */
export async function parseFiles(orders: readonly ParseOrder[], options: ParseOptions): Promise<void> {
  await inLanes(batchesOf(orders), workersFor(orders, options), (batch) => parseBatch(batch, options));
}

/** Each further worker has to start and warm up, which a small skim does not repay. */
function workersFor(orders: readonly ParseOrder[], { pool, skim }: ParseOptions): number {
  if (!skim) {
    return pool.size;
  }
  const parsed = orders.reduce(
    (sum, { file, language }) => sum + file.text.length * (language.skimmer ? PARSED_SHARE_OF_A_SKIM : 1),
    0,
  );
  return Math.min(pool.size, 1 + Math.floor(parsed / CHARACTERS_A_WORKER));
}

async function parseBatch(batch: readonly ParseOrder[], options: ParseOptions): Promise<void> {
  const { pool, signal, deadlineMs, skim, onResult } = options;
  const files = batch.map(({ file: { path, text }, kinds }) => ({ path, text, kinds }));
  let results: Extracted[];
  try {
    results = await pool.run(
      indexJob,
      { files, deadlineMs, skim },
      { signal, deadlineMs: deadlineMs + STUCK_AFTER_MS },
    );
  } catch (error) {
    if (!(error instanceof DeadlineError)) {
      throw error;
    }
    if (batch.length > 1) {
      // One by one, so that only the slow file is left unfinished.
      return inLanes(batch, 1, (order) => parseBatch([order], options));
    }
    results = [{ unfinished: `Parsing took longer than ${deadlineMs} ms.` }];
  }
  for (const [index, order] of batch.entries()) {
    await onResult(order, results[index] ?? { unfinished: 'The parser gave no result.' });
  }
}

function batchesOf(orders: readonly ParseOrder[]): ParseOrder[][] {
  const batches: ParseOrder[][] = [];
  let characters = 0;
  for (const order of orders) {
    const last = batches.at(-1);
    characters += order.file.text.length;
    if (last && last.length < BATCH_FILES && characters <= BATCH_CHARACTERS) {
      last.push(order);
    } else {
      batches.push([order]);
      characters = order.file.text.length;
    }
  }
  return batches;
}
