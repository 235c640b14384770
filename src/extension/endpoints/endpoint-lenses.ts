import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { pathIn } from '../editor/documents';
import { onSettingsChanged } from '../editor/settings-changed';
import type { MappedEndpoints } from '../live/folder-checks';
import type { LiveChecks } from '../live/live-checks';

/** Says above each handler who can call it. It shows what the checks while typing have mapped, and starts no work. */
export class EndpointLenses implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.emitter.event;
  private readonly subscriptions: vscode.Disposable;
  private shown: MappedEndpoints[] = [];

  constructor(private readonly live: LiveChecks) {
    this.subscriptions = vscode.Disposable.from(
      this.emitter,
      vscode.languages.registerCodeLensProvider({ scheme: 'file' }, this),
      live.onDidChange(() => this.noteChange()),
      onSettingsChanged(() => this.emitter.fire()),
    );
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const { uri } = document;
    const root = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath;
    const { folder, mapped } = this.live.folders.find((live) => live.folder.uri.fsPath === root) ?? {};
    const path = folder && pathIn(folder, uri);
    const analysed = path && mapped?.texts.get(path);
    if (
      !path ||
      !mapped ||
      !analysed ||
      !vscode.workspace.getConfiguration('pollux.endpoints', uri).get('codeLens')
    ) {
      return [];
    }
    const { lensRows } = await import('./lens-rows');
    return lensRows(mapped.endpoints, path, analysed, document.getText()).map(
      ({ line, title, tooltip, endpoints }) =>
        new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), {
          title,
          tooltip,
          command: 'pollux.followEndpoint',
          arguments: [{ root, endpoints }],
        }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Most checks change no endpoint, and a lens that is drawn again can lose a click. */
  private noteChange(): void {
    const now = this.live.folders.flatMap(({ mapped }) => mapped ?? []);
    if (!isDeepStrictEqual(now, this.shown)) {
      this.emitter.fire();
    }
    this.shown = now;
  }
}
