import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import type { FollowUp, FollowUpRequest, Transcript } from '../../executor/conversation/conversation-types';
import type { RunContext } from '../../executor/run-types';
import {
  type ConversationState,
  type ConversationTurn,
  isClearCommand,
  type PendingTurn,
  type SlashCommand,
} from '../../report/conversation';
import type { Unanswered } from '../../report/messages';
import type { Report } from '../../report/report';
import type { Backend } from '../backend';
import type { OutputLog } from '../output-log';
import type { ReportSession } from '../reports/report-session';
import type { Activity } from '../runs/activities';
import type { RunController } from '../runs/run-controller';

export interface ConversationParts {
  backend: Backend;
  runs: RunController;
  log: OutputLog;
}

export type Question = Pick<FollowUpRequest, 'text' | 'findingId' | 'without'>;

/** The conversation about one report. A turn goes on, and is stored, when no panel shows it. */
export class Conversation {
  unanswered: Unanswered | undefined;
  private transcript: Transcript | undefined;
  private commands: SlashCommand[] = [];
  private failure: string | undefined;
  private asking: { pending: PendingTurn; followUp?: FollowUp; isStopped?: boolean } | undefined;
  private readonly emitter = new vscode.EventEmitter<'pending' | 'turns'>();
  readonly onDidChange = this.emitter.event;

  constructor(
    private readonly session: ReportSession,
    private readonly parts: ConversationParts,
  ) {}

  /** Undefined until it is loaded. */
  get state(): Omit<ConversationState, 'attachable'> | undefined {
    const { transcript, commands, failure } = this;
    return transcript && { ...transcript, commands, failure, pending: this.asking?.pending };
  }

  /** Reads it from the store, where the command line or another window may have added to it. Never rejects. */
  async load(): Promise<void> {
    const before = this.transcript;
    try {
      const { conversations } = await this.parts.backend.executor();
      this.commands = await conversations.commands(this.root);
      const stored = await conversations.load(this.root, this.session.id);
      // A turn that ended meanwhile is newer.
      this.transcript = this.transcript === before && !this.asking ? stored : this.transcript;
    } catch (error) {
      this.transcript ??= { turns: [], summarizedTurns: 0 };
      this.failure = this.parts.log.record(error);
    }
  }

  /** Resolves when the turn has ended, with its report if it has one. A failure is shown in the conversation. */
  async ask(question: Question): Promise<Report | undefined> {
    const { text, findingId } = question;
    if (this.asking) {
      this.handBack(question);
      this.emitter.fire('turns');
      return undefined;
    }
    if (isClearCommand(text) && !(await this.confirmClear(findingId))) {
      this.emitter.fire('turns');
      return undefined;
    }
    const held = vscode.Disposable.from(this.session.hold(), this.list(text));
    this.asking = { pending: { text, findingId, answer: '', reading: [] } };
    this.failure = undefined;
    this.unanswered = undefined;
    try {
      if (await this.takeTurn(question, this.asking)) {
        return isClearCommand(text) ? undefined : this.transcript?.turns.at(-1)?.report;
      }
      this.handBack(question);
    } catch (error) {
      this.failure = this.parts.log.record(error);
      this.handBack(question);
    } finally {
      this.asking = undefined;
      this.emitter.fire('turns');
      held.dispose();
    }
    return undefined;
  }

  stop(): void {
    if (this.asking) {
      this.asking.isStopped = true;
      this.asking.followUp?.cancel();
    }
  }

  async completePath(typed: string): Promise<string[]> {
    const { conversations } = await this.parts.backend.executor();
    return conversations.completePath(await this.base(), typed);
  }

  /** Those of these files that would be named to the model as editor context. */
  async sendable(files: readonly string[]): Promise<string[]> {
    const { conversations } = await this.parts.backend.executor();
    const base = await this.base();
    return base.editorContext && files.length > 0 ? conversations.sendable(base, files) : [];
  }

  turn(id: string): ConversationTurn {
    const turn = this.transcript?.turns.find((candidate) => candidate.id === id);
    if (!turn) {
      throw new InputError('This turn is no longer in the conversation.');
    }
    return turn;
  }

  private get root(): string {
    return this.session.job.folder.uri.fsPath;
  }

  private list(text: string): vscode.Disposable {
    const { job, key: reportKey } = this.session;
    const activity: Activity = {
      title: /^\/[\w-]+/.exec(text)?.[0] ?? 'Follow-up',
      folder: job.folder,
      reportKey,
      progress: () => this.asking?.pending.progress ?? { phase: 'queued', message: 'Starting' },
      cancel: () => this.stop(),
    };
    return this.parts.runs.activities.add(activity, this.onDidChange);
  }

  /** Counts what is stored, which another window may have added to. A damaged conversation has no turn to lose. */
  private async confirmClear(findingId: string | undefined): Promise<boolean> {
    await this.load();
    const turns = this.transcript?.turns ?? [];
    const count = turns.filter((turn) => findingId === undefined || turn.findingId === findingId).length;
    if (count === 0) {
      return true;
    }
    const question =
      findingId === undefined
        ? 'Delete this report’s conversation?'
        : 'Delete what was asked about this finding?';
    const rest = count < turns.length ? ' The rest of the conversation stays.' : '';
    const detail = `This deletes ${plural(count, 'turn')}, and cannot be undone.${rest}`;
    return (
      (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete')) !== undefined
    );
  }

  /** False if the question is worth sending again. */
  private async takeTurn(question: Question, asking: NonNullable<Conversation['asking']>): Promise<boolean> {
    const { conversations } = await this.parts.backend.executor();
    const base = await this.base();
    const { report, progress } = this.session;
    if (!report || progress) {
      throw new InputError('Only a finished report can be asked about.');
    }
    if (asking.isStopped) {
      return false;
    }
    asking.followUp = conversations.followUp({ ...question, report, base }, (pending) => {
      asking.pending = pending;
      this.emitter.fire('pending');
    });
    this.transcript = (await asking.followUp.result).transcript;
    return isClearCommand(question.text) || !hasFailed(this.transcript.turns.at(-1));
  }

  private handBack({ text, findingId }: Question): void {
    this.unanswered = { id: randomUUID(), text, findingId };
  }

  private base(): Promise<RunContext> {
    return this.parts.runs.contextFor(this.session.job.folder);
  }
}

function hasFailed(turn: ConversationTurn | undefined): boolean {
  const report = turn?.report;
  if (report?.type !== 'ask') {
    return false;
  }
  if (report.outcome === 'cancelled') {
    // One that was kept local is still worth asking, unlike one that was stopped.
    return report.errors.some(({ code }) => code === 'model-required');
  }
  return report.runtime === 'none' || !['complete', 'partial'].includes(report.outcome);
}
