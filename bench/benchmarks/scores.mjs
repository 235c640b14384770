import { Skip } from '../lib/bench.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { readCases, scoreOf } from '../lib/score.mjs';
import { percent, seconds } from '../lib/table.mjs';

export const description = 'true and false security findings on the OWASP Benchmarks';

/** The peers' scores are earlier measurements; they are not run again here. */
const SUITES = [
  { name: 'BenchmarkJava', target: 80, peer: 'Semgrep Pro 45.8 (recorded)' },
  { name: 'BenchmarkPython', target: 70, peer: 'Bandit 14.8 (recorded)' },
];

export async function run(bench) {
  const missing = [];
  for (const suite of SUITES) {
    try {
      await runSuite(bench, suite);
    } catch (error) {
      if (!(error instanceof Skip)) {
        throw error;
      }
      missing.push(error.message);
    }
  }
  if (missing.length === SUITES.length) {
    throw new Skip(missing.join(' Also '));
  }
  for (const message of missing) {
    bench.note(`Skipped: ${message}`);
  }
}

async function runSuite(bench, { name, target, peer }) {
  const root = bench.corpus(`OWASP-Benchmark/${name}`);
  const cases = await readCases(root);
  bench.progress(`${name}: ${cases.length} cases`);
  const home = await bench.tempFolder();
  const { report, usage } = await runPollux(['security', '--runtime', 'none'], { root, home });
  const { categories, score } = scoreOf(cases, report.findings);

  const shown = ({ rate, count, total }) => `${percent(rate)} (${count}/${total})`;
  for (const category of categories) {
    bench.report({
      measure: `${name}: ${category.name}`,
      pollux: `${category.score.toFixed(1)}: true ${shown(category.real)}, false ${shown(category.harmless)}`,
    });
  }
  bench.report({ measure: `${name}: CPU`, pollux: seconds(usage.cpu) });
  bench.report({
    measure: `${name}: score`,
    pollux: score.toFixed(1),
    peer,
    target: `at least ${target}`,
    met: score >= target,
  });
}
