import { handle, type JobHandler } from '../platform/workers/serve';
import { discover } from './discovery/discover';
import { ignoredSecrets } from './ignored-values';
import { discoverJob, ignoredSecretsJob, scanSecretsJob } from './jobs';
import { findSecrets } from './secrets/find-secrets';
import { withUnixLineEnds } from './text';

export const workspaceHandlers: readonly JobHandler[] = [
  handle(discoverJob, discover),
  handle(ignoredSecretsJob, ({ root, paths }) => ignoredSecrets(root, paths)),
  handle(scanSecretsJob, (files) => files.map(({ path, text }) => findSecrets(withUnixLineEnds(text), path))),
];
