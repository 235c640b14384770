import { commitAll, git } from '../unit/workspace/run-git';
import { type Overrides, projectWith } from './executor';

/** A project whose files are committed on `trunk`, with a new branch checked out. */
export async function branchOf(...setup: Parameters<typeof projectWith>) {
  const project = await projectWith(...setup);
  const mergeBase = startBranch(project.root);
  return {
    ...project,
    mergeBase,
    git: (...args: string[]) => git(project.root, ...args),
    commit: () => commitChanges(project.root),
    async review(overrides: Overrides = {}) {
      const report = await project.run({ since: 'trunk', ...overrides, type: 'security' });
      const places = report.findings.map(({ file, line, change }) => `${file}:${line} ${change}`).sort();
      return { report, places, changes: report.details.changes! };
    },
  };
}

export function startBranch(root: string) {
  const commit = commitAll(root);
  git(root, 'branch', '-M', 'trunk');
  git(root, 'checkout', '-b', 'work');
  return commit;
}

function commitChanges(root: string) {
  git(root, 'add', '--all');
  git(root, 'commit', '-m', 'Change');
  return git(root, 'rev-parse', 'HEAD').trim();
}
