// Usage: npm test [-- TIER...]
// Every check, and every test tier or those named. A failed step does not hide the ones after it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { findEditor } from '../test/editor/find-editor.mjs';
import { PLAYWRIGHT, VITEST } from './lib/runners.mjs';
import { root } from './lib/shell.mjs';
import { printDurations, step, steps } from './lib/steps.mjs';

/** These mostly start Gemini CLI, one at a time. Begun last, they would end alone with a core idle. */
const LONGEST = ['test/integration/cli/failures.test.ts', 'test/integration/runtimes/contract.test.ts'];
/**
 * The lanes run side by side, and the jobs of one in turn. The editor tests use one browser, and often wait.
 * `workers` holds for a job that starts while the other lane is busy.
 */
const LANES = [
  [
    { tier: 'editor', runner: PLAYWRIGHT },
    { tier: 'integration', runner: VITEST, workers: 3, args: LONGEST.map((path) => `--exclude=${path}`) },
  ],
  [
    { tier: 'unit', runner: VITEST, workers: 1 },
    { tier: 'views', runner: VITEST },
    { tier: 'integration', name: 'integration-longest', runner: VITEST, workers: 1, args: LONGEST },
  ],
];
const TIERS = [...new Set(LANES.flat().map(({ tier }) => tier))];
const NEED_EDITOR = ['views', 'editor'];
/** esbuild, tsc and oxlint's type checker are written in Go, and here trade memory for time. */
const FEWER_COLLECTIONS = { GOGC: '400' };

/** The last lines of a long log must say what failed, and they are all that some CI hosts show. */
const RECAP = { failures: 5, characters: 1200 };

const faults = [];
const failures = [];
const totals = { passed: 0, failed: 0, skipped: 0 };

function chosenTiers() {
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !TIERS.includes(name));
  if (unknown) {
    console.error(`There is no test tier named "${unknown}". Choose from ${TIERS.join(', ')}.`);
    process.exit(2);
  }
  return named.length > 0 ? named : TIERS;
}

async function runChecks() {
  for (const name of ['check:imports', 'typecheck', 'lint']) {
    await step(name, { env: FEWER_COLLECTIONS, beside: true });
  }
}

async function runJob({ tier, name = tier, runner, workers, args = [] }, { beside, isAlone }) {
  const file = join(root, 'test-results', `${name}.json`);
  rmSync(file, { force: true });
  const options = runner.options(file);
  await step(`test:${tier}`, {
    name: `test:${name}`,
    args: [...args, ...options.args],
    env: { ...options.env, ...(workers && !isAlone && { VITEST_MAX_WORKERS: `${workers}` }) },
    beside,
  });
  const results = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  const counts = results ? runner.count(results) : {};
  failures.push(...(results ? runner.failures(results) : []));
  if (!counts.passed) {
    faults.push(`${name}: no test passed`);
  }
  for (const key of Object.keys(totals)) {
    totals[key] += counts[key] ?? 0;
  }
}

async function runTiers(names) {
  const { missing } = findEditor();
  const leftOut = missing ? names.filter((name) => NEED_EDITOR.includes(name)) : [];
  const lanes = LANES.map((lane) =>
    lane.filter(({ tier }) => names.includes(tier) && !leftOut.includes(tier)),
  ).filter((lane) => lane.length > 0);
  let busyLanes = lanes.length;
  await Promise.all(
    lanes.map(async (lane, position) => {
      for (const job of lane) {
        await runJob(job, { beside: position > 0, isAlone: busyLanes === 1 });
      }
      busyLanes -= 1;
    }),
  );
  if (leftOut.length > 0) {
    const rule = '!'.repeat(80);
    console.error(
      `\n${rule}\nTHE VIEW AND EDITOR TESTS DID NOT RUN. ${missing}\nSee docs/contributing/development.md.\n${rule}`,
    );
    if (process.env.CI === 'true') {
      faults.push('test:editor: no editor');
    }
  }
}

const tiers = chosenTiers();
if (await step('setup')) {
  // Packaging keeps only one core busy.
  const [packaged] = await Promise.all([
    step('package', { env: FEWER_COLLECTIONS, beside: true }),
    runChecks(),
  ]);
  if (packaged) {
    await runTiers(tiers);
  }
}

for (const { title, message } of failures.slice(0, RECAP.failures)) {
  console.log(`\n== failed: ${title}\n${stripVTControlCharacters(message).slice(0, RECAP.characters)}`);
}
printDurations();
const failed = [...steps.filter(({ passed }) => !passed).map(({ name }) => name), ...faults];
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(', ')}`);
}
console.log(`\n${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exitCode = failed.length > 0 ? 1 : 0;
