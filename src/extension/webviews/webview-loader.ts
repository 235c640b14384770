import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type ViewMessage, viewMessageSchema } from '../../report/messages';
import type { OutputLog } from '../output-log';
import { type Page, webviewHtml } from './webview-html';

/** Puts the Lit bundle into a webview, and passes on only messages of the agreed shape. */
export class WebviewLoader {
  constructor(
    readonly extensionUri: vscode.Uri,
    private readonly log: OutputLog,
  ) {}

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
