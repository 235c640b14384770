import * as vscode from 'vscode';
import { MendableError } from './offers';

/** A command can be called even where its menu entry is hidden, so handlers check for themselves. */
export function requireTrust(action: string): void {
  if (!vscode.workspace.isTrusted) {
    throw new MendableError(
      `${action} needs a trusted workspace: in Restricted Mode only local analysis runs.`,
      { title: 'Manage Workspace Trust', command: 'workbench.trust.manage' },
    );
  }
}
