import * as vscode from 'vscode';
import type { EditorContext } from '../../analyses/editor-context';
import { type Folder, pathIn, toReportRange } from './documents';

/** Remembers which files were used last, and the last text editor once a report has taken the focus. */
export class EditorContextTracker implements vscode.Disposable {
  /** Most recent first. */
  private recent: string[] = [];
  private last: vscode.TextEditor | undefined;
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.visit(editor));

  constructor() {
    this.visit(vscode.window.activeTextEditor);
  }

  /** The editor of the file that the user was last in, while that file is open. */
  get editor(): vscode.TextEditor | undefined {
    const path = this.last?.document.uri.fsPath;
    return openTabs().some((uri) => uri.fsPath === path) ? this.last : undefined;
  }

  /** What "this file" means in a command. */
  get current(): vscode.TextEditor | undefined {
    return vscode.window.activeTextEditor ?? this.editor;
  }

  contextFor(folder: Folder): EditorContext {
    const age = (uri: vscode.Uri): number => {
      const index = this.recent.indexOf(uri.fsPath);
      return index === -1 ? this.recent.length : index;
    };
    const tabs = openTabs().sort((a, b) => age(a) - age(b));
    const openFiles = [...new Set(tabs.flatMap((uri) => pathIn(folder, uri) || []))];
    const { editor } = this;
    const file = editor && pathIn(folder, editor.document.uri);
    if (!editor || !file) {
      return { openFiles };
    }
    const { selection } = editor;
    return {
      openFiles,
      active: {
        file,
        cursor: { line: selection.active.line + 1, column: selection.active.character + 1 },
        selection: selection.isEmpty ? undefined : toReportRange(selection),
      },
    };
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private visit(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== 'file') {
      return;
    }
    this.last = editor;
    const visited = editor.document.uri.fsPath;
    const open = new Set(openTabs().map((uri) => uri.fsPath));
    this.recent = [visited, ...this.recent.filter((path) => path !== visited && open.has(path))];
  }
}

function openTabs(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) => {
      if (input instanceof vscode.TabInputTextDiff) {
        return [input.modified];
      }
      return input instanceof vscode.TabInputText ? [input.uri] : [];
    });
}
