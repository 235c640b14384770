import { messageOf } from '../base/errors';
import { paced } from '../platform/paced';
import { type GitOptions, runGit } from '../workspace/git';

export interface Churn {
  /** 0 without git, or if it failed. */
  commitsRead: number;
  /** How many of those commits changed each file. Paths are relative to the root. */
  commits: ReadonlyMap<string, number>;
  /** Why git could not read a history that exists. */
  failure?: string;
}

const MAX_COMMITS = 1000;
/** A commit this wide is an import, a reformatting or the cut of a shallow clone. */
const MAX_FILES_A_COMMIT = 100;
const MAX_ROOTS_KEPT = 8;
/** No path starts with a slash, so one marks the start of a commit. */
const COMMIT_START = /(?:^|\0)\/\0?\n?/;

const NO_CHURN: Churn = { commitsRead: 0, commits: new Map() };
const latest = new Map<string, { commit: string; churn: Churn }>();

/** Counts changes in the latest commits that touch `root`, which may be a subfolder of its repository. */
export async function readChurn(root: string, commit: string | null, options: GitOptions): Promise<Churn> {
  if (commit === null || !options.mayStartProcesses) {
    return NO_CHURN;
  }
  const kept = latest.get(root);
  if (kept?.commit === commit) {
    return kept.churn;
  }
  const churn = await readLog(root, commit, options);
  if (churn.commitsRead > 0) {
    if (latest.size >= MAX_ROOTS_KEPT) {
      latest.clear();
    }
    latest.set(root, { commit, churn });
  }
  return churn;
}

async function readLog(root: string, commit: string, options: GitOptions): Promise<Churn> {
  const flags = ['--no-merges', '--no-renames', '--relative', '--name-only', '-z', '--format=tformat:/'];
  try {
    const result = await runGit(
      root,
      ['log', ...flags, `--max-count=${MAX_COMMITS}`, commit, '--', '.'],
      options,
    );
    if (result?.exitCode === 0) {
      return await countChanges(result.stdout);
    }
    return { ...NO_CHURN, failure: result?.stderr.trim().split('\n')[0] };
  } catch (error) {
    options.signal?.throwIfAborted();
    return { ...NO_CHURN, failure: messageOf(error) };
  }
}

async function countChanges(log: string): Promise<Churn> {
  const entries = log.split(COMMIT_START).slice(1);
  const commits = new Map<string, number>();
  for (const entry of entries) {
    const files = await paced(() => entry.split('\0').filter((file) => file !== ''));
    for (const file of files.length <= MAX_FILES_A_COMMIT ? files : []) {
      commits.set(file, (commits.get(file) ?? 0) + 1);
    }
  }
  return { commitsRead: entries.length, commits };
}
