import { execFileSync } from 'node:child_process';

export function git(folder: string, ...args: string[]) {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  const flags = settings.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...flags, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAll(folder: string) {
  git(folder, 'init');
  git(folder, 'add', '--force', '.');
  git(folder, 'commit', '-m', 'First');
  return git(folder, 'rev-parse', 'HEAD').trim();
}
