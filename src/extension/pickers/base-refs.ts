import { InputError } from '../../base/errors';
import { runGit } from '../../workspace/git';

export interface BaseRef {
  label: string;
  description?: string;
}

const USUAL_DEFAULTS = ['origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

/** What changes can be compared with: the default branch, the last commit, then the other branches. */
export async function baseRefs(root: string): Promise<BaseRef[]> {
  const revParse = async (...args: string[]): Promise<string[]> => {
    const result = await runGit(root, ['rev-parse', ...args], { mayStartProcesses: true });
    if (!result) {
      throw new InputError('Reviewing changes needs git, which was not found on PATH.');
    }
    return result.exitCode === 0 ? result.stdout.split('\n').filter((line) => line !== '') : [];
  };
  if ((await revParse('--verify', '--quiet', 'HEAD')).length === 0) {
    throw new InputError('Reviewing changes needs a git repository with at least one commit.');
  }
  const branches = (await revParse('--symbolic', '--branches', '--remotes')).filter(
    (name) => !name.endsWith('/HEAD'),
  );
  const remoteDefault = await revParse('--abbrev-ref', 'origin/HEAD');
  const first = [...remoteDefault, ...USUAL_DEFAULTS].find((name) => branches.includes(name));
  return [
    ...(first === undefined ? [] : [{ label: first, description: 'default branch' }]),
    { label: 'HEAD', description: 'only what is not committed' },
    ...branches.filter((name) => name !== first).map((label) => ({ label })),
  ];
}
