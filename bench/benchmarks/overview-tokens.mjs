import { runPollux } from '../lib/pollux.mjs';

export const description = "the size of an overview's first request";

const MAX_TOKENS = 30_000;

export async function run(bench) {
  const root = bench.corpus('juice-shop/juice-shop');
  const args = ['overview', '--dry-run', '--runtime', 'gemini-cli'];
  const { report } = await runPollux(args, { root, home: await bench.tempFolder() });
  const tokens = report.plan?.estimatedTokens;
  if (!tokens) {
    throw new Error('The dry run planned no request.');
  }
  bench.report({
    measure: 'Juice Shop: estimated tokens',
    pollux: tokens,
    target: `at most ${MAX_TOKENS.toLocaleString('en-US')}`,
    met: tokens <= MAX_TOKENS,
  });
}
