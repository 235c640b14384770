import { execa } from 'execa';
import { InputError } from '../base/errors';
import { findGit } from './find-git';

export interface GitOptions {
  /** False in Restricted Mode. */
  mayStartProcesses: boolean;
  signal?: AbortSignal;
}

export interface GitStreams {
  /** In place of the repository's own, as while `git commit` runs a hook. */
  indexFile?: string | undefined;
  input?: string;
  /** A larger file gets no patch. */
  largeBytes?: number;
  /** With `latin1`, each character of the output is one byte. */
  encoding?: 'utf8' | 'latin1';
}

export interface GitResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

const TIMEOUT_MS = 60_000;

/** Git fetches what a partial clone lacks, and a fetch could run a program that the repository names. */
const FETCH_REFUSED = /from promisor remote|transport '.*' not allowed/;
const PARTIAL_CLONE =
  'This is a partial clone, which lacks earlier versions of files, and Pollux fetches nothing. ' +
  'Run "git fetch --refetch --no-filter", or clone without a filter.';

/** A repository's configuration can name programs, and none of them may run. */
const SAFE_SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.quotePath=false',
  'diff.submodule=short',
  'log.showSignature=false',
  'submodule.recurse=false',
];
// Looking into a submodule's work tree would run that submodule's own filters.
const DIFF_FLAGS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty'];

/** The commands that may run, each with the flags that make it safe. */
const COMMAND_FLAGS = {
  blame: ['--no-textconv'],
  'cat-file': [],
  config: ['--get'],
  diff: DIFF_FLAGS,
  'diff-index': DIFF_FLAGS,
  log: DIFF_FLAGS,
  'ls-files': [],
  'ls-tree': [],
  'merge-base': [],
  'rev-list': [],
  'rev-parse': [],
  show: DIFF_FLAGS,
  status: ['--ignore-submodules=dirty'],
} satisfies Record<string, string[]>;

export type GitCommand = keyof typeof COMMAND_FLAGS;

/** No filter can run for these. */
const READ_NO_FILES: readonly GitCommand[] = ['config', 'rev-parse'];

/** Runs a reading command in `root`. Undefined if git is not installed or may not be started. */
export async function runGit(
  root: string,
  [command, ...args]: readonly [GitCommand, ...string[]],
  { mayStartProcesses, signal }: GitOptions,
  streams: GitStreams = {},
): Promise<GitResult | undefined> {
  const git = mayStartProcesses ? await findGit(root) : undefined;
  if (git === undefined) {
    return undefined;
  }
  const filtersOff = READ_NO_FILES.includes(command) ? [] : await settingsAgainstFilters(git, root, signal);
  const settings = [
    ...SAFE_SETTINGS,
    ...filtersOff,
    ...(streams.largeBytes ? [`core.bigFileThreshold=${streams.largeBytes}`] : []),
  ].flatMap((setting) => ['-c', setting]);
  return start(git, root, [...settings, command, ...COMMAND_FLAGS[command], ...args], signal, streams);
}

/** The output of a command that must succeed. */
export async function gitOutput(
  root: string,
  command: readonly [GitCommand, ...string[]],
  options: GitOptions,
  streams?: GitStreams,
): Promise<string> {
  const result = await runGit(root, command, options, streams);
  if (result?.exitCode !== 0) {
    throw new InputError(`git ${command[0]} failed: ${result?.stderr.trim() ?? 'git could not be started.'}`);
  }
  return result.stdout;
}

/** Null without git, outside a repository and before the first commit. */
export async function headCommit(root: string, options: GitOptions): Promise<string | null> {
  const result = await runGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD'], options);
  return result?.exitCode === 0 ? result.stdout.trim() : null;
}

/** Git has no switch for all filters, so each configured one is emptied by name. */
async function settingsAgainstFilters(git: string, root: string, signal?: AbortSignal): Promise<string[]> {
  const query = ['config', '--null', '--name-only', '--get-regexp', '^filter\\.'];
  const { stdout } = await start(git, root, query, signal);
  const keys = stdout.split('\0').filter((key) => key !== '');
  const unreachable = keys.find((key) => key.includes('='));
  if (unreachable) {
    throw new Error(`Git was not run, because the setting "${unreachable}" cannot be switched off.`);
  }
  return keys.map((key) => `${key}=`);
}

async function start(
  git: string,
  root: string,
  args: string[],
  signal?: AbortSignal,
  { input = '', encoding = 'utf8', indexFile }: GitStreams = {},
): Promise<GitResult> {
  signal?.throwIfAborted();
  // Variables such as GIT_DIR, set when we run from a hook, would point git at another repository. Those that hold
  // the user's configuration, such as `safe.directory` in CI, stay: our own settings come later, and win.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_)/i.test(name));
  const result = await execa(git, ['--no-pager', '-C', root, ...args], {
    env: {
      ...Object.fromEntries(inherited),
      GIT_ALLOW_PROTOCOL: 'none',
      // Git would write each commit by itself, and we would wake for each.
      GIT_FLUSH: '0',
      GIT_INDEX_FILE: indexFile,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
    },
    extendEnv: false,
    input: Buffer.from(input),
    encoding: 'buffer',
    stripFinalNewline: false,
    reject: false,
    timeout: TIMEOUT_MS,
    cancelSignal: signal,
  });
  signal?.throwIfAborted();
  if (result.exitCode === undefined || result.isMaxBuffer) {
    throw new Error(`Git did not finish: ${result.shortMessage}`);
  }
  const stderr = Buffer.from(result.stderr).toString();
  return {
    exitCode: result.exitCode,
    stdout: Buffer.from(result.stdout).toString(encoding),
    stderr: FETCH_REFUSED.test(stderr) ? PARTIAL_CLONE : stderr,
  };
}
