import { workspaceHandlers } from '../workspace/job-handlers';
import { serveJobs } from '../workspace/workers/serve';
import { indexHandler } from './index/index-handler';

// The taint engine is large, and most runs never ask for it.
serveJobs(
  [...workspaceHandlers, indexHandler],
  async () => (await import('./taint/flow-handlers')).flowHandlers,
);
