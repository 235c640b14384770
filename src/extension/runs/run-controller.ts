import * as vscode from 'vscode';
import type { Run, RunContext, RunEvent, RunRequest } from '../../executor/run-types';
import { pace } from '../../platform/paced';
import { analysisTitle } from '../../report/report';
import type { Backend } from '../backend';
import { type Folder, unsavedBuffers } from '../editor/documents';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { OutputLog } from '../output-log';
import type { Job, JobDraft, ReportSession } from '../reports/report-session';
import type { ReportSessions } from '../reports/report-sessions';
import { isSameJob } from '../reports/same-subject';
import { Activities } from './activities';
import { askConsent, askLookupConsent } from './consent-dialog';
import { withQuestion } from './question-box';

/** Shows a run in place of its report, and resolves when the user is done with it. */
type Presenter = (session: ReportSession) => Promise<void>;

/** Turns what the user asked for into a run, and feeds its events to a session. */
export class RunController implements vscode.Disposable {
  readonly activities = new Activities();
  private readonly runs = new Map<ReportSession, Run>();
  private readonly started = new vscode.EventEmitter<ReportSession>();
  private readonly ended = new vscode.EventEmitter<ReportSession>();
  private readonly reportWanted = new vscode.EventEmitter<ReportSession>();
  readonly onDidWantReport = this.reportWanted.event;
  readonly onDidStart = this.started.event;
  readonly onDidEnd = this.ended.event;

  constructor(
    private readonly backend: Backend,
    private readonly sessions: ReportSessions,
    private readonly editors: EditorContextTracker,
    private readonly log: OutputLog,
  ) {}

  /** Resolves when the run has ended. Asks for the question if the analysis needs one and has none. */
  async start(asked: JobDraft, present?: Presenter): Promise<void> {
    const job = await withQuestion(asked);
    if (!job) {
      return;
    }
    const executor = await this.backend.executor();
    const request = await this.requestFor(job);
    // Making the report's tab takes a turn of its own.
    await pace();
    const twin = this.twinOf(job);
    if (twin) {
      // A second click must not spend the quota twice.
      await vscode.commands.executeCommand('pollux.openReport', twin.key);
      return;
    }
    const run = executor.start(request, (event) => this.relay(event, session));
    // Run Again and the report's conversation start from this job too.
    const session = this.sessions.create(run.id, { ...job, continues: undefined, conversationOf: undefined });
    const ended = this.follow(run, session, job.conversationOf);
    if (!present) {
      this.reportWanted.fire(session);
    }
    await Promise.all([ended, present?.(session)]);
  }

  /** For an automatic run: it asks nothing and opens nothing. Resolves when it has ended, or with why it was not made. */
  async startUnasked(job: Job): Promise<string | undefined> {
    const executor = await this.backend.executor();
    const { request, obstacle } = await executor.prepareUnasked(await this.requestFor(job));
    if (obstacle || this.twinOf(job)) {
      return obstacle ?? 'It is running already.';
    }
    const run = executor.start(request, (event) => this.relay(event, session));
    const session = this.sessions.create(run.id, job);
    await this.follow(run, session);
    return undefined;
  }

  /** Announces a stored report as a run that has just ended. A conversation's commands run outside this class. */
  async adopt(key: string): Promise<void> {
    const session = await this.sessions.open(key);
    const held = session.hold();
    this.started.fire(session);
    this.ended.fire(session);
    held.dispose();
  }

  cancel(session: ReportSession): void {
    this.runs.get(session)?.cancel();
  }

  dispose(): void {
    this.activities.dispose();
    this.reportWanted.dispose();
    this.started.dispose();
    this.ended.dispose();
  }

  private twinOf(job: Job): ReportSession | undefined {
    return [...this.runs.keys()].find((running) => isSameJob(running.job, job));
  }

  private async follow(run: Run, session: ReportSession, conversationOf?: string): Promise<void> {
    const held = session.hold();
    session.begin();
    this.runs.set(session, run);
    this.started.fire(session);
    const { job } = session;
    const listed = this.activities.add(
      {
        title: analysisTitle(job),
        folder: job.folder,
        reportKey: session.key,
        progress: () => session.progress,
        cancel: () => run.cancel(),
      },
      session.onDidChange,
    );
    try {
      const result = await run.result;
      if (conversationOf !== undefined) {
        const { conversations } = await this.backend.executor();
        await this.log.guard(() => conversations.carryOver(job.folder.uri.fsPath, conversationOf, run.id));
      }
      await session.finish(result);
    } catch (error) {
      await session.fail(error);
    } finally {
      listed.dispose();
      this.runs.delete(session);
      this.ended.fire(session);
      held.dispose();
    }
  }

  private relay(event: RunEvent, session: ReportSession): void {
    if (event.type === 'progress') {
      session.advance(event.progress);
    } else if (event.type === 'update') {
      this.log.background(session.update(event));
    }
  }

  async requestFor({ folder, conversationOf: _conversationOf, ...subject }: Job): Promise<RunRequest> {
    return { ...subject, ...(await this.contextFor(folder)) };
  }

  async contextFor(folder: Folder): Promise<RunContext> {
    const { settings, notices } = await this.backend.settings(folder);
    return {
      root: folder.uri.fsPath,
      settings,
      notices,
      runtimes: await this.backend.runtimes(settings),
      buffers: unsavedBuffers(folder),
      editorContext: settings.editorContext ? this.editors.contextFor(folder) : undefined,
      trusted: vscode.workspace.isTrusted,
      consent: (plan) => askConsent(folder, plan),
      lookupConsent: (offer) => askLookupConsent(folder, offer),
      foreground: true,
    };
  }
}
