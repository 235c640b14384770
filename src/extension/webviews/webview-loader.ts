import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { paced } from '../../platform/paced';
import { embeddedFont } from '../../report/html/escape';
import { type HostMessage, type ViewMessage, viewMessageSchema } from '../../report/messages';
import type { OutputLog } from '../output-log';
import { piecewisePost } from './piecewise-post';
import { type Page, webviewHtml } from './webview-html';

type Assets = Pick<Page, 'script' | 'icons'>;

/** Puts the Lit bundle into a webview, and passes on only messages of the agreed shape. */
export class WebviewLoader {
  private assets: Promise<Assets> | undefined;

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
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    const closing = new AbortController();
    this.log.background(this.fill(webview, element, closing.signal));
    const messages = webview.onDidReceiveMessage(async (data: unknown) => {
      const parsed = viewMessageSchema.safeParse(data);
      if (parsed.success) {
        await this.log.guard(() => onMessage(parsed.data));
      } else {
        this.log.warn(`Ignored a malformed message from ${element}.`);
      }
    });
    return vscode.Disposable.from(messages, { dispose: () => closing.abort() });
  }

  /** In a turn of its own, since the editor takes a while to send the page. */
  private async fill(webview: vscode.Webview, element: Page['element'], closed: AbortSignal): Promise<void> {
    this.assets ??= readAssets(vscode.Uri.joinPath(this.extensionUri, 'dist').fsPath);
    const assets = await this.assets;
    await paced(() => {
      if (!closed.aborted) {
        webview.html = webviewHtml({ element, nonce: randomUUID(), ...assets });
      }
    });
  }
}

async function readAssets(folder: string): Promise<Assets> {
  const read = (name: string, encoding: BufferEncoding): Promise<string> =>
    readFile(join(folder, name), encoding);
  return {
    script: await read('webview.js', 'utf8'),
    icons: embeddedFont(await read('codicon.css', 'utf8'), await read('codicon.ttf', 'base64')),
  };
}
