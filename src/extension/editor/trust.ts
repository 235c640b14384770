import * as vscode from 'vscode';
import { InputError } from '../../base/errors';

/** A command can be called even where its menu entry is hidden, so handlers check for themselves. */
export function requireTrust(action: string): void {
  if (!vscode.workspace.isTrusted) {
    throw new InputError(
      `${action} needs a trusted workspace: in Restricted Mode only local analysis runs. ` +
        'Run “Workspaces: Manage Workspace Trust” to change that.',
    );
  }
}
