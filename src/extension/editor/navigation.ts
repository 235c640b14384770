import * as vscode from 'vscode';
import type { Range } from '../../report/finding';
import { confinedPath } from './confined-path';
import { type Folder, toEditorRange } from './documents';

/** Opens a file of the folder where it will not cover a report. A path that ends in `/` is revealed. */
export async function openInEditor(folder: Folder, path: string, range?: Range): Promise<void> {
  const uri = vscode.Uri.file(await confinedPath(folder.uri.fsPath, path));
  if (path.endsWith('/')) {
    await vscode.commands.executeCommand('revealInExplorer', uri);
    return;
  }
  const options: vscode.TextDocumentShowOptions = {
    viewColumn: columnForCode(uri),
    selection: range && toEditorRange(range),
  };
  // Unlike showTextDocument, this also opens images and other files that are no text.
  await vscode.commands.executeCommand('vscode.open', uri, options);
}

export async function openLink(url: string): Promise<void> {
  await vscode.env.openExternal(vscode.Uri.parse(url, true));
}

/** Where the file shows already, or else a group that shows no report. */
export function columnForCode(uri?: vscode.Uri): vscode.ViewColumn {
  const showing = vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.fsPath === uri?.fsPath,
  );
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const free = [activeTabGroup, ...all].find(
    ({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview),
  );
  return showing?.viewColumn ?? free?.viewColumn ?? vscode.ViewColumn.Beside;
}
