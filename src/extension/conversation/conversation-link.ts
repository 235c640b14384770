import * as vscode from 'vscode';
import type { EditorContext } from '../../analyses/editor-context';
import type { Attachment } from '../../report/conversation';
import { lastLineOf } from '../../report/finding';
import type { ConversationMessage, HostMessage } from '../../report/messages';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { FixPreviews } from '../fixes/fix-previews';
import { type ReportSession, sessionKey } from '../reports/report-session';
import type { Conversation, ConversationParts, Question } from './conversation';
import { openEvidence, openTurnReport, proposalOf } from './turn-actions';

/** An answer streams, and a selection is dragged, far faster than anyone reads. */
const UPDATE_EVERY_MS = 80;

export interface LinkParts extends ConversationParts {
  editors: EditorContextTracker;
  previews: FixPreviews;
  /** A command's report is in the history by then. */
  afterTurn(): void;
}

export interface LinkedPanel {
  isShown(): boolean;
  post(message: HostMessage): void;
}

/** Joins one panel to the conversation of the report that it shows. */
export class ConversationLink implements vscode.Disposable {
  private attachable: Attachment[] = [];
  private sendable: { among: string; files: Promise<string[]> } | undefined;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly subscriptions: vscode.Disposable;
  private lastTyped = '';
  private isDisposed = false;

  constructor(
    private readonly session: ReportSession,
    private readonly conversation: Conversation,
    private readonly parts: LinkParts,
    private readonly panel: LinkedPanel,
  ) {
    const contextChanged = (): void => this.contextChanged();
    const load = (): void => parts.log.background(conversation.load().then(() => this.sendState()));
    let wasRunning = !this.isFinished;
    this.subscriptions = vscode.Disposable.from(
      conversation.onDidChange((change) =>
        change === 'pending' ? this.soon('pending', () => this.sendPending()) : this.sendState(),
      ),
      session.onDidChange(() => {
        // A run that continues another has been given its conversation by the time it ends.
        if (wasRunning && this.isFinished) {
          wasRunning = false;
          load();
        }
      }),
      vscode.window.onDidChangeActiveTextEditor(contextChanged),
      vscode.window.onDidChangeTextEditorSelection(contextChanged),
      vscode.window.tabGroups.onDidChangeTabs(contextChanged),
      vscode.workspace.onDidChangeConfiguration(() => this.contextChanged({ mayBeIgnored: true })),
    );
    load();
  }

  sendState(): void {
    const { state, unanswered } = this.conversation;
    const conversation = this.isFinished && state ? { ...state, attachable: this.attachable } : undefined;
    this.post({ type: 'conversation', conversation, unanswered });
    this.contextChanged({ mayBeIgnored: true });
  }

  async handle(message: ConversationMessage): Promise<void> {
    const { conversation, parts } = this;
    const { folder } = this.session.job;
    switch (message.type) {
      case 'followUp':
        return this.followUp(message);
      case 'stopTurn':
        return conversation.stop();
      case 'completePath':
        // A notification at every key would be worse than no list.
        return parts.log.background(this.complete(message.typed));
      case 'openEvidence':
        return openEvidence(folder, conversation.turn(message.turnId), message.findingId);
      case 'openTurnReport':
        return openTurnReport(folder, conversation.turn(message.turnId));
      case 'previewEdit':
        return parts.previews.show(proposalOf(folder, conversation.turn(message.turnId)));
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.subscriptions.dispose();
    for (const timer of this.timers.values()) {
      clearTimeout(timer);
    }
  }

  private async followUp({ text, findingId, without }: Question): Promise<void> {
    const report = await this.conversation.ask({ text, findingId, without });
    this.parts.afterTurn();
    if (report && report.type !== 'ask') {
      this.parts.log.background(this.parts.runs.adopt(sessionKey(this.session.job.folder, report.id)));
    }
  }

  private get isFinished(): boolean {
    return this.session.report !== undefined && !this.session.progress;
  }

  private contextChanged({ mayBeIgnored = false } = {}): void {
    if (mayBeIgnored) {
      this.sendable = undefined;
    }
    this.soon('context', () => this.parts.log.background(this.refreshAttachable()));
  }

  private async complete(typed: string): Promise<void> {
    this.lastTyped = typed;
    const paths = await this.conversation.completePath(typed);
    if (typed === this.lastTyped) {
      this.post({ type: 'paths', typed, paths });
    }
  }

  private sendPending(): void {
    const pending = this.conversation.state?.pending;
    if (pending) {
      this.post({ type: 'pendingTurn', pending });
    }
  }

  private async refreshAttachable(): Promise<void> {
    if (!this.panel.isShown() || !this.isFinished) {
      return;
    }
    const { folder } = this.session.job;
    const files = this.parts.editors.contextFor(folder).openFiles.toSorted();
    const among = JSON.stringify(files);
    // It takes a look at the workspace, which a moving cursor must not cost.
    if (this.sendable?.among !== among) {
      this.sendable = { among, files: this.conversation.sendable(files) };
    }
    const asked = this.sendable;
    const sendable = await asked.files;
    if (asked !== this.sendable) {
      return;
    }
    const attachable = attachableIn(this.parts.editors.contextFor(folder), sendable);
    if (JSON.stringify(attachable) !== JSON.stringify(this.attachable)) {
      this.attachable = attachable;
      this.post({ type: 'attachable', attachable });
    }
  }

  /** Does the work once for all the calls that come within a short time. */
  private soon(name: string, work: () => void): void {
    if (!this.isDisposed && !this.timers.has(name)) {
      const run = (): void => {
        this.timers.delete(name);
        work();
      };
      this.timers.set(name, setTimeout(run, UPDATE_EVERY_MS));
    }
  }

  /** By the time that a slow reply comes, the panel may show another report. */
  private post(message: HostMessage): void {
    if (!this.isDisposed) {
      this.panel.post(message);
    }
  }
}

/** The parts of an editor context that would be sent, and that the user may remove. No file is listed twice. */
function attachableIn(context: EditorContext, sendable: readonly string[]): Attachment[] {
  const active = context.active && sendable.includes(context.active.file) ? context.active : undefined;
  const attachments: Attachment[] = [];
  if (active) {
    attachments.push({ id: 'active', kind: 'active', label: active.file });
  }
  if (active?.selection) {
    const { line } = active.selection;
    const last = lastLineOf(active.selection);
    const lines = line === last ? `${line}` : `${line}-${last}`;
    attachments.push({ id: 'selection', kind: 'selection', label: `${active.file}:${lines}` });
  }
  const others = context.openFiles.filter((file) => file !== active?.file && sendable.includes(file));
  return [
    ...attachments,
    ...others.map((file) => ({ id: `open:${file}`, kind: 'open' as const, label: file })),
  ];
}
