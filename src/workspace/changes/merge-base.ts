import { InputError } from '../../base/errors';
import { type GitOptions, gitOutput, headCommit, runGit } from '../git';

export const SHALLOW =
  'This is a shallow clone, which lacks the earlier commits. ' +
  'Run "git fetch --unshallow", or in CI check out the full history (fetch-depth: 0).';

/** The commit at which `HEAD` and `ref` parted. Throws an `InputError` that says why there is none. */
export async function findMergeBase(root: string, ref: string, options: GitOptions): Promise<string> {
  await checkRepository(root, options);
  if ((await headCommit(root, options)) === null) {
    throw new InputError('This repository has no commit yet, so there is nothing to compare with.');
  }
  const named = JSON.stringify(ref);
  const commit = await commitOf(root, ref, options);
  if (commit === undefined) {
    const hint = (await isShallow(root, options)) ? SHALLOW : 'Check its spelling, or fetch it first.';
    throw new InputError(`Git knows no branch, tag or commit ${named}. ${hint}`);
  }
  const base = await runGit(root, ['merge-base', commit, 'HEAD'], options);
  if (base?.exitCode === 0) {
    return base.stdout.trim();
  }
  const cause = (await isShallow(root, options)) ? SHALLOW : 'Their histories are unrelated.';
  throw new InputError(`${named} and HEAD have no merge base. ${base?.stderr.trim() || cause}`);
}

export async function checkRepository(root: string, options: GitOptions): Promise<void> {
  if (!options.mayStartProcesses) {
    throw new InputError(
      'Reviewing changes needs git, which is not started in Restricted Mode. Trust the workspace first.',
    );
  }
  const inside = await runGit(root, ['rev-parse', '--is-inside-work-tree'], options);
  if (!inside) {
    throw new InputError('Reviewing changes needs git, which was not found on the PATH. Install it first.');
  }
  if (inside.exitCode !== 0 && !inside.stderr.includes('not a git repository')) {
    throw new InputError(`Git cannot open the repository: ${inside.stderr.trim()}`);
  }
  if (inside.stdout.trim() !== 'true') {
    throw new InputError(`${root} is not in a git repository, so there is nothing to compare with.`);
  }
}

async function commitOf(root: string, ref: string, options: GitOptions): Promise<string | undefined> {
  // No name of a ref starts with a dash, and git would take it for a flag.
  if (ref === '' || ref.startsWith('-') || ref.includes('\0')) {
    return undefined;
  }
  const result = await runGit(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`], options);
  return result?.exitCode === 0 ? result.stdout.trim().match(/^[\da-f]+$/)?.[0] : undefined;
}

export async function isShallow(root: string, options: GitOptions): Promise<boolean> {
  return (await gitOutput(root, ['rev-parse', '--is-shallow-repository'], options)).trim() === 'true';
}
