import * as vscode from 'vscode';
import type { Run } from '../../executor/run-types';
import type { HostMessage, SidebarState, ViewMessage } from '../../report/messages';
import type { Report, ReportOf } from '../../report/report';
import type { Backend } from '../backend';
import { type Folder, openFolders, unsavedBuffers } from '../editor/documents';
import type { OutputLog } from '../output-log';
import type { RunController } from '../runs/run-controller';
import { handleCommonMessage } from '../webviews/common-messages';
import type { WebviewLoader } from '../webviews/webview-loader';
import { blendOverview } from './blend-overview';

type Entry = SidebarState['folders'][number];

/** The sidebar's overview. It is measured on this machine, and only while someone can see it. */
export class OverviewView implements vscode.WebviewViewProvider, vscode.Disposable {
  private view: vscode.WebviewView | undefined;
  private readonly entries = new Map<string, Entry>();
  private outdated = true;
  private measuring = false;
  private run: Run | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly backend: Backend,
    private readonly runs: RunController,
    private readonly loader: WebviewLoader,
    private readonly log: OutputLog,
  ) {
    // These are frequent, so they count the next time that the view is shown.
    const markOutdated = (): void => {
      this.outdated = true;
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider('pollux.overview', this),
      vscode.workspace.onDidSaveTextDocument(markOutdated),
      vscode.workspace.onDidCreateFiles(markOutdated),
      vscode.workspace.onDidDeleteFiles(markOutdated),
      vscode.workspace.onDidRenameFiles(markOutdated),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('pollux') || event.affectsConfiguration('files.exclude')) {
          this.refresh();
        }
      }),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const messages = this.loader.load(view.webview, 'pollux-sidebar', (message) => this.handle(message));
    view.onDidDispose(() => {
      this.view = undefined;
      messages.dispose();
    });
  }

  refresh(): void {
    this.outdated = true;
    this.log.background(this.update());
  }

  dispose(): void {
    this.run?.cancel();
    this.subscriptions.dispose();
  }

  private async handle(message: ViewMessage): Promise<unknown> {
    if (message.type === 'ready') {
      return this.update();
    }
    const folder = openFolders()[('folder' in message && message.folder) || 0];
    return handleCommonMessage(message, folder, (job) => this.runs.start(job));
  }

  private async update(): Promise<void> {
    this.send();
    if (this.measuring) {
      return;
    }
    this.measuring = true;
    while (this.outdated && this.view?.visible) {
      this.outdated = false;
      for (const folder of openFolders()) {
        const content = await this.measure(folder).then(
          (report) => ({ report }),
          (error: unknown) => ({ failure: this.log.record(error) }),
        );
        this.entries.set(folder.uri.fsPath, { name: folder.name, ...content });
        this.send();
      }
    }
    this.measuring = false;
  }

  private send(): void {
    const folders = openFolders().map(({ name, uri }) => this.entries.get(uri.fsPath) ?? { name });
    const message: HostMessage = { type: 'sidebar', state: { folders } };
    void this.view?.webview.postMessage(message);
  }

  private async measure(folder: Folder): Promise<Report> {
    const { settings, notices } = await this.backend.settings(folder);
    this.run = (await this.backend.executor()).start({
      type: 'overview',
      root: folder.uri.fsPath,
      scope: { paths: [] },
      settings: { ...settings, runtime: 'none' },
      notices,
      buffers: unsavedBuffers(folder),
      runtimes: [],
      trusted: vscode.workspace.isTrusted,
      consent: 'stored-only',
      foreground: false,
    });
    const report: Report = (await this.run.result).report;
    const earlier = await this.newestModelOverview(folder.uri.fsPath).catch((error: unknown) => {
      this.log.record(error);
    });
    return earlier && report.type === 'overview' ? blendOverview(report, earlier) : report;
  }

  private async newestModelOverview(root: string): Promise<ReportOf<'overview'> | undefined> {
    const { history } = await this.backend.executor();
    for (const { id, type, outcome, scope } of await history.list(root)) {
      if (type === 'overview' && outcome === 'complete' && scope.paths.length === 0) {
        const report: Report | undefined = (await history.load(root, id))?.report;
        if (report?.type === 'overview' && report.runtime !== 'none') {
          return report;
        }
      }
    }
    return undefined;
  }
}
