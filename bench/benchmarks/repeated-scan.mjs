import { join } from 'node:path';
import { execa } from 'execa';
import { loadInternals } from '../lib/internals.mjs';
import { median, RUNS } from '../lib/measure.mjs';
import { DIST, runPollux } from '../lib/pollux.mjs';
import { percent, seconds } from '../lib/table.mjs';
import { EDITED_FILE, EDITS, NEW_FILES } from '../lib/theia-edits.mjs';

export const description = `a security scan of Theia after a small edit, against a cold one (medians of ${RUNS})`;

const ARGS = ['security', '--runtime', 'none'];
const MODULES = ['config/load-settings', 'executor/executor', 'security/flow/scanner'];
const SERIES = Object.keys(EDITS).flatMap((edit) => Array(RUNS).fill(edit));

export async function run(bench) {
  const root = await bench.copyOf('eclipse-theia/theia');
  // A real checkout also pays for asking git.
  await execa({ cwd: root })`git init --quiet`;
  await execa({ cwd: root })`git add --all`;
  const home = await bench.tempFolder();
  const command = async (edit) => {
    bench.progress(edit ? `a new process, after ${edit}` : 'cold');
    await EDITS[edit]?.(root);
    const { report, usage } = await runPollux(ARGS, { root, home });
    return { edit, cpu: usage.cpu, findings: report.findings.map(({ id }) => id) };
  };
  const cold = await command();
  bench.report({ measure: 'Cold: CPU', pollux: seconds(cold.cpu) });
  const anew = [];
  for (const edit of SERIES) {
    anew.push(await command(edit));
  }
  reportCost(bench, 'New process', anew, cold, 0.15);

  const folder = await bench.tempFolder();
  await loadInternals(MODULES, folder);
  const script = join(import.meta.dirname, '../lib/scan-again.mjs');
  const executor = async (edits) => {
    const args = [script, join(folder, 'internals.cjs'), join(DIST, 'worker.js'), root, home, ...edits];
    return JSON.parse((await execa(process.execPath, args, { stderr: 'inherit' })).stdout);
  };
  bench.progress('a long-lived process');
  const [, ...longLived] = await executor(SERIES);
  reportCost(bench, 'Long-lived process', longLived, cold, 0.02);
  reportSolved(bench, 'Long-lived process', longLived);

  const watched = [];
  for (const [edit, apply] of Object.entries(EDITS)) {
    await apply(root);
    watched.push({ ...(await executor([]))[0], edit });
  }
  reportSolved(bench, 'New process', watched);
  bench.note("The long-lived process's time leaves out that of git.");
}

function reportCost(bench, where, scans, cold, maxShare) {
  for (const edit of Object.keys(EDITS)) {
    const own = scans.filter((scan) => scan.edit === edit);
    if (own.some(({ findings }) => findings.join() !== cold.findings.join())) {
      throw new Error(`${where}: the findings after ${edit} differ from those of the cold scan.`);
    }
    const cpu = median(own.map((scan) => scan.cpu));
    bench.report({
      measure: `${where}, after ${edit}: CPU`,
      pollux: `${seconds(cpu)} (${percent(cpu / cold.cpu)})`,
      target: `at most ${maxShare * 100}% of cold`,
      met: cpu <= cold.cpu * maxShare,
    });
  }
}

function reportSolved(bench, where, scans) {
  for (const edit of Object.keys(EDITS)) {
    const solved = scans.filter((scan) => scan.edit === edit).flatMap((scan) => scan.solved);
    const others = new Set(solved.filter((name) => !name.includes(EDITED_FILE) && !name.includes(NEW_FILES)));
    bench.report({
      measure: `${where}, after ${edit}: functions of other files solved`,
      pollux: others.size,
      target: 'none',
      met: others.size === 0,
    });
  }
}
