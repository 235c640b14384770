import { homedir } from 'node:os';
import type { WorkerPool } from '../platform/workers/pool';
import type { LocalFiles } from '../workspace/local-files';
import { inventoryJob } from './inventory-job';
import type { Inventory, InventoryOptions } from './inventory-types';

const DEADLINE_MS = 120_000;

/** Reads every ecosystem's manifests and lockfiles, in a worker. */
export function readInventory(
  pool: WorkerPool,
  files: LocalFiles,
  options: Omit<InventoryOptions, 'environment'>,
  signal: AbortSignal,
): Promise<Inventory> {
  const environment = { platform: process.platform, home: homedir(), variables: { ...process.env } };
  return pool.run(
    inventoryJob,
    { files, options: { ...options, environment } },
    { signal, deadlineMs: DEADLINE_MS },
  );
}
