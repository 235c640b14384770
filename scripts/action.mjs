// The scan of action.yml. Its inputs come through the environment, and reach no shell.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, root } from './lib/shell.mjs';

/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 1_000_000;
const USAGE = 2;
const ENDINGS = {
  1: 'Pollux found flaws. The job summary lists them.',
  2: 'Pollux could not start. The log says why.',
  3: 'Pollux could not finish. The job summary says why.',
};

const { INPUT_TOKEN: token, ...env } = process.env;
const folder = env.INPUT_ROOT || '.';

function fail(message, status = USAGE) {
  console.log(`::error::${message}`);
  process.exit(status);
}

function git(args, extraEnv = {}) {
  const { status, stdout } = spawnSync('git', ['-C', folder, ...args], {
    env: { ...env, ...extraEnv, GIT_TERMINAL_PROMPT: '0' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** The checkout may have kept no credentials. If it has, the empty value keeps git from sending two. */
function credentials() {
  const key = `http.${env.GITHUB_SERVER_URL}/.extraheader`;
  const values = token ? ['', `Authorization: Basic ${btoa(`x-access-token:${token}`)}`] : [];
  const given = Number(env.GIT_CONFIG_COUNT ?? 0);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(given + values.length)],
    ...values.flatMap((value, index) => [
      [`GIT_CONFIG_KEY_${given + index}`, key],
      [`GIT_CONFIG_VALUE_${given + index}`, value],
    ]),
  ]);
}

/** Gives the ref to compare with, once the merge base is there. */
function fetchBase(branch, head) {
  const base = `refs/remotes/origin/${branch}`;
  const isShallow = git(['rev-parse', '--is-shallow-repository']) === 'true';
  if (isShallow || git(['rev-parse', '--quiet', '--verify', base]) === undefined) {
    const flags = ['--quiet', '--no-tags', '--no-recurse-submodules', ...(isShallow ? ['--unshallow'] : [])];
    if (
      git(['fetch', ...flags, 'origin', `+refs/heads/${branch}:${base}`, head], credentials()) === undefined
    ) {
      fail(
        'The base could not be fetched. Give the job "contents: read", or check out with "fetch-depth: 0".',
      );
    }
  }
  return `origin/${branch}`;
}

// There the checkout is the base, so every change would pass.
if (env.GITHUB_EVENT_NAME === 'pull_request_target') {
  fail('Run Pollux on pull_request. It needs no secrets.');
}
const head =
  git(['rev-parse', 'HEAD']) ??
  fail('There is no repository at the input "root". Run actions/checkout first.');
const branch = env.GITHUB_BASE_REF || env.MERGE_GROUP_BASE?.replace(/^refs\/heads\//, '');
const imports = (env.INPUT_IMPORT ?? '').split('\n').map((line) => line.trim());
const args = [
  join(root, 'dist', 'cli.js'),
  'security',
  '--runtime=none',
  `--root=${folder}`,
  ...(branch ? [`--since=${fetchBase(branch, head)}`] : []),
  ...(env.INPUT_FAIL_ON ? [`--fail-on=${env.INPUT_FAIL_ON}`] : []),
  ...(env.INPUT_LOOKUPS === 'true' ? ['--lookups'] : []),
  ...imports.filter(Boolean).map((file) => `--import=${file}`),
];

const out = mkdtempSync(join(env.RUNNER_TEMP, 'pollux-'));
const [sarif, summary] = [join(out, 'pollux.sarif'), join(out, 'summary.md')];
const scan = (format, file) =>
  node([...args, `--format=${format}`, `--output=${file}`], { cwd: process.cwd(), env });

const status = scan('sarif', sarif);
if (existsSync(sarif)) {
  appendFileSync(env.GITHUB_OUTPUT, `sarif-file=${sarif}\n`);
  // This one finds the work of the first in the cache.
  scan('markdown', summary);
}
if (existsSync(summary)) {
  const text = readFileSync(summary);
  const rest = text.length > MAX_SUMMARY_BYTES ? '\n\nThe rest is in the SARIF file.\n' : '';
  appendFileSync(env.GITHUB_STEP_SUMMARY, text.subarray(0, MAX_SUMMARY_BYTES).toString() + rest);
}
if (status !== 0) {
  fail(ENDINGS[status] ?? 'Pollux was stopped.', status);
}
