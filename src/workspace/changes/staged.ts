// What `git commit` is about to record.
import { resolve } from 'node:path';
import { isInside } from '../../platform/paths';
import { type GitOptions, gitOutput, headCommit } from '../git';
import type { GitIndex } from './listings';
import { checkRepository } from './merge-base';

/** Git knows the empty tree without its being stored. */
const EMPTY_TREE = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};

/** Before the first commit, the base is empty. For `git commit --all` or with paths, a hook is given an index of its own. */
export async function findStaging(
  root: string,
  options: GitOptions,
): Promise<{ base: string; index: GitIndex }> {
  await checkRepository(root, options);
  const answers = await gitOutput(root, ['rev-parse', '--absolute-git-dir', '--show-object-format'], options);
  const [folder = '', format] = answers.split('\n');
  const named = process.env.GIT_INDEX_FILE && resolve(process.env.GIT_INDEX_FILE);
  return {
    base: (await headCommit(root, options)) ?? EMPTY_TREE[format === 'sha256' ? format : 'sha1'],
    index: { indexFile: named && isInside(resolve(folder), named) ? named : undefined },
  };
}
