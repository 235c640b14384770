import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareEdges, UNEXPLAINED } from '../lib/compare-edges.mjs';
import { installDependencyCruiser } from '../lib/dependency-cruiser.mjs';
import { medianUsage, RUNS } from '../lib/measure.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { formatTable, mebibytes, percent, seconds } from '../lib/table.mjs';

export const description = `import edges, CPU and memory against dependency-cruiser (medians of ${RUNS})`;

const ARGS = ['architecture', '--runtime', 'none'];
const MAX_LISTED = 20;

export async function run(bench) {
  const juiceShop = bench.corpus('juice-shop/juice-shop');
  bench.corpus('eclipse-theia/theia');
  const cruise = await installDependencyCruiser(bench);

  bench.progress('Juice Shop');
  const { report } = await runPollux(ARGS, { root: juiceShop, home: await bench.tempFolder() });
  reportEdges(bench, 'Juice Shop', juiceShop, report, await cruise(juiceShop, scriptsOf(report)));

  const theia = await bench.copyOf('eclipse-theia/theia');
  const usages = { cold: [], edited: [], peer: [] };
  // In turns, so that a change in the machine's load falls on both.
  for (let round = 1; round <= RUNS; round++) {
    bench.progress(`Theia, round ${round} of ${RUNS}`);
    const home = await bench.tempFolder();
    const cold = await runPollux(ARGS, { root: theia, home });
    const peer = await cruise(theia, scriptsOf(cold.report));
    if (round === 1) {
      reportEdges(bench, 'Theia', theia, cold.report, peer);
    }
    usages.cold.push(cold.usage);
    usages.peer.push(peer.usage);
    usages.edited.push(await usageAfterEdit(theia, home, cold.report));
  }
  reportUsage(bench, medianUsage(usages.cold), medianUsage(usages.edited), medianUsage(usages.peer));
}

function scriptsOf(report) {
  return report.details.files.map(({ file }) => file).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
}

/** Adds an import to a file, and checks that the next run shows it: a stale answer would be fast too. */
async function usageAfterEdit(root, home, before) {
  const sources = scriptsOf(before).filter((file) => /(?<!\.d)\.ts$/.test(file));
  const from = sources[Math.floor(sources.length / 2)];
  const hasEdge = (report, to) => report.details.imports.some((edge) => edge.from === from && edge.to === to);
  const to = sources.find((file) => file !== from && !hasEdge(before, file));
  const toRoot = '../'.repeat(from.split('/').length - 1);
  await appendFile(join(root, from), `\nimport './${toRoot}${to}';\n`);
  const { report, usage } = await runPollux(ARGS, { root, home });
  if (!hasEdge(report, to)) {
    throw new Error(`The run after the edit lacks the new import of ${to} in ${from}.`);
  }
  return usage;
}

function reportEdges(bench, name, root, report, peer) {
  const { peerEdges, missing, extra } = compareEdges(root, report, peer.imports);
  const share = 1 - missing.length / peerEdges;
  const unexplained = [...missing, ...extra].filter(({ cause }) => cause === UNEXPLAINED);
  const scripts = scriptsOf(report).length;
  bench.report({ measure: `${name}: scripts given to both`, pollux: scripts, peer: scripts });
  bench.report({ measure: `${name}: local edges`, pollux: report.details.imports.length, peer: peerEdges });
  bench.report({
    measure: `${name}: share of the peer's edges`,
    pollux: `${(share * 100).toFixed(2)}%`,
    target: 'at least 99%',
    met: share >= 0.99,
  });
  bench.report({
    measure: `${name}: unexplained differences`,
    pollux: unexplained.length,
    target: 'none',
    met: unexplained.length === 0,
  });
  const causes = [...rowsByCause('missing', missing), ...rowsByCause('extra', extra)];
  bench.note(`${name}, edges that differ:\n\n${formatTable(causes) || 'None.'}`);
  for (const { from, to } of unexplained.slice(0, MAX_LISTED)) {
    bench.note(`Unexplained: ${from} → ${to}`);
  }
}

function rowsByCause(side, edges) {
  return [...new Set(edges.map(({ cause }) => cause))].map((cause) => {
    const alike = edges.filter((edge) => edge.cause === cause);
    return { Side: side, Edges: alike.length, Cause: cause, Example: `${alike[0].from} → ${alike[0].to}` };
  });
}

function reportUsage(bench, cold, edited, peer) {
  const withShare = (time, whole) => `${seconds(time)} (${percent(time / whole)})`;
  bench.report({
    measure: 'Theia cold: CPU',
    pollux: withShare(cold.cpu, peer.cpu),
    peer: seconds(peer.cpu),
    target: "at most 50% of the peer's",
    met: cold.cpu <= peer.cpu * 0.5,
  });
  bench.report({
    measure: 'Theia cold: peak memory',
    pollux: mebibytes(cold.memory),
    peer: mebibytes(peer.memory),
    target: "at most the peer's",
    met: cold.memory <= peer.memory,
  });
  bench.report({ measure: 'Theia cold: wall', pollux: seconds(cold.wall), peer: seconds(peer.wall) });
  bench.report({
    measure: 'Theia after a one-file edit: CPU',
    pollux: withShare(edited.cpu, cold.cpu),
    target: 'at most 35% of cold',
    met: edited.cpu <= cold.cpu * 0.35,
  });
  bench.report({ measure: 'Theia after a one-file edit: wall', pollux: withShare(edited.wall, cold.wall) });
}
