import type { WorkerPool } from '../platform/workers/pool';
import { measureJob } from './coverage-jobs';
import type { CoverageRequest, Measurement } from './coverage-types';

/**
 * Finds, reads and merges a root's coverage reports. A named report that is missing or in no known format is an
 * `InputError`. Any other report that cannot be used is among the faults.
 */
export function measureCoverage(
  pool: WorkerPool,
  request: CoverageRequest,
  signal: AbortSignal,
): Promise<Measurement> {
  return pool.run(measureJob, request, { signal });
}
