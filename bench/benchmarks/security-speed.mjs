import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { runPollux } from '../lib/pollux.mjs';
import { installBandit, installSemgrep } from '../lib/python-peers.mjs';
import { mebibytes, percent, seconds } from '../lib/table.mjs';

export const description = 'CPU time of a cold security scan, against Bandit and Semgrep (one run each)';

const ARGS = ['security', '--runtime', 'none'];
const MAX_SHARE = 0.1;

export function run(bench) {
  return bench.eachAvailable([againstBandit, againstSemgrep], (compare) => compare(bench));
}

async function againstBandit(bench) {
  const root = await bench.copyOf('sympy/sympy');
  const pythonFiles = await keepOnlyPython(root);
  const runBandit = await installBandit();

  bench.progress(`Pollux on ${pythonFiles} files`);
  const home = await bench.tempFolder();
  const { report, usage } = await runPollux(ARGS, { root, home });
  // Pollux leaves generated files out, so Bandit does not get them either.
  const generated = report.skippedFiles.filter(
    ({ reason, file }) => reason === 'generated' && file.endsWith('.py'),
  );
  await Promise.all(generated.map(({ file }) => rm(join(root, file))));
  const fileCount = pythonFiles - generated.length;
  bench.progress('Bandit');
  const bandit = await runBandit(root);

  bench.report({
    measure: 'sympy: files read',
    pollux: report.analyzedFiles.length,
    peer: `Bandit ${bandit.files}`,
    target: `all ${fileCount}, by both`,
    met: report.analyzedFiles.length === fileCount && bandit.files === fileCount,
  });
  reportUsage(bench, 'sympy', { report, usage }, { name: 'Bandit', ...bandit });
}

async function againstSemgrep(bench) {
  const scan = await installSemgrep(bench, bench.corpus('semgrep/semgrep-rules'));
  const root = await bench.copyOf('eclipse-theia/theia');
  bench.progress('Pollux on Theia');
  const pollux = await runPollux(ARGS, { root, home: await bench.tempFolder() });
  bench.progress('Semgrep');
  const semgrep = await scan(root);
  bench.report({
    measure: 'Theia: files read',
    pollux: pollux.report.analyzedFiles.length,
    peer: `Semgrep ${semgrep.files}`,
  });
  reportUsage(bench, 'Theia', pollux, { name: 'Semgrep', ...semgrep });
}

function reportUsage(bench, corpus, { report, usage }, peer) {
  bench.report({
    measure: `${corpus}: CPU`,
    pollux: `${seconds(usage.cpu)} (${percent(usage.cpu / peer.usage.cpu)})`,
    peer: `${peer.name} ${seconds(peer.usage.cpu)}`,
    target: "at most a tenth of the peer's",
    met: usage.cpu <= peer.usage.cpu * MAX_SHARE,
  });
  bench.report({
    measure: `${corpus}: peak memory`,
    pollux: mebibytes(usage.memory),
    peer: `${peer.name} ${mebibytes(peer.usage.memory)}`,
  });
  bench.report({
    measure: `${corpus}: findings`,
    pollux: report.findings.length,
    peer: `${peer.name} ${peer.findings}`,
  });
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
