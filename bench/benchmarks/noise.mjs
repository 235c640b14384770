import { runPollux } from '../lib/pollux.mjs';

export const description = 'security findings on well-kept code, secrets included';

const REPOSITORIES = ['expressjs/express', 'fastify/fastify', 'pallets/flask'];
const LOUD = new Set(['critical', 'high', 'medium']);
const MAX_FINDINGS = 3;

export async function run(bench) {
  for (const repository of REPOSITORIES) {
    const root = bench.corpus(repository);
    bench.progress(repository);
    const home = await bench.tempFolder();
    const { report } = await runPollux(['security', '--runtime', 'none'], {
      root,
      home,
      mayBePartial: true,
    });
    const loud = report.findings.filter(({ severity }) => LOUD.has(severity));
    bench.report({
      measure: `${repository}: findings of medium or higher severity`,
      pollux: loud.length,
      target: `at most ${MAX_FINDINGS}`,
      met: loud.length <= MAX_FINDINGS,
    });
    // A run that gave up would be quiet too.
    bench.report({
      measure: `${repository}: outcome`,
      pollux: report.outcome,
      target: 'complete',
      met: report.outcome === 'complete',
    });
    for (const { severity, ruleId, file, line } of loud) {
      bench.note(`${repository}: ${severity} ${ruleId} at ${file}:${line}`);
    }
  }
}
