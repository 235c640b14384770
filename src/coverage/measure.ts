import type { WorkerPool } from '../platform/workers/pool';
import type { GitOptions } from '../workspace/git';
import { withAgesByGit } from './age-by-git';
import { measureJob } from './coverage-jobs';
import type { CoverageRequest, Measurement } from './coverage-types';

/**
 * Finds, reads and merges a root's coverage reports. A named report that is missing or in no known format is an
 * `InputError`. Any other report that cannot be used is among the faults.
 */
export async function measureCoverage(
  pool: WorkerPool,
  request: CoverageRequest,
  git: GitOptions,
): Promise<Measurement> {
  const measurement = await pool.run(measureJob, request, { signal: git.signal });
  return withAgesByGit(measurement, request.files.root, git);
}
