import * as vscode from 'vscode';
import type { PathChanges } from '../tracking/finding-tracker';
import { type Folder, pathIn } from './documents';

const BATCH_MS = 150;

interface Batch {
  touched: Map<string, vscode.Uri>;
  created: vscode.Uri[];
  renamed: { oldUri: vscode.Uri; newUri: vscode.Uri }[];
}

/** Gathers typing, renames and changes on disk into batches. */
export class FileWatcher implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<Batch>();
  private readonly diskEmitter = new vscode.EventEmitter<vscode.Uri>();
  /** At once, and not for typing. */
  readonly onDidChangeOnDisk = this.diskEmitter.event;
  private readonly subscriptions: vscode.Disposable;
  private batch: Batch | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor() {
    const disk = vscode.workspace.createFileSystemWatcher('**/*');
    this.subscriptions = vscode.Disposable.from(
      this.emitter,
      this.diskEmitter,
      disk,
      this.onDidChangeOnDisk((uri) => this.touch(uri)),
      disk.onDidChange((uri) => this.diskEmitter.fire(uri)),
      disk.onDidDelete((uri) => this.diskEmitter.fire(uri)),
      disk.onDidCreate((uri) => {
        this.diskEmitter.fire(uri);
        this.openBatch().created.push(uri);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.touch(document.uri)),
      // Closing without saving brings back the text on disk.
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.touch(uri)),
      vscode.workspace.onDidRenameFiles(({ files }) => this.openBatch().renamed.push(...files)),
    );
  }

  watch(folder: Folder, listener: (changes: PathChanges) => void): vscode.Disposable {
    const paths = (uris: Iterable<vscode.Uri>): string[] =>
      [...uris].flatMap((uri) => pathIn(folder, uri) || []);
    return this.emitter.event((batch) => {
      const touched = paths(batch.touched.values());
      const renamed = batch.renamed.flatMap(({ oldUri, newUri }) => {
        const [from, to] = paths([oldUri, newUri]);
        return from && to ? [{ from, to }] : [];
      });
      if (touched.length + renamed.length > 0) {
        listener({ touched, created: paths(batch.created), renamed });
      }
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private touch(uri: vscode.Uri): void {
    if (uri.scheme === 'file') {
      this.openBatch().touched.set(uri.fsPath, uri);
    }
  }

  private openBatch(): Batch {
    if (!this.batch) {
      const batch: Batch = { touched: new Map(), created: [], renamed: [] };
      this.batch = batch;
      this.timer = setTimeout(() => {
        this.batch = undefined;
        this.emitter.fire(batch);
      }, BATCH_MS);
    }
    return this.batch;
  }
}
