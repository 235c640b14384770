import { join } from 'node:path';
import { loadInternals } from '../lib/internals.mjs';
import { measure } from '../lib/measure.mjs';
import { DIST } from '../lib/pollux.mjs';
import { wholeAndTenth } from '../lib/scale-inputs.mjs';
import { reportMemory } from '../lib/scale-work.mjs';
import { seconds } from '../lib/table.mjs';

export const description = 'memory of one process that runs every analysis twice on Theia and sympy together';

const MODULES = ['config/load-settings', 'executor/executor', 'runtimes/create-runtimes'];

export async function run(bench) {
  const { whole } = await wholeAndTenth(bench);
  const folder = await bench.tempFolder();
  await loadInternals(MODULES, folder);
  const script = join(import.meta.dirname, '../lib/one-executor.mjs');
  const args = [join(folder, 'internals.cjs'), join(DIST, 'worker.js'), whole.root, await bench.tempFolder()];
  const { usage } = await measure(process.execPath, [script, ...args], { stderr: ['pipe', 'inherit'] });
  reportMemory(bench, 'All runs', usage);
  bench.report({ measure: 'All runs: CPU', pollux: seconds(usage.cpu) });
}
