import { workspaceHandlers } from '../workspace/job-handlers';
import { serveJobs } from '../workspace/workers/serve';

serveJobs([...workspaceHandlers]);
