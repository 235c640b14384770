import { runPollux } from '../lib/pollux.mjs';
import { renameVariables } from '../lib/rename-variables.mjs';
import { readCases, scoreOf } from '../lib/score.mjs';
import { percent, seconds } from '../lib/table.mjs';

export const description =
  'true and false security findings on the OWASP Benchmarks, also with their variables renamed';

const TARGET = 85;
const MAX_DIFFERENCE = 1;

/** The peers' scores are earlier measurements; they are not run again here. */
const SUITES = [
  { name: 'BenchmarkJava', language: 'java', peer: 'Semgrep Pro 45.8 (recorded)' },
  { name: 'BenchmarkPython', language: 'python', peer: 'Bandit 14.8 (recorded)' },
];

export function run(bench) {
  return bench.eachAvailable(SUITES, (suite) => runSuite(bench, suite));
}

async function scan(bench, root, cases) {
  const options = { root, home: await bench.tempFolder(), mayBePartial: true };
  const { report, usage } = await runPollux(['security', '--runtime', 'none'], options);
  return { ...scoreOf(cases, report.findings), usage, outcome: report.outcome };
}

async function runSuite(bench, { name, language, peer }) {
  const root = bench.corpus(`OWASP-Benchmark/${name}`);
  const cases = await readCases(root);
  bench.progress(`${name}: ${cases.length} cases`);
  const { categories, score, usage, outcome } = await scan(bench, root, cases);

  const shown = ({ rate, count, total }) => `${percent(rate)} (${count}/${total})`;
  for (const category of categories) {
    bench.report({
      measure: `${name}: ${category.name}`,
      pollux: `${category.score.toFixed(1)}: true ${shown(category.real)}, false ${shown(category.harmless)}`,
    });
  }
  bench.report({ measure: `${name}: CPU`, pollux: `${seconds(usage.cpu)}, ${outcome}` });
  bench.report({
    measure: `${name}: score`,
    pollux: score.toFixed(1),
    peer,
    target: `at least ${TARGET}`,
    met: score >= TARGET,
  });

  const copy = await bench.copyOf(`OWASP-Benchmark/${name}`);
  const count = await renameVariables(copy, language);
  bench.progress(`${name}: ${count} names replaced`);
  const renamed = await scan(bench, copy, cases);
  bench.report({
    measure: `${name}: score with the variables renamed`,
    pollux: renamed.score.toFixed(1),
    target: `within ${MAX_DIFFERENCE} of the score`,
    met: count > 0 && Math.abs(renamed.score - score) <= MAX_DIFFERENCE,
  });
  for (const [at, category] of renamed.categories.entries()) {
    if (category.score !== categories[at].score) {
      bench.note(`${name}, renamed: ${category.name} scores ${category.score.toFixed(1)}.`);
    }
  }
}
