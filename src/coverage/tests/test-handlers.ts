import { withTree } from '../../code/syntax/parse';
import { LANGUAGES } from '../../languages/registry';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { readTestsJob } from './test-job';

export const testHandlers: JobHandler[] = [
  handle(readTestsJob, async ({ path, text }) => {
    const read = await LANGUAGES.of(path, text)?.tests?.();
    return read ? withTree(LANGUAGES, path, text, read) : { cases: [], helpers: [] };
  }),
];
