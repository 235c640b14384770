import { workspaceHandlers } from '../workspace/job-handlers';
import { serveJobs } from '../workspace/workers/serve';
import { indexHandler } from './index/index-handler';

serveJobs([...workspaceHandlers, indexHandler]);
