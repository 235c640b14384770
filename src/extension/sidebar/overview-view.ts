import * as vscode from 'vscode';
import type { Run, RunResult } from '../../executor/run-types';
import type { HostMessage, SidebarState, ViewMessage } from '../../report/messages';
import type { Report } from '../../report/report';
import type { Backend } from '../backend';
import { type Folder, openFolders, pathIn } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import { onSettingsChanged } from '../editor/settings-changed';
import type { OutputLog } from '../output-log';
import { startLocalRun } from '../runs/local-run';
import type { RunController } from '../runs/run-controller';
import { followOnce } from '../tracking/earlier-versions';
import { handleCommonMessage } from '../webviews/common-messages';
import type { WebviewLoader } from '../webviews/webview-loader';
import { blendOverview, ModelOverviews } from './model-overviews';
import { changeMatters } from './relevant-changes';

type Entry = SidebarState['folders'][number];

/** How long files must be left alone before they are measured again. */
const QUIET_MS = 1500;

/** The sidebar's overview. It is measured on this machine, and only while someone can see it. */
export class OverviewView implements vscode.WebviewViewProvider, vscode.Disposable {
  private view: vscode.WebviewView | undefined;
  private post: ((message: HostMessage) => void) | undefined;
  private readonly entries = new Map<string, Entry>();
  private readonly results = new Map<string, RunResult>();
  private readonly changeFilters = new Map<string, (path: string) => boolean>();
  private readonly modelOverviews = new ModelOverviews();
  private timer: NodeJS.Timeout | undefined;
  private outdated = true;
  private measuring = false;
  private run: Run | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly backend: Backend,
    private readonly runs: RunController,
    watcher: FileWatcher,
    private readonly loader: WebviewLoader,
    private readonly log: OutputLog,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider('pollux.overview', this),
      watcher.onDidChangeOnDisk((uri) => this.noteChange(uri)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        this.send();
        this.refresh();
      }),
      onSettingsChanged(() => this.refresh()),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    this.post = this.loader.senderFor(view.webview);
    const messages = this.loader.load(view.webview, 'pollux-sidebar', (message) => this.handle(message));
    view.onDidChangeVisibility(() => this.log.background(this.update()));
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
    clearTimeout(this.timer);
    this.run?.cancel();
    this.subscriptions.dispose();
  }

  private async handle(message: ViewMessage): Promise<unknown> {
    if (message.type === 'ready') {
      this.send();
      return this.update();
    }
    const folder = openFolders()[('folder' in message && message.folder) || 0];
    return handleCommonMessage(message, {
      folder,
      start: (job) => this.runs.start(job),
      follow: (link, where) => followOnce(where, link, this.results.get(where.uri.fsPath)),
    });
  }

  private noteChange(uri: vscode.Uri): void {
    const matters = openFolders().some((folder) => {
      const path = pathIn(folder, uri);
      return path && (this.changeFilters.get(folder.uri.fsPath)?.(path) ?? true);
    });
    if (matters) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), QUIET_MS);
    }
  }

  private async update(): Promise<void> {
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
    this.post?.({ type: 'sidebar', state: { folders } });
  }

  private async measure(folder: Folder): Promise<Report> {
    const root = folder.uri.fsPath;
    this.run = await startLocalRun(this.backend, { type: 'overview', folder, scope: { paths: [] } });
    const result = await this.run.result;
    const report: Report = result.report;
    this.results.set(root, result);
    this.changeFilters.set(root, changeMatters(report.skippedFiles));
    const { history } = await this.backend.executor();
    const earlier = await this.modelOverviews.newest(history, root).catch((error: unknown) => {
      this.log.record(error);
    });
    return earlier && report.type === 'overview' ? blendOverview(report, earlier) : report;
  }
}
