import { readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { median } from '../lib/measure.mjs';
import { runPollux } from '../lib/pollux.mjs';
import { confirmAll, withStandIn } from '../lib/stand-in.mjs';

export const description = 'the tokens of a second security run, after an edit to one file';

const MAX_SHARE = 0.03;
const EDITS = 10;
const ADDED_LINES = 20;

export async function run(bench) {
  const root = await bench.copyOf('juice-shop/juice-shop');
  await withStandIn(bench, confirmAll, async ({ env }) => {
    const options = { root, home: env.POLLUX_HOME, env, extendEnv: false, exitCodes: [0, 3] };
    const scan = async () => {
      const { report } = await runPollux(['security', '--runtime', 'gemini-api'], options);
      const fault = report.errors.find(({ code }) => code !== 'budget');
      if (fault) {
        throw new Error(fault.message);
      }
      return report;
    };

    const first = await scan();
    const seen = first.modelFiles.filter((path) => path.endsWith('.ts'));
    const shares = [];
    let before = first;
    for (let edit = 0; edit < EDITS; edit++) {
      const at = Math.floor(((edit + 0.5) * seen.length) / EDITS);
      bench.progress(`editing ${seen[at]}`);
      await addCode(root, seen[at], seen[(at + (seen.length >> 1)) % seen.length]);
      const after = await scan();
      if (after.tokenUsage.total === 0) {
        throw new Error(`The edit to ${seen[at]} was not reviewed.`);
      }
      shares.push(after.tokenUsage.prompt / first.tokenUsage.prompt);
      const moved = overBudget(after) - overBudget(before);
      bench.note(`${seen[at]}: ${describe(after)}, ${moved} more files over the budget`);
      before = after;
    }

    bench.report({ measure: 'First run', pollux: `${describe(first)}, ${first.modelFiles.length} files` });
    bench.report({
      measure: `After an edit, median of ${EDITS} files`,
      pollux: `${percent(median(shares))} (${percent(Math.min(...shares))} to ${percent(Math.max(...shares))})`,
      target: `at most ${MAX_SHARE * 100}%`,
      met: median(shares) <= MAX_SHARE,
    });
  });
}

/** At the top, so that every line moves. The file gains an import of a distant file, and grows. */
async function addCode(root, path, imported) {
  const specifier = `./${posix.relative(posix.dirname(path), imported).replace(/\.ts$/, '')}`;
  const lines = Array.from({ length: ADDED_LINES }, (_, n) => `export const added${n} = distant;\n`);
  const text = await readFile(join(root, path), 'utf8');
  await writeFile(join(root, path), `import * as distant from '${specifier}';\n${lines.join('')}${text}`);
}

function overBudget({ skippedFiles }) {
  return skippedFiles.filter(({ reason }) => reason === 'budget').length;
}

function describe({ tokenUsage, activity }) {
  return `${tokenUsage.prompt.toLocaleString('en-US')} tokens in ${activity.requests} requests`;
}

function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}
