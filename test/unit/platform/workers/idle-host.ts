import { WorkerPool } from '../../../../src/platform/workers/pool';
import { actJob } from './sample-jobs';

// Never disposes its pool.
void new WorkerPool(process.argv[2]!).run(actJob, 'answer').then(() => console.log('answered'));
