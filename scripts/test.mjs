// Every check and every test tier. A failed step does not hide the ones after it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findEditor } from '../test/editor/find-editor.mjs';
import { install, npm, orExit, root } from './lib/shell.mjs';

const failedSteps = [];
const totals = { passed: 0, failed: 0, skipped: 0 };

function step(script, args = [], env = {}) {
  console.log(`\n== ${script}`);
  if (npm(['run', '--silent', script, '--', ...args], { env: { ...process.env, ...env } }) !== 0) {
    failedSteps.push(script);
  }
}

/** `run` is given the file for its JSON results, and `count` reads them. */
function tier(name, run, count) {
  const file = join(root, 'test-results', `${name}.json`);
  rmSync(file, { force: true });
  run(file);
  const counts = existsSync(file) ? count(JSON.parse(readFileSync(file, 'utf8'))) : {};
  if (!counts.passed) {
    failedSteps.push(`${name}: no test passed`);
  }
  for (const key of Object.keys(totals)) {
    totals[key] += counts[key] ?? 0;
  }
}

function vitestTier(name) {
  tier(
    name,
    (file) => step(`test:${name}`, ['--reporter=default', '--reporter=json', `--outputFile.json=${file}`]),
    (json) => ({ passed: json.numPassedTests, failed: json.numFailedTests, skipped: json.numPendingTests }),
  );
}

install();
step('lint');
step('typecheck');
step('check:imports');
orExit(npm(['run', '--silent', 'package']));
vitestTier('unit');
vitestTier('integration');

const editor = findEditor();
if (editor.missing) {
  const rule = '!'.repeat(80);
  console.error(
    `\n${rule}\nTHE VIEW AND EDITOR TESTS DID NOT RUN. ${editor.missing}\nSee docs/development.md.\n${rule}`,
  );
  if (process.env.CI === 'true') {
    failedSteps.push('test:editor: no editor');
  }
} else {
  vitestTier('views');
  tier(
    'editor',
    (file) => step('test:editor', ['--reporter=list,json'], { PLAYWRIGHT_JSON_OUTPUT_FILE: file }),
    ({ stats }) => ({
      passed: stats.expected + stats.flaky,
      failed: stats.unexpected,
      skipped: stats.skipped,
    }),
  );
}

if (failedSteps.length > 0) {
  console.error(`\nFailed: ${failedSteps.join(', ')}`);
}
console.log(`\n${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exit(failedSteps.length > 0 ? 1 : 0);
