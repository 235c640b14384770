import { handle, type JobHandler } from '../platform/workers/serve';
import { describeManifest } from './describe-manifest';
import { inventoryJob } from './inventory-job';
import { manifestsJob } from './manifests';
import { readAllPackages } from './readers';

export const packageHandlers: readonly JobHandler[] = [
  handle(inventoryJob, ({ files, options }) => readAllPackages(files, options)),
  handle(manifestsJob, (files) => files.flatMap(({ path, text }) => describeManifest(path, text) ?? [])),
];
