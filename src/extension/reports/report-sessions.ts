import * as vscode from 'vscode';
import { requestBehind } from '../../analyses/registry';
import { InputError } from '../../base/errors';
import type { Backend } from '../backend';
import { folderAt } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import type { OutputLog } from '../output-log';
import type { DismissalStore } from '../triage/dismissal-store';
import { type Job, ReportSession } from './report-session';

/** One session a report, so that its panel, diagnostics and tree rows agree. Callers `hold()` what they get. */
export class ReportSessions {
  private readonly live = new Map<string, ReportSession>();
  private readonly emitter = new vscode.EventEmitter<ReportSession>();
  readonly onDidChangeReport = this.emitter.event;

  constructor(
    private readonly backend: Backend,
    private readonly watcher: FileWatcher,
    private readonly dismissals: DismissalStore,
    private readonly log: OutputLog,
  ) {}

  create(id: string, job: Job): ReportSession {
    const session = new ReportSession(id, job, this.watcher, this.dismissals, this.log);
    this.live.set(session.key, session);
    session.onDidChange((change) => {
      if (change === 'released') {
        this.live.delete(session.key);
      } else if (change === 'report') {
        this.emitter.fire(session);
      }
    });
    return session;
  }

  /** True for a report that is in memory, and announces its changes. */
  isLive(key: string): boolean {
    return this.live.has(key);
  }

  /** The live session with this key, or else the stored report. */
  async open(key: string): Promise<ReportSession> {
    const live = this.live.get(key);
    if (live) {
      return live;
    }
    const [, id = '', root = ''] = /^([^@]*)@(.*)$/s.exec(key) ?? [];
    const folder = folderAt(root);
    if (!folder) {
      throw new InputError('The folder of this report is no longer open.');
    }
    const executor = await this.backend.executor();
    const result = await executor.history.load(root, id);
    if (!result) {
      throw new InputError('This report is no longer stored. Run the analysis again.');
    }
    const openedMeanwhile = this.live.get(key);
    if (openedMeanwhile) {
      return openedMeanwhile;
    }
    const { scope, focus } = result.report;
    const session = this.create(id, { ...requestBehind(result), folder, scope, focus });
    await session.restore(result, async () =>
      executor.listFiles(root, (await this.backend.settings(folder)).settings),
    );
    return session;
  }
}
