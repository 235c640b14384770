import { join } from 'node:path';
import { APPLICATIONS } from '../lib/applications.mjs';
import { loadInternals } from '../lib/internals.mjs';
import { DIST } from '../lib/pollux.mjs';
import { readData } from '../lib/tsv.mjs';

export const description = 'plain questions about ordinary applications, searched for without a model';

const TOP = 5;
const TARGET = 0.85;

export async function run(bench) {
  const home = await bench.tempFolder();
  const { Executor, loadSettings } = await loadInternals(['executor/executor', 'config/load-settings'], home);
  const log = { info: () => undefined, warn: console.error, error: console.error };
  const executor = new Executor({ home, workerScript: join(DIST, 'worker.js'), log });
  const questions = readData('search.tsv');
  const answered = [];
  try {
    await bench.eachAvailable(APPLICATIONS, async (repository) => {
      const root = bench.corpus(repository);
      bench.progress(repository);
      const { settings } = await loadSettings({ root, user: { runtime: 'none' } });
      const context = { root, scope: { paths: [] }, settings, runtimes: [], trusted: true, foreground: true };
      for (const row of questions.filter((each) => each.repository === repository)) {
        const request = { ...context, type: 'search', question: row.question, consent: 'given' };
        const { matches } = (await executor.start(request).result).report.details;
        const rank = matches.findIndex(({ file }) => row.files.split(' ').includes(file)) + 1;
        answered.push({ ...row, rank, isFound: rank > 0 && rank <= TOP });
      }
    });
  } finally {
    await executor.dispose();
  }

  for (const set of ['first', 'second']) {
    const asked = answered.filter((row) => row.set === set);
    const found = asked.filter(({ isFound }) => isFound).length;
    bench.report({
      measure: `The ${set} set: a right file among the first ${TOP} matches`,
      pollux: `${found} of ${asked.length}`,
      target: `${TARGET * 100}%`,
      met: found >= TARGET * asked.length,
    });
    bench.report({
      measure: `The ${set} set: as the first match`,
      pollux: `${asked.filter(({ rank }) => rank === 1).length} of ${asked.length}`,
    });
  }
  for (const { repository, question, rank } of answered.filter(
    (row) => row.set === 'first' && !row.isFound,
  )) {
    bench.note(`${repository}: "${question}" ${rank > 0 ? `is at ${rank}` : 'is not found'}`);
  }
}
