import * as vscode from 'vscode';
import type { Backend } from '../backend';
import { type Folder, openDocuments, readCurrentText, unsavedBuffers } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import type { OutputLog } from '../output-log';
import type { DismissalStore } from '../triage/dismissal-store';
import { FolderChecks } from './folder-checks';

export interface LiveParts {
  backend: Backend;
  watcher: FileWatcher;
  dismissals: DismissalStore;
  log: OutputLog;
}

/** The checks of one workspace folder, on the editor's documents. */
export class LiveFolder extends FolderChecks implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly folder: Folder,
    { backend, watcher, dismissals, log }: LiveParts,
    onChange: () => void,
  ) {
    const canceller = new AbortController();
    super({
      read: (path) => readCurrentText(folder, path),
      openTexts: (paths) => {
        const open = [...openDocuments(folder)].filter(([path]) => paths.includes(path));
        return new Map(open.map(([path, document]) => [path, document.getText()]));
      },
      unsavedTexts: () => unsavedBuffers(folder),
      settings: async () => (await backend.settings(folder)).settings,
      dismissals: () => dismissals.of(folder),
      check: async (request, settings) =>
        (await backend.executor()).checkFiles({
          ...request,
          root: folder.uri.fsPath,
          settings,
          trusted: vscode.workspace.isTrusted,
          signal: canceller.signal,
        }),
      onChange,
    });
    this.subscriptions = vscode.Disposable.from(
      { dispose: () => canceller.abort() },
      watcher.watch(folder, ({ touched }) => log.background(this.follow(touched))),
      dismissals.watch(folder, () => log.background(this.showDismissals())),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
