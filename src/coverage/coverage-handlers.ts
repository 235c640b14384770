import { handle, type JobHandler } from '../platform/workers/serve';
import { measureJob } from './coverage-jobs';
import { readReports } from './read-reports';

export const coverageHandlers: readonly JobHandler[] = [handle(measureJob, readReports)];
