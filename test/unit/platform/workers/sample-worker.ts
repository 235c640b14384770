import { getHeapStatistics } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { InputError } from '../../../../src/base/errors';
import { handle, serveJobs } from '../../../../src/platform/workers/serve';
import { actJob } from './sample-jobs';

serveJobs([
  handle(actJob, async (action) => {
    if (action === 'throw') {
      throw new Error('broken job');
    }
    if (action === 'bad-input') {
      throw new InputError('bad input');
    }
    if (action === 'exit') {
      process.exit(7);
    }
    if (action === 'spin') {
      for (;;) {}
    }
    if (action === 'heap-limit') {
      return getHeapStatistics().heap_size_limit;
    }
    return action === 'answer' ? threadId : Number.NaN;
  }),
]);
