import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { OutputLog } from '../output-log';
import type { WebviewLoader } from '../webviews/webview-loader';
import { type ReportControls, ReportPanel } from './report-panel';
import type { ReportSession } from './report-session';
import type { ReportSessions } from './report-sessions';
import { hasSameSubject } from './same-subject';

export const REPORT_VIEW_TYPE = 'pollux.report';

const savedStateSchema = z.object({ key: z.string() });

/** Decides which tab shows a report, and brings the tabs back after a reload. */
export class ReportPanels implements vscode.WebviewPanelSerializer {
  private readonly panels = new Set<ReportPanel>();

  constructor(
    private readonly sessions: ReportSessions,
    private readonly loader: WebviewLoader,
    private readonly controls: ReportControls,
    private readonly log: OutputLog,
  ) {}

  /** The reports that are in view, the one with the focus first. */
  get showing(): ReportSession[] {
    return [...this.panels]
      .filter(({ view }) => view.visible)
      .sort((a, b) => Number(b.view.active) - Number(a.view.active))
      .map(({ session }) => session);
  }

  /** An earlier report on the same subject gives up its tab, so that tabs do not pile up. */
  show(session: ReportSession, options: { findingId?: string; preserveFocus?: boolean } = {}): void {
    const panels = [...this.panels];
    const panel =
      panels.find((candidate) => candidate.session === session) ??
      panels.find(
        (candidate) => !candidate.session.progress && hasSameSubject(candidate.session.job, session.job),
      ) ??
      this.adopt(this.createView(options.preserveFocus), session);
    if (session.progress && panel.session !== session && panel.session.report) {
      this.giveBackOnFailure(panel, session);
    }
    panel.show(session, options);
  }

  async open(key: string, findingId?: string): Promise<void> {
    this.show(await this.sessions.open(key), { findingId });
  }

  async deserializeWebviewPanel(view: vscode.WebviewPanel, state: unknown): Promise<void> {
    let closed = false;
    view.onDidDispose(() => {
      closed = true;
    });
    await this.log.guard(async () => {
      try {
        const session = await this.sessions.open(savedStateSchema.safeParse(state).data?.key ?? '');
        if (closed) {
          session.hold().dispose();
        } else {
          this.adopt(view, session);
        }
      } catch (error) {
        view.dispose();
        throw error;
      }
    });
  }

  /** A run that ends with no report has nothing to put in the place of the earlier one. */
  private giveBackOnFailure(panel: ReportPanel, run: ReportSession): void {
    const earlier = panel.session;
    const held = earlier.hold();
    const listener = run.onDidChange(() => {
      if (run.progress) {
        return;
      }
      listener.dispose();
      const { failure } = run.state;
      if (failure !== undefined && this.panels.has(panel) && panel.session === run) {
        panel.show(earlier, { preserveFocus: true });
        this.log.tell(failure, run.offers);
      }
      held.dispose();
    });
  }

  private createView(preserveFocus: boolean | undefined): vscode.WebviewPanel {
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const withReport = all.find(({ tabs }) =>
      tabs.some(
        ({ input }) => input instanceof vscode.TabInputWebview && input.viewType.endsWith(REPORT_VIEW_TYPE),
      ),
    );
    const elsewhere = activeTabGroup.tabs.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const viewColumn = withReport?.viewColumn ?? elsewhere;
    return vscode.window.createWebviewPanel(REPORT_VIEW_TYPE, 'Pollux', { viewColumn, preserveFocus });
  }

  private adopt(view: vscode.WebviewPanel, session: ReportSession): ReportPanel {
    const panel = new ReportPanel(view, session, this.loader, this.controls);
    this.panels.add(panel);
    view.onDidDispose(() => this.panels.delete(panel));
    return panel;
  }
}
