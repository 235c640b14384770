import * as vscode from 'vscode';

/** The user's `git.path`. A workspace's value is not read, since a repository may not choose a program. */
export function gitPaths(): string[] {
  const value = vscode.workspace.getConfiguration('git').inspect('path')?.globalValue;
  return [value].flat().filter((path) => typeof path === 'string');
}
