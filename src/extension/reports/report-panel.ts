import * as vscode from 'vscode';
import { toMarkdown } from '../../report/markdown';
import { toMermaid } from '../../report/mermaid';
import type { HostMessage, ViewMessage } from '../../report/messages';
import { ANALYSIS_TITLES } from '../../report/report';
import { describeScope } from '../../report/wording';
import { columnForCode, openInEditor } from '../editor/navigation';
import { oneLine } from '../editor/plain-text';
import { handleCommonMessage } from '../webviews/common-messages';
import type { WebviewLoader } from '../webviews/webview-loader';
import type { Job, ReportSession } from './report-session';

const LONGEST_SUBJECT = 36;

export interface RunControls {
  start(job: Job): Promise<void>;
  cancel(session: ReportSession): void;
}

/** An editor tab that shows one session at a time. It keeps no data: a view that loads is sent all of it. */
export class ReportPanel {
  private readonly send: (message: HostMessage) => void;
  private attachment: vscode.Disposable;
  /** `away` after the panel was hidden: it may or may not have lost its page. */
  private page: 'none' | 'ready' | 'away' = 'none';
  private pendingReveal: string | undefined;
  private sentCodeState = '';

  constructor(
    readonly view: vscode.WebviewPanel,
    public session: ReportSession,
    loader: WebviewLoader,
    private readonly runs: RunControls,
  ) {
    this.send = loader.senderFor(view.webview);
    view.iconPath = vscode.Uri.joinPath(loader.extensionUri, 'media', 'icon.png');
    this.attachment = this.attach(session);
    const subscriptions = vscode.Disposable.from(
      loader.load(view.webview, 'pollux-report', (message) => this.handle(message)),
      view.onDidChangeViewState(() => {
        if (!view.visible && this.page === 'ready') {
          this.page = 'away';
        } else if (view.visible && this.page === 'away') {
          // A page that outlived the hiding does not say `ready` again.
          this.sendState();
        }
      }),
    );
    view.onDidDispose(() => {
      this.page = 'none';
      subscriptions.dispose();
      this.attachment.dispose();
    });
  }

  show(session: ReportSession, options: { findingId?: string; preserveFocus?: boolean }): void {
    if (session !== this.session) {
      this.attachment.dispose();
      this.session = session;
      this.attachment = this.attach(session);
    }
    this.pendingReveal = options.findingId;
    this.view.reveal(undefined, options.preserveFocus);
    this.sendState();
  }

  private attach(session: ReportSession): vscode.Disposable {
    this.view.title = titleOf(session.job);
    return vscode.Disposable.from(
      session.onDidChange((change) => {
        if (change === 'progress' && session.progress) {
          this.post({ type: 'progress', progress: session.progress });
        } else if (change === 'report' || this.codeState() !== this.sentCodeState) {
          this.sendState();
        }
      }),
      session.hold(),
    );
  }

  /** Typing moves findings all the time, but the report shows only this much of it. */
  private codeState(): string {
    const { changedFiles, staleFindings } = this.session.state;
    return JSON.stringify([changedFiles, staleFindings]);
  }

  private sendState(): void {
    this.sentCodeState = this.codeState();
    this.post({ type: 'report', state: this.session.state });
    if (this.pendingReveal !== undefined) {
      this.post({ type: 'reveal', findingId: this.pendingReveal });
    }
    if (this.page === 'ready') {
      this.pendingReveal = undefined;
    }
  }

  private post(message: HostMessage): void {
    if (this.page === 'ready' || (this.page === 'away' && this.view.visible)) {
      this.send(message);
    }
  }

  private async handle(message: ViewMessage): Promise<unknown> {
    const { session } = this;
    switch (message.type) {
      case 'ready':
        this.page = 'ready';
        return this.sendState();
      case 'openFinding': {
        const placed = session.findings.find(({ finding }) => finding.id === message.findingId);
        return placed && openInEditor(session.job.folder, placed.file, placed.range);
      }
      case 'runAgain':
        return this.runs.start(session.job);
      case 'cancel':
        return this.runs.cancel(session);
      case 'copyMarkdown':
        return this.copyMarkdown();
      case 'exportMermaid':
        return this.exportMermaid();
      default:
        return handleCommonMessage(message, session.job.folder, (job) => this.runs.start(job));
    }
  }

  private async exportMermaid(): Promise<void> {
    const { report } = this.session;
    if (report?.type === 'architecture') {
      const isKnown = (await vscode.languages.getLanguages()).includes('mermaid');
      const language = isKnown ? 'mermaid' : 'plaintext';
      const document = await vscode.workspace.openTextDocument({
        language,
        content: toMermaid(report.details),
      });
      await vscode.window.showTextDocument(document, columnForCode());
    }
  }

  private async copyMarkdown(): Promise<void> {
    if (this.session.report) {
      await vscode.env.clipboard.writeText(toMarkdown(this.session.report));
      vscode.window.setStatusBarMessage('$(check) Report copied as Markdown', 3000);
    }
  }
}

function titleOf({ type, folder, scope, question }: Job): string {
  const subject = oneLine(question ?? (scope.paths.length === 0 ? folder.name : describeScope(scope)));
  const short = subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT - 1)}…` : subject;
  return `${ANALYSIS_TITLES[type]}: ${short}`;
}
