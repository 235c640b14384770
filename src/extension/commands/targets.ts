import * as vscode from 'vscode';
import type { EditorCommand } from '../../analyses/descriptor';
import { scopeOfPaths } from '../../analyses/scope';
import { InputError } from '../../base/errors';
import { type Folder, openFolders, pathIn, toReportRange } from '../editor/documents';
import { MendableError } from '../editor/offers';
import { pickRow } from '../editor/pick-row';
import type { Job } from '../reports/report-session';

/** What one report will cover. An empty list of targets means that the user backed out. */
export type Target = Pick<Job, 'folder' | 'scope'>;

interface Invocation {
  /** What a menu passed to the command. */
  args: readonly unknown[];
  editor: vscode.TextEditor | undefined;
  offerAll: boolean;
}

export async function targetsFor(
  kind: EditorCommand['target'],
  { args, editor, offerAll }: Invocation,
): Promise<Target[]> {
  switch (kind) {
    case 'workspace':
    case 'selected-question':
      return workspaceTargets({ offerAll });
    case 'folder':
      return folderTargets(args);
    case 'file':
      return fileTargets(args, editor);
    case 'selection':
      return selectionTargets(editor);
  }
}

export function requireFolders(): Folder[] {
  const folders = openFolders();
  if (folders.length === 0) {
    throw new MendableError('No folder is open. Open the folder that you want to analyse, then try again.', {
      title: 'Open Folder',
      command: 'vscode.openFolder',
    });
  }
  return folders;
}

/** With several workspace folders, asks for one or, where that makes sense, all of them. */
export async function workspaceTargets({ offerAll }: { offerAll: boolean }): Promise<Target[]> {
  const folders = requireFolders();
  const items = folders.map((folder) => ({
    label: folder.name,
    description: folder.uri.fsPath,
    folders: [folder],
  }));
  const all = { label: 'All Folders', description: 'One report for each', folders };
  const choice =
    folders.length === 1
      ? all
      : await pickRow(offerAll ? [all, ...items] : items, {
          placeHolder: 'Which folder?',
        });
  return (choice?.folders ?? []).map((folder) => ({ folder, scope: { paths: [] } }));
}

async function folderTargets(menuArguments: readonly unknown[]): Promise<Target[]> {
  const [first] = requireFolders();
  const uris =
    chosenUris(menuArguments) ??
    (await vscode.window.showOpenDialog({
      defaultUri: first?.uri,
      canSelectFiles: false,
      canSelectFolders: true,
      openLabel: 'Analyse',
    }));
  return targetsOf(uris ?? []);
}

function fileTargets(menuArguments: readonly unknown[], editor: vscode.TextEditor | undefined): Target[] {
  requireFolders();
  const uris = chosenUris(menuArguments) ?? (editor && [editor.document.uri]);
  if (!uris) {
    throw new MendableError('No file is open. Open the file that you want to analyse, then try again.', {
      title: 'Go to File',
      command: 'workbench.action.quickOpen',
    });
  }
  return targetsOf(uris);
}

/** What is selected within one line of the file that the command is for, or else that file or folder. */
export function nameOrFileTargets(
  menuArguments: readonly unknown[],
  editor: vscode.TextEditor | undefined,
): Target[] {
  const isForEditor = (chosenUris(menuArguments) ?? []).every(
    (uri) => uri.toString() === editor?.document.uri.toString(),
  );
  return editor && isForEditor && editor.selection.isSingleLine && !editor.selection.isEmpty
    ? selectionTargets(editor)
    : fileTargets(menuArguments, editor);
}

function selectionTargets(editor: vscode.TextEditor | undefined): Target[] {
  requireFolders();
  if (!editor || editor.selection.isEmpty) {
    throw new InputError('Nothing is selected. Select the code that you want to analyse, then try again.');
  }
  const selection = toReportRange(editor.selection);
  return targetsOf([editor.document.uri]).map(({ folder, scope }) => ({
    folder,
    scope: { ...scope, selection },
  }));
}

/** A menu passes what was clicked, and the explorer then passes all that is selected. */
function chosenUris([clicked, selected]: readonly unknown[]): vscode.Uri[] | undefined {
  const candidates: unknown[] = Array.isArray(selected) && selected.length > 0 ? selected : [clicked];
  const uris = candidates.filter((candidate) => candidate instanceof vscode.Uri);
  return uris.length > 0 ? uris : undefined;
}

function targetsOf(uris: readonly vscode.Uri[]): Target[] {
  const byFolder = new Map<Folder, string[]>();
  for (const uri of uris) {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const path = folder && pathIn(folder, uri);
    if (!folder || path === undefined) {
      throw new InputError(`${uri.fsPath} is not in an open folder. Save it in one, or open its folder.`);
    }
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), path]);
  }
  return [...byFolder].map(([folder, paths]) => ({ folder, scope: scopeOfPaths(paths) }));
}
