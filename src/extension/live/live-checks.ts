import * as vscode from 'vscode';
import { messageOf } from '../../base/errors';
import { type Folder, folderAt, pathIn } from '../editor/documents';
import { onSettingsChanged } from '../editor/settings-changed';
import { affectsChecks, isChecked, isCheckedDocument } from './checked-files';
import { LiveFolder, type LiveParts } from './live-folder';

const TYPING_PAUSE_MS = 350;
/** Longer, since a checkout or a build changes many files in a row. */
const DISK_PAUSE_MS = 1500;

/** Has the rules check what is opened, typed and saved, one check at a time. */
export class LiveChecks implements vscode.Disposable {
  private readonly byRoot = new Map<string, LiveFolder>();
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChange = this.emitter.event;
  private readonly subscriptions: vscode.Disposable;
  private pause: NodeJS.Timeout | undefined;
  private diskPause: NodeJS.Timeout | undefined;
  private isChecking = false;
  private lastFailure: string | undefined;

  constructor(private readonly parts: LiveParts) {
    const { workspace, window } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.emitter,
      window.onDidChangeVisibleTextEditors(() => this.noteVisibleFiles()),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) {
          this.note(document, (live, path) => live.edited(path));
        }
      }),
      workspace.onDidSaveTextDocument((document) => this.note(document, (live) => live.refresh())),
      workspace.onDidCloseTextDocument((document) => this.note(document, (live, path) => live.closed(path))),
      onSettingsChanged(() => this.refresh()),
      workspace.onDidChangeWorkspaceFolders(() => this.dropClosedFolders()),
      parts.watcher.onDidChangeOnDisk((uri) => this.noteDiskChange(uri)),
    );
    this.noteVisibleFiles();
  }

  get folders(): LiveFolder[] {
    return [...this.byRoot.values()];
  }

  /** Checks everything again. */
  refresh(): void {
    for (const live of this.folders) {
      live.refresh();
    }
    this.noteVisibleFiles();
    this.checkAfterPause();
  }

  /** Checks these files too from now on, though nobody has opened them. */
  include(folder: Folder, paths: Iterable<string>): void {
    for (const path of [...paths].filter(isChecked)) {
      if (this.liveIn(folder).include(path)) {
        this.checkAfterPause();
      }
    }
  }

  /** A file's findings come back when it is next shown or edited. */
  async clear(): Promise<void> {
    await Promise.all(this.folders.map((live) => live.clear()));
  }

  dispose(): void {
    clearTimeout(this.pause);
    clearTimeout(this.diskPause);
    vscode.Disposable.from(this.subscriptions, ...this.folders).dispose();
    this.byRoot.clear();
  }

  private noteVisibleFiles(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      this.note(document, (live, path) => live.shown(path));
    }
  }

  private note(document: vscode.TextDocument, tell: (live: LiveFolder, path: string) => void): void {
    const { uri } = document;
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const path = folder && pathIn(folder, uri);
    if (!folder || !path || !isCheckedDocument(path, document)) {
      return;
    }
    tell(this.liveIn(folder), path);
    this.checkAfterPause();
  }

  private liveIn(folder: Folder): LiveFolder {
    const root = folder.uri.fsPath;
    const live = this.byRoot.get(root) ?? new LiveFolder(folder, this.parts, () => this.emitter.fire());
    this.byRoot.set(root, live);
    return live;
  }

  private noteDiskChange(uri: vscode.Uri): void {
    const matters = this.folders.some(({ folder }) => {
      const path = pathIn(folder, uri);
      return path !== undefined && affectsChecks(path);
    });
    if (matters) {
      clearTimeout(this.diskPause);
      this.diskPause = setTimeout(() => this.refresh(), DISK_PAUSE_MS);
    }
  }

  private dropClosedFolders(): void {
    for (const [root, live] of this.byRoot) {
      if (!folderAt(root)) {
        live.dispose();
        this.byRoot.delete(root);
      }
    }
    this.emitter.fire();
  }

  private checkAfterPause(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.parts.log.background(this.checkWhatIsDue());
    }, TYPING_PAUSE_MS);
  }

  private async checkWhatIsDue(): Promise<void> {
    if (this.isChecking) {
      return;
    }
    this.isChecking = true;
    for (let live = this.nextDue(); live; live = this.nextDue()) {
      try {
        await live.checkNext();
        this.lastFailure = undefined;
      } catch (error) {
        this.logOnce(error);
      }
    }
    this.isChecking = false;
  }

  private nextDue(): LiveFolder | undefined {
    return this.pause ? undefined : this.folders.find(({ hasWork }) => hasWork);
  }

  /** The same fault would come again with every key. */
  private logOnce(error: unknown): void {
    if (messageOf(error) !== this.lastFailure) {
      this.lastFailure = messageOf(error);
      this.parts.log.warn('Findings are not refreshed as you type, because a check failed:');
      this.parts.log.record(error);
    }
  }
}
