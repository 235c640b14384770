import { handle, type JobHandler } from '../platform/workers/serve';
import { inventoryJob } from './inventory-job';
import { readAllPackages } from './readers';

export const packageHandlers: readonly JobHandler[] = [
  handle(inventoryJob, ({ files, options }) => readAllPackages(files, options)),
];
