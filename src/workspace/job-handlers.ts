import { discover } from './discovery/discover';
import { discoverJob, scanSecretsJob } from './jobs';
import { findSecrets } from './secrets/find-secrets';
import { withUnixLineEnds } from './text';
import { handle, type JobHandler } from './workers/serve';

export const workspaceHandlers: readonly JobHandler[] = [
  handle(discoverJob, discover),
  handle(scanSecretsJob, (files) => files.map(({ path, text }) => findSecrets(withUnixLineEnds(text), path))),
];
