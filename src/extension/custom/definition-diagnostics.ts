import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { DefinitionFault } from '../../config/team-analyses/list-team-analyses';
import { maskText } from '../../workspace/secrets/mask';
import { type Folder, openFolders, unsavedBuffers, uriOf } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import type { OutputLog } from '../output-log';
import { teamAnalysesOf } from './team-analyses';

/** A deleted folder is reported without its files. */
const DEFINITIONS = /^\.pollux(\/(analyses|rules)(\/[^/]+)?)?$/;
/** The editor ends a range where its line does. */
const END_OF_LINE = 10_000;

/** Marks the faults of the files in `.pollux/analyses` and `.pollux/rules`, as they are typed. */
export class DefinitionDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('pollux-analyses');
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => this.follow());
  private watching: vscode.Disposable | undefined;
  private latest = 0;

  constructor(
    private readonly watcher: FileWatcher,
    private readonly log: OutputLog,
  ) {
    this.follow();
  }

  dispose(): void {
    this.latest += 1;
    this.watching?.dispose();
    this.folderListener.dispose();
    this.collection.dispose();
  }

  private follow(): void {
    this.watching?.dispose();
    const watches = openFolders().map((folder) =>
      this.watcher.watch(folder, ({ touched }) => {
        if (touched.some((path) => DEFINITIONS.test(path))) {
          this.log.background(this.refresh());
        }
      }),
    );
    this.watching = vscode.Disposable.from(...watches);
    this.log.background(this.refresh());
  }

  /** All files at once, since a change to one can mend or break those that delegate to it. */
  private async refresh(): Promise<void> {
    const turn = ++this.latest;
    const marks = await Promise.all(
      openFolders().map(async (folder) =>
        [...(await teamAnalysesOf(folder)).faults, ...(await ruleFaultsOf(folder))].map((fault) =>
          markOf(folder, fault),
        ),
      ),
    );
    if (turn === this.latest) {
      this.collection.clear();
      this.collection.set(marks.flat());
    }
  }
}

async function ruleFaultsOf(folder: Folder): Promise<DefinitionFault[]> {
  // Most folders have none, and then the rules need not be loaded at start-up.
  if (!existsSync(uriOf(folder, '.pollux/rules').fsPath)) {
    return [];
  }
  const { ruleFaultsIn } = await import('../../security/rules/team-files');
  return ruleFaultsIn(folder.uri.fsPath, unsavedBuffers(folder));
}

function markOf(folder: Folder, { file, line, message }: DefinitionFault): [vscode.Uri, vscode.Diagnostic[]] {
  const range = new vscode.Range(line - 1, 0, line - 1, END_OF_LINE);
  const diagnostic = new vscode.Diagnostic(range, maskText(message), vscode.DiagnosticSeverity.Error);
  diagnostic.source = 'Pollux';
  return [uriOf(folder, file), [diagnostic]];
}
