import * as vscode from 'vscode';
import { descriptorOf } from '../../analyses/registry';
import { oneAtATime } from '../../base/async';
import { formatCount, plural } from '../../base/format';
import { ANALYSIS_TITLES, type AnalysisType } from '../../report/report';
import { claimTitle } from '../../report/verify-wording';
import { describeScope, OUTCOME_LABELS } from '../../report/wording';
import type { HistoryEntry } from '../../store/history';
import type { Backend } from '../backend';
import { type Folder, openFolders, readCurrentText } from '../editor/documents';
import { plainLine } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import { sessionKey } from '../reports/report-session';
import type { ReportSessions } from '../reports/report-sessions';
import type { DismissalStore } from '../triage/dismissal-store';
import { type OpenCount, OpenCounts } from './open-counts';

export class ReportRow extends vscode.TreeItem {
  constructor(
    readonly folder: Folder,
    readonly entry: HistoryEntry,
    { open, doubtful }: OpenCount = { open: entry.findings, doubtful: 0 },
  ) {
    super(plainLine(labelOf(entry)));
    const when = new Date(entry.startedAt).toLocaleString(vscode.env.language, {
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    });
    const dismissed = entry.findings - open - doubtful;
    const facts = [
      openFolders().length > 1 && folder.name,
      entry.outcome !== 'complete' && OUTCOME_LABELS[entry.outcome],
      isCounted(entry) && plural(open, 'finding'),
      doubtful > 0 && `${formatCount(doubtful)} of low confidence`,
      dismissed > 0 && `${formatCount(dismissed)} dismissed`,
      entry.scope.paths.length > 0 && describeScope(entry.scope),
      when,
    ];
    this.id = sessionKey(folder, entry.id);
    this.description = facts.filter(Boolean).join(' · ');
    this.tooltip = `${entry.question ?? labelOf(entry)}\n${this.description}`;
    this.iconPath = new vscode.ThemeIcon(
      entry.outcome === 'complete' ? descriptorOf(entry.type).icon : 'warning',
    );
    this.contextValue = 'report';
    this.command = { title: 'Open Report', command: 'pollux.openReport', arguments: [this.id] };
  }
}

function isCounted({ type }: { type: AnalysisType }): boolean {
  return type === 'security' || type === 'custom';
}

function labelOf({ type, question, title, since }: HistoryEntry): string {
  if (since !== undefined) {
    return `Changes since ${since}`;
  }
  return type === 'verify' && question ? claimTitle(question) : (question ?? title ?? ANALYSIS_TITLES[type]);
}

/** Stored reports of every open folder, newest first. The command line's are among them. */
export class HistoryTree implements vscode.TreeDataProvider<ReportRow>, vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.emitter.event;
  private readonly subscriptions: vscode.Disposable;

  private readonly counts = new OpenCounts();
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly backend: Backend,
    private readonly sessions: ReportSessions,
    private readonly dismissals: DismissalStore,
    private readonly log: OutputLog,
  ) {
    const view = vscode.window.createTreeView('pollux.reports', { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      view,
      view.onDidChangeVisibility(({ visible }) => visible && this.refresh()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
      dismissals.onDidChange(() => this.refresh()),
      sessions.onDidChangeReport(({ key, report, progress }) => {
        if (report && !progress && isCounted(report) && this.counts.note(key, report.findings)) {
          this.refresh();
        }
      }),
      this.emitter,
    );
  }

  refresh(): void {
    this.emitter.fire(undefined);
  }

  getTreeItem(row: ReportRow): vscode.TreeItem {
    return row;
  }

  async getChildren(): Promise<ReportRow[]> {
    const rows: ReportRow[] = [];
    for (const folder of openFolders()) {
      const entries = await (await this.backend.executor()).history.list(folder.uri.fsPath);
      rows.push(
        ...entries.map((entry) => new ReportRow(folder, entry, this.counts.of(sessionKey(folder, entry.id)))),
      );
      this.log.background(this.inTurn(() => this.recount(folder, entries)));
    }
    return rows.sort((a, b) => Date.parse(b.entry.startedAt) - Date.parse(a.entry.startedAt));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** After the rows are shown, since it may have to read every report. */
  private async recount(folder: Folder, entries: readonly HistoryEntry[]): Promise<void> {
    const { history } = await this.backend.executor();
    const dismissals = await this.dismissals.of(folder);
    let hasChanged = false;
    for (const { id, findings } of entries.filter(isCounted)) {
      const key = sessionKey(folder, id);
      // Reading a long report takes a second or more.
      const isCurrent = this.sessions.isLive(key) && this.counts.of(key) !== undefined;
      if (dismissals && findings > 0 && !isCurrent) {
        const count = (): OpenCount => this.counts.of(key) ?? { open: findings, doubtful: 0 };
        const before = count();
        await this.counts.recount(key, dismissals, {
          load: () => history.loadIfUsable(folder.uri.fsPath, id),
          read: (path) => readCurrentText(folder, path),
        });
        hasChanged ||= before.open !== count().open || before.doubtful !== count().doubtful;
      }
    }
    if (hasChanged) {
      this.refresh();
    }
  }
}
