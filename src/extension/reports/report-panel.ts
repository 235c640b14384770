import { basename, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { toMarkdown } from '../../report/markdown';
import { toMermaid } from '../../report/mermaid';
import type { CodeChanges, HostMessage, ViewMessage } from '../../report/messages';
import { analysisTitle } from '../../report/report';
import { claimTitle } from '../../report/verify-wording';
import { describeScope } from '../../report/wording';
import type { ConversationLink, LinkedPanel } from '../conversation/conversation-link';
import { columnForCode } from '../editor/navigation';
import { shortLine } from '../editor/plain-text';
import { openFinding } from '../findings/open-finding';
import type { ShownFinding } from '../findings/shown-finding';
import { followOnce } from '../tracking/earlier-versions';
import { handleCommonMessage } from '../webviews/common-messages';
import type { WebviewLoader } from '../webviews/webview-loader';
import { exportReport } from './export-report';
import type { JobDraft, ReportSession } from './report-session';
import { writeTaughtRules } from './write-taught-rules';

const LONGEST_SUBJECT = 36;

/** What a report's buttons do. */
export interface ReportControls {
  start(job: JobDraft): Promise<void>;
  cancel(session: ReportSession): void;
  dismiss(shown: ShownFinding): Promise<void>;
  restore(shown: ShownFinding): Promise<void>;
  suggestFix(shown: ShownFinding): Promise<void>;
  quickFix(shown: ShownFinding): Promise<void>;
  showCoverage(session: ReportSession): void;
  converse(session: ReportSession, panel: LinkedPanel): ConversationLink;
}

/** An editor tab that shows one session at a time. It keeps no data: a view that loads is sent all of it. */
export class ReportPanel {
  private readonly send: (message: HostMessage) => void;
  private attachment: vscode.Disposable;
  private conversation: ConversationLink;
  /** `away` after the panel was hidden: it may or may not have lost its page. */
  private page: 'none' | 'ready' | 'away' = 'none';
  private pendingReveal: string | undefined;
  private sentChanges: CodeChanges | undefined;

  constructor(
    readonly view: vscode.WebviewPanel,
    public session: ReportSession,
    loader: WebviewLoader,
    private readonly controls: ReportControls,
  ) {
    this.send = loader.senderFor(view.webview);
    view.iconPath = vscode.Uri.joinPath(loader.extensionUri, 'media', 'icon.png');
    this.attachment = this.attach(session);
    this.conversation = this.converse(session);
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
      this.conversation.dispose();
    });
  }

  show(session: ReportSession, options: { findingId?: string; preserveFocus?: boolean }): void {
    if (session !== this.session) {
      this.attachment.dispose();
      this.session = session;
      this.attachment = this.attach(session);
      this.conversation.dispose();
      this.conversation = this.converse(session);
    }
    this.pendingReveal = options.findingId;
    this.view.reveal(undefined, options.preserveFocus);
    this.sendState();
  }

  private attach(session: ReportSession): vscode.Disposable {
    this.view.title = titleOf(session);
    return vscode.Disposable.from(
      session.onDidChange((change) => {
        if (change === 'progress' && session.progress) {
          this.post({ type: 'progress', progress: session.progress });
        } else if (change === 'report') {
          this.sendState();
        } else if (change === 'code') {
          this.sendCodeChanges();
        }
      }),
      session.hold(),
    );
  }

  private converse(session: ReportSession): ConversationLink {
    return this.controls.converse(session, {
      isShown: () => this.page !== 'none' && this.view.visible,
      post: (message) => this.post(message),
    });
  }

  /** Typing moves findings all the time, but the report shows only this much of it. */
  private sendCodeChanges(): void {
    const changes = this.session.codeChanges;
    if (!isDeepStrictEqual(changes, this.sentChanges)) {
      this.sentChanges = changes;
      this.post({ type: 'codeChanges', changes });
    }
  }

  private sendState(): void {
    this.view.title = titleOf(this.session);
    this.sentChanges = this.session.codeChanges;
    // First, so that the page has its full height when it scrolls back to the reader's place.
    this.conversation.sendState();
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
      case 'openFinding':
        return openFinding(this.finding(message.findingId));
      case 'dismiss':
      case 'restore':
      case 'suggestFix':
      case 'quickFix':
        return this.controls[message.type](this.finding(message.findingId));
      case 'followUp':
      case 'stopTurn':
      case 'completePath':
      case 'openEvidence':
      case 'openTurnReport':
      case 'previewEdit':
        return this.conversation.handle(message);
      case 'exportReport':
        return exportReport(session);
      case 'runAgain':
        return this.controls.start(session.job);
      case 'continue':
        return this.controls.start({ ...session.job, continues: true, conversationOf: session.id });
      case 'cancel':
        return this.controls.cancel(session);
      case 'showCoverage':
        return this.controls.showCoverage(session);
      case 'writeRules':
        return writeTaughtRules(session);
      case 'copyMarkdown':
        return this.copyMarkdown();
      case 'exportMermaid':
        return this.exportMermaid();
      default:
        return handleCommonMessage(message, {
          folder: session.job.folder,
          start: (job) => this.controls.start(job),
          // A turn saw the files at a time of its own.
          follow: (link, folder) =>
            message.type === 'openLocation' && message.isFromTurn
              ? followOnce(folder, link)
              : session.follow(link),
        });
    }
  }

  private finding(id: string): ShownFinding {
    const { session } = this;
    const placed = session.findings.find(({ finding }) => finding.id === id);
    if (!placed) {
      throw new InputError('This finding is no longer in the report.');
    }
    return { ...placed, folder: session.job.folder, session };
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

function titleOf({ job, report }: ReportSession): string {
  const { type, name, folder, scope, question, since, sarifFiles = [] } = job;
  if (sarifFiles.length > 0) {
    return `Import: ${shortLine(sarifFiles.map((file) => basename(file)).join(', '), LONGEST_SUBJECT)}`;
  }
  if (since !== undefined) {
    return `Changes since ${shortLine(since, LONGEST_SUBJECT)}`;
  }
  if (report?.type === 'overview' && report.details.outline) {
    return `Explain: ${shortLine(posix.basename(report.details.outline.file), LONGEST_SUBJECT)}`;
  }
  const asked = type === 'verify' && question ? claimTitle(question) : question;
  const subject = asked ?? (scope.paths.length === 0 ? folder.name : describeScope(scope));
  return `${analysisTitle({ type, name }, report)}: ${shortLine(subject, LONGEST_SUBJECT)}`;
}
