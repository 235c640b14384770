import * as vscode from 'vscode';
import type { AnalysisChoice, AnalysisRequest } from '../../analyses/registry';
import { oneAtATime } from '../../base/async';
import { InputError } from '../../base/errors';
import type { RunResult, RunSubject } from '../../executor/run-types';
import type { CodeChanges, ReportState } from '../../report/messages';
import type { Progress } from '../../report/progress';
import type { Report } from '../../report/report';
import { type Folder, openDocuments, pathIn, readCurrentText } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import { offersFor } from '../editor/offers';
import type { OutputLog } from '../output-log';
import { ChangedFiles } from '../tracking/changed-files';
import { filesSince, suspectFiles } from '../tracking/changes-since';
import { earlierVersions } from '../tracking/earlier-versions';
import {
  FindingTracker,
  type Link,
  type PathChanges,
  type PlacedFinding,
  type ReadText,
} from '../tracking/finding-tracker';
import type { DismissalStore } from '../triage/dismissal-store';

interface JobBase extends Pick<RunSubject, 'scope' | 'focus' | 'continues'> {
  folder: Folder;
  /** The id of the report that is continued, whose conversation goes on. */
  conversationOf?: string;
}

/** What the user asked for: all that Run Again needs. */
export type Job = AnalysisRequest & JobBase;
/** The same while its question may still have to be asked for. */
export type JobDraft = AnalysisChoice & JobBase;

/** One report, running or finished, kept in step with the code for as long as something shows it. */
export class ReportSession {
  progress: Progress | undefined;
  /** What mends the run's failure, if it had one. */
  offers: vscode.Command[] = [];
  private current: Report | undefined;
  private failure: Pick<ReportState, 'failure' | 'isUnexpected' | 'failureFile'> = {};
  private earlierText: Map<string, string> | undefined;
  private changes: ChangedFiles | undefined;
  private duringRun: PathChanges[] = [];
  /** Files are read asynchronously, so steps queue up rather than overtake each other. */
  private readonly inTurn = oneAtATime();
  private holders = 0;
  private readonly read: ReadText = (path) => readCurrentText(this.job.folder, path);
  private readonly tracker = new FindingTracker(this.read);
  private readonly watching: vscode.Disposable;
  private readonly emitter = new vscode.EventEmitter<'report' | 'progress' | 'code' | 'released'>();
  readonly onDidChange = this.emitter.event;

  constructor(
    readonly id: string,
    readonly job: Job,
    watcher: FileWatcher,
    private readonly dismissals: DismissalStore,
    private readonly log: OutputLog,
  ) {
    this.watching = vscode.Disposable.from(
      watcher.watch(job.folder, (changes) => log.background(this.applyChanges(changes))),
      vscode.workspace.onDidOpenTextDocument((document) => this.remember(document)),
      dismissals.watch(job.folder, () => log.background(this.inTurn(() => this.showDismissals()))),
    );
  }

  /** Names the report across a reload. */
  get key(): string {
    return sessionKey(this.job.folder, this.id);
  }

  /** With the dismissals as they are now, not as they were during the run. */
  get report(): Report | undefined {
    return this.current;
  }

  get findings(): readonly PlacedFinding[] {
    return this.tracker.placed;
  }

  get state(): ReportState {
    return {
      key: this.key,
      type: this.job.type,
      report: this.report,
      progress: this.progress,
      ...this.failure,
      ...this.codeChanges,
    };
  }

  get changedFiles(): string[] {
    return this.changes?.paths ?? [];
  }

  get moves(): Record<string, string> {
    return this.tracker.moves;
  }

  get codeChanges(): CodeChanges {
    return {
      changedFiles: this.changedFiles,
      staleFindings: this.findings.filter(({ stale }) => stale).map(({ finding }) => finding.id),
    };
  }

  /** Where a link of the report leads now. */
  follow(link: Link): Promise<Link> {
    const versions = earlierVersions(this.job.folder, this.current?.commit);
    return this.inTurn(() => this.tracker.follow(link, versions));
  }

  /** The session ends when its last holder lets go. */
  hold(): vscode.Disposable {
    this.holders += 1;
    return new vscode.Disposable(() => {
      this.holders -= 1;
      if (this.holders === 0) {
        this.watching.dispose();
        this.emitter.fire('released');
        this.emitter.dispose();
      }
    });
  }

  /** Notes what is in the editor now, so that findings land right in a file edited during the run. */
  begin(): void {
    const documents = [...openDocuments(this.job.folder)];
    this.earlierText = new Map(documents.map(([path, document]) => [path, document.getText()]));
    this.progress = { phase: 'queued', message: 'Starting' };
  }

  advance(progress: Progress): void {
    if (this.progress) {
      this.progress = progress;
      this.emitter.fire('progress');
    }
  }

  update(result: RunResult): Promise<void> {
    return this.inTurn(async () => {
      await this.tracker.track(result, this.earlierText);
      await this.adopt(result.report);
      this.emitter.fire('report');
    });
  }

  finish(result: RunResult): Promise<void> {
    return this.inTurn(async () => {
      await this.tracker.track(result, this.earlierText);
      for (const document of vscode.workspace.textDocuments) {
        this.remember(document);
      }
      this.changes = new ChangedFiles(result, this.read);
      for (const changes of this.duringRun) {
        await this.tracker.apply(changes);
        await this.changes.apply(changes);
      }
      await this.adopt(result.report);
      this.end();
    });
  }

  fail(error: unknown): Promise<void> {
    const failure = this.log.record(error);
    return this.inTurn(async () => {
      const file = error instanceof InputError ? error.file : undefined;
      const failureFile = file && pathIn(this.job.folder, vscode.Uri.file(file));
      this.failure = { failure, isUnexpected: !(error instanceof InputError), failureFile };
      this.offers = offersFor(error);
      this.current = undefined;
      this.end();
    });
  }

  /** Shows a stored report at once, then finds out what has changed since. */
  async restore(result: RunResult, listFiles: () => Promise<readonly string[]>): Promise<void> {
    await this.finish(result);
    this.log.background(this.catchUp(result, listFiles));
  }

  /** Takes up the `moves` of an earlier window. A file that was also edited could not be known by its text. */
  resume(moves: Readonly<Record<string, string>>): Promise<void> {
    return this.inTurn(async () => {
      await this.tracker.resume(moves);
      await this.showDismissals();
      this.emitter.fire('code');
    });
  }

  private async catchUp(result: RunResult, listFiles: () => Promise<readonly string[]>): Promise<void> {
    const { folder } = this.job;
    const touched = await suspectFiles(folder.uri.fsPath, result, openDocuments(folder).keys());
    await this.applyChanges({ touched, created: [], renamed: [] });
    const created = await filesSince(folder.uri.fsPath, result, await listFiles());
    await this.applyChanges({ touched: [], created, renamed: [] });
  }

  private remember(document: vscode.TextDocument): void {
    const path = pathIn(this.job.folder, document.uri);
    if (path) {
      this.tracker.remember(path, document.getText());
    }
  }

  private async adopt(report: Report): Promise<void> {
    this.current = (await this.withDismissals(report)) ?? report;
  }

  private async showDismissals(): Promise<void> {
    const marked = this.current && (await this.withDismissals(this.current));
    if (marked) {
      this.current = marked;
      this.emitter.fire('report');
    }
  }

  /** Undefined if the report is right as it is. */
  private async withDismissals(report: Report): Promise<Report | undefined> {
    if (report.type !== 'security' && report.type !== 'dependencies' && report.type !== 'custom') {
      return undefined;
    }
    const dismissals = await this.dismissals.of(this.job.folder);
    if (!dismissals || !(await this.tracker.markDismissed(dismissals))) {
      return undefined;
    }
    const marked = new Map(this.findings.map(({ finding }) => [finding.id, finding]));
    const findings = report.findings.map((finding) => marked.get(finding.id) ?? finding);
    if (report.type === 'custom') {
      return { ...report, findings };
    }
    return (await import('../triage/recount')).recount(report, findings);
  }

  private end(): void {
    this.progress = undefined;
    this.earlierText = undefined;
    this.duringRun = [];
    this.emitter.fire('report');
  }

  private applyChanges(changes: PathChanges): Promise<void> {
    return this.inTurn(async () => {
      if (this.progress) {
        this.duringRun.push(changes);
      }
      const moved = await this.tracker.apply(changes);
      if (moved) {
        await this.showDismissals();
      }
      if ((await this.changes?.apply(changes)) || moved) {
        this.emitter.fire('code');
      }
    });
  }
}

export function sessionKey(folder: Folder, id: string): string {
  return `${id}@${folder.uri.fsPath}`;
}
