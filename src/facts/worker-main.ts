import { workspaceHandlers } from '../workspace/job-handlers';
import { serveJobs } from '../workspace/workers/serve';
import { indexHandler } from './index/index-handler';
import { flowHandlers } from './taint/flow-handlers';

serveJobs([...flowHandlers, ...workspaceHandlers, indexHandler]);
