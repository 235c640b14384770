import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { oneAtATime } from '../../base/async';
import { polluxHome } from '../../store/home';
import type { Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { onSettingsChanged } from '../editor/settings-changed';
import type { OutputLog } from '../output-log';
import type { WebviewLoader } from '../webviews/webview-loader';

/** The log of runs and the quota, in Pollux's home. */
const WATCHED = ['usage', 'quota.json'];
const WATCH_EVERY_MS = 1000;
/** For what no file announces, such as the start of a new day. */
const REFRESH_EVERY_MS = 60_000;

/** The one tab that shows what runs have spent, in this window or anywhere else. */
export class UsagePanel implements vscode.Disposable {
  private view: vscode.WebviewPanel | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly loader: WebviewLoader,
    private readonly log: OutputLog,
  ) {}

  async show(): Promise<void> {
    const { backend, loader } = this;
    const executor = await backend.executor();
    if (this.view) {
      this.view.reveal();
      return;
    }
    const view = vscode.window.createWebviewPanel('pollux.usage', 'Pollux Usage', vscode.ViewColumn.Active);
    this.view = view;
    view.iconPath = vscode.Uri.joinPath(loader.extensionUri, 'media', 'icon.png');
    const send = loader.senderFor(view.webview);
    const inTurn = oneAtATime();
    const sendState = (): Promise<void> =>
      inTurn(async () => {
        const { settings } = await backend.settings(openFolders()[0]);
        const state = await executor.usage(settings);
        if (this.view === view) {
          send({ type: 'usage', state });
        }
      });
    const refresh = (): void => {
      if (view.visible) {
        this.log.background(sendState());
      }
    };
    const timer = setInterval(refresh, REFRESH_EVERY_MS);
    const subscriptions = vscode.Disposable.from(
      // The only message that this view sends is `ready`.
      loader.load(view.webview, 'pollux-usage', sendState),
      view.onDidChangeViewState(refresh),
      onSettingsChanged(refresh),
      ...WATCHED.map((name) => watch(join(polluxHome(), name), refresh)),
    );
    view.onDidDispose(() => {
      this.view = undefined;
      clearInterval(timer);
      subscriptions.dispose();
    });
  }

  dispose(): void {
    this.view?.dispose();
  }
}

/** By polling, since the path need not exist yet. */
function watch(path: string, listener: () => void): vscode.Disposable {
  watchFile(path, { interval: WATCH_EVERY_MS, persistent: false }, listener);
  return new vscode.Disposable(() => unwatchFile(path, listener));
}
