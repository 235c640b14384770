// Runs the core editor journey against Google's Gemini API. It sends only a made-up project.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

function runOrExit(args, env = process.env) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, env, stdio: 'inherit' });
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}

if (process.env.GEMINI_API_KEY) {
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  runOrExit(['scripts/package.mjs']);
  runOrExit([playwright, 'test', '--config', 'test/editor/playwright.config.ts'], {
    ...process.env,
    POLLUX_LIVE_TEST: '1',
  });
} else {
  console.log('SKIPPED: the live test did not run. Set GEMINI_API_KEY to run it against Google.');
}
