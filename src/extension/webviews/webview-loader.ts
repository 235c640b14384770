import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type HostMessage, type ViewMessage, viewMessageSchema } from '../../report/messages';
import type { OutputLog } from '../output-log';
import { piecewisePost } from './piecewise-post';
import { type Page, webviewHtml } from './webview-html';

/** Puts the Lit bundle into a webview, and passes on only messages of the agreed shape. */
export class WebviewLoader {
  constructor(
    readonly extensionUri: vscode.Uri,
    private readonly log: OutputLog,
  ) {}

  /** The only way to send to a loaded view. Keep one for each view, so that its messages stay in order. */
  senderFor(webview: vscode.Webview): (message: HostMessage) => void {
    const post = piecewisePost((parcel) => webview.postMessage(parcel));
    return (message) => this.log.background(post(message));
  }

  load(
    webview: vscode.Webview,
    element: Page['element'],
    onMessage: (message: ViewMessage) => Promise<unknown>,
  ): vscode.Disposable {
    const dist = vscode.Uri.joinPath(this.extensionUri, 'dist');
    const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.html = webviewHtml({
      element,
      cspSource: webview.cspSource,
      nonce: randomUUID(),
      scriptUri: asset('webview.js'),
      codiconUri: asset('codicon.css'),
    });
    return webview.onDidReceiveMessage(async (data: unknown) => {
      const parsed = viewMessageSchema.safeParse(data);
      if (parsed.success) {
        await this.log.guard(() => onMessage(parsed.data));
      } else {
        this.log.warn(`Ignored a malformed message from ${element}.`);
      }
    });
  }
}
