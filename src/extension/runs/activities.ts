import * as vscode from 'vscode';
import type { Progress } from '../../report/progress';
import type { Folder } from '../editor/documents';

/** Work that the status bar shows and Cancel Analysis stops: a run, or a turn of a conversation. */
export interface Activity {
  readonly title: string;
  readonly folder: Folder;
  /** Of the report in which it can be watched. */
  readonly reportKey: string;
  progress(): Progress | undefined;
  cancel(): void;
}

export class Activities implements vscode.Disposable {
  private readonly underway = new Set<Activity>();
  private readonly emitter = new vscode.EventEmitter<'list' | 'progress'>();
  readonly onDidChange = this.emitter.event;

  /** Oldest first. */
  get all(): Activity[] {
    return [...this.underway];
  }

  /** It is listed until the result is disposed. */
  add(activity: Activity, onProgress: vscode.Event<unknown>): vscode.Disposable {
    const listener = onProgress(() => this.emitter.fire('progress'));
    this.underway.add(activity);
    this.emitter.fire('list');
    return new vscode.Disposable(() => {
      listener.dispose();
      this.underway.delete(activity);
      this.emitter.fire('list');
    });
  }

  dispose(): void {
    this.emitter.dispose();
  }
}
