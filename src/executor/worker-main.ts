import { indexHandler } from '../code/index/index-handler';
import { LANGUAGES } from '../languages/registry';
import { type JobHandler, serveJobs } from '../platform/workers/serve';
import { workspaceHandlers } from '../workspace/job-handlers';

/** These are large, and most runs ask for none of them. */
async function loadHandlers(job: string): Promise<readonly JobHandler[]> {
  if (job.startsWith('packages.')) {
    return (await import('../packages/package-handlers')).packageHandlers;
  }
  if (job.startsWith('infrastructure.')) {
    return [(await import('../security/infrastructure/check-units')).infrastructureHandler];
  }
  if (job.startsWith('coverage.')) {
    return (await import('../coverage/coverage-handlers')).coverageHandlers;
  }
  return [(await import('../security/flow/handlers')).solverHandler(LANGUAGES)];
}

serveJobs([...workspaceHandlers, indexHandler(LANGUAGES)], loadHandlers);
