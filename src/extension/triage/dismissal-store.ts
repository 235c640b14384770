import * as vscode from 'vscode';
import { isWithin } from '../../analyses/scope';
import type { Dismissals } from '../../analyses/security/triage/dismissals';
import type { Finding } from '../../report/finding';
import { type Folder, openFolders, pathIn } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import type { OutputLog } from '../output-log';

const DISMISSED_FILE = '.pollux/dismissed.json';
const EXPIRY_CHECK_MS = 60 * 60 * 1000;

const storage = (): Promise<typeof import('../../analyses/security/triage/dismissals')> =>
  import('../../analyses/security/triage/dismissals');

/** Each folder's dismissals, read again whenever their file changes, whoever changed it. */
export class DismissalStore implements vscode.Disposable {
  private readonly loaded = new Map<string, Promise<Dismissals | undefined>>();
  private readonly emitter = new vscode.EventEmitter<string>();
  readonly onDidChange = this.emitter.event;
  private readonly watching: vscode.Disposable;
  /** A dismissal also expires in a window that stays open. */
  private readonly expiryTimer = setInterval(() => {
    for (const folder of openFolders()) {
      this.changed(folder);
    }
  }, EXPIRY_CHECK_MS);

  constructor(
    watcher: FileWatcher,
    private readonly log: OutputLog,
  ) {
    this.watching = watcher.onDidChangeOnDisk((uri) => {
      for (const folder of openFolders()) {
        const path = pathIn(folder, uri);
        if (path && isWithin(DISMISSED_FILE, path)) {
          this.changed(folder);
        }
      }
    });
  }

  /** Undefined while the file cannot be read, as in a merge conflict. Findings then stay as they are. */
  of({ uri: { fsPath: root } }: Folder): Promise<Dismissals | undefined> {
    const dismissals = this.loaded.get(root) ?? this.load(root);
    this.loaded.set(root, dismissals);
    return dismissals;
  }

  watch(folder: Folder, listener: () => void): vscode.Disposable {
    return this.emitter.event((root) => root === folder.uri.fsPath && listener());
  }

  async dismiss(folder: Folder, finding: Finding, reason: string, until?: string): Promise<void> {
    await (await storage()).dismiss(folder.uri.fsPath, finding, reason, until);
    this.changed(folder);
  }

  async restore(folder: Folder, findingId: string): Promise<void> {
    await (await storage()).restore(folder.uri.fsPath, findingId);
    this.changed(folder);
  }

  dispose(): void {
    clearInterval(this.expiryTimer);
    this.watching.dispose();
    this.emitter.dispose();
  }

  private async load(root: string): Promise<Dismissals | undefined> {
    try {
      return await (await storage()).loadDismissals(root);
    } catch (error) {
      this.log.record(error);
      return undefined;
    }
  }

  private changed({ uri: { fsPath: root } }: Folder): void {
    this.loaded.delete(root);
    this.emitter.fire(root);
  }
}
