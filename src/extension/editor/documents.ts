import { readFile, stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { codeOf } from '../../base/errors';
import { decodeText } from '../../platform/decode-text';
import { relativeTo } from '../../platform/paths';
import type { Range } from '../../report/finding';
import { hasMaskedName, maskedPath, pathOnDisk } from '../../workspace/masked-names';

export type Folder = vscode.WorkspaceFolder;

/** The most that `pollux.maxFileBytes` allows. */
const LARGEST_SOURCE_BYTES = 64 * 1024 * 1024;
const UNREADABLE = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES', 'EPERM', 'ELOOP', 'EBUSY']);

/** Workspace folders on a real file system. */
export function openFolders(): Folder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === 'file');
}

export function folderAt(root: string): Folder | undefined {
  return openFolders().find((folder) => folder.uri.fsPath === root);
}

/** As reports name it: a secret in a name is masked. */
export function pathIn(folder: Folder, uri: vscode.Uri): string | undefined {
  const path = uri.scheme === 'file' ? relativeTo(folder.uri.fsPath, uri.fsPath) : undefined;
  return path && maskedPath(path);
}

export function uriOf(folder: Folder, path: string): vscode.Uri {
  return hasMaskedName(path)
    ? vscode.Uri.file(pathOnDisk(folder.uri.fsPath, path))
    : vscode.Uri.joinPath(folder.uri, path);
}

/** By relative path. */
export function openDocuments(folder: Folder): Map<string, vscode.TextDocument> {
  const documents = new Map<string, vscode.TextDocument>();
  for (const document of vscode.workspace.textDocuments) {
    const path = pathIn(folder, document.uri);
    if (path) {
      documents.set(path, document);
    }
  }
  return documents;
}

export function unsavedBuffers(folder: Folder): Map<string, string> {
  const unsaved = [...openDocuments(folder)].filter(([, document]) => document.isDirty);
  return new Map(unsaved.map(([path, document]) => [path, document.getText()]));
}

/** What a run would read now: unsaved text, or else the disk. Undefined if there is no such text file. */
export async function readCurrentText(folder: Folder, path: string): Promise<string | undefined> {
  const absolute = pathOnDisk(folder.uri.fsPath, path);
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && uri.fsPath === absolute,
  );
  return unsaved ? unsaved.getText() : readSavedText(folder, path);
}

export async function readSavedText(folder: Folder, path: string): Promise<string | undefined> {
  const absolute = pathOnDisk(folder.uri.fsPath, path);
  try {
    const stats = await stat(absolute);
    return stats.isFile() && stats.size <= LARGEST_SOURCE_BYTES
      ? decodeText(await readFile(absolute))
      : undefined;
  } catch (error) {
    if (UNREADABLE.has(codeOf(error) ?? '')) {
      return undefined;
    }
    throw error;
  }
}

export function toEditorRange({ line, column, endLine, endColumn }: Range): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function toReportRange({ start, end }: vscode.Range): Range {
  return {
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
