import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Skip } from '../lib/bench.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { installBandit, installSemgrep } from '../lib/python-peers.mjs';
import { mebibytes, percent, seconds } from '../lib/table.mjs';

export const description = 'CPU time of a cold security scan of sympy against Bandit (one run each)';

export async function run(bench) {
  const root = await bench.copyOf('sympy/sympy');
  const pythonFiles = await keepOnlyPython(root);
  const runBandit = await installBandit();

  bench.progress(`Pollux on ${pythonFiles} files`);
  const home = await bench.tempFolder();
  const { report, usage } = await runPollux(['security', '--runtime', 'none'], { root, home });
  // Pollux leaves generated files out, so Bandit does not get them either.
  const generated = report.skippedFiles.filter(
    ({ reason, file }) => reason === 'generated' && file.endsWith('.py'),
  );
  await Promise.all(generated.map(({ file }) => rm(join(root, file))));
  const fileCount = pythonFiles - generated.length;
  bench.progress('Bandit');
  const bandit = await runBandit(root);

  bench.report({
    measure: 'Files read',
    pollux: report.analyzedFiles.length,
    peer: `Bandit ${bandit.files}`,
    target: `all ${fileCount}, by both`,
    met: report.analyzedFiles.length === fileCount && bandit.files === fileCount,
  });
  bench.report({
    measure: 'CPU',
    pollux: `${seconds(usage.cpu)} (${percent(usage.cpu / bandit.usage.cpu)})`,
    peer: `Bandit ${seconds(bandit.usage.cpu)}`,
    target: "at most a third of the peer's",
    met: usage.cpu <= bandit.usage.cpu / 3,
  });
  bench.report({
    measure: 'Peak memory',
    pollux: mebibytes(usage.memory),
    peer: `Bandit ${mebibytes(bandit.usage.memory)}`,
  });
  bench.report({ measure: 'Findings', pollux: report.findings.length, peer: `Bandit ${bandit.findings}` });
  bench.note(
    'Pollux searches every file for secrets and imports, but follows data only from files outside tests in which a rule can start. Bandit runs its checks on every file.',
  );

  try {
    const semgrep = await runSemgrep(bench, root);
    bench.report({
      measure: 'CPU',
      pollux: seconds(usage.cpu),
      peer: `Semgrep ${seconds(semgrep.usage.cpu)} (${semgrep.files} files, ${semgrep.findings} findings)`,
    });
  } catch (error) {
    if (!(error instanceof Skip)) {
      throw error;
    }
    bench.note(`Semgrep was not measured: ${error.message}`);
  }
}

/** So that every tool gets the same files. Returns how many are left. */
async function keepOnlyPython(root) {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const isPython = (entry) => entry.isFile() && entry.name.endsWith('.py');
  for (const entry of entries.filter((other) => !other.isDirectory() && !isPython(other))) {
    await rm(join(entry.parentPath, entry.name));
  }
  return entries.filter(isPython).length;
}

async function runSemgrep(bench, root) {
  const rules = process.env.POLLUX_BENCH_SEMGREP_RULES;
  if (!rules) {
    throw new Skip(
      'it ships no rules and would download them. Set POLLUX_BENCH_SEMGREP_RULES to a local copy.',
    );
  }
  const scan = await installSemgrep(bench, resolve(process.env.INIT_CWD ?? '.', rules));
  bench.progress('Semgrep');
  return scan(root);
}
