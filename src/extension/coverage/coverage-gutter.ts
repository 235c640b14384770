import * as vscode from 'vscode';
import { plural } from '../../base/format';
import type { FileCoverage } from '../../report/details/coverage';
import { unsavedBuffers, uriOf } from '../editor/documents';
import { MendableError } from '../editor/offers';
import type { OutputLog } from '../output-log';
import type { ReportSession } from '../reports/report-session';
import { lineMarks } from './line-marks';

const MESSAGE_MS = 8000;

/** A report whose marks are offered to the editor. */
interface Shown {
  session: ReportSession;
  /** The files whose marks the editor has fetched. It keeps them, and never asks again. */
  painted: Set<string>;
  following: vscode.Disposable;
}

interface Testing {
  controller: vscode.TestController;
  profile: vscode.TestRunProfile;
  /** Settles once the editor listens for coverage. */
  listening: Thenable<unknown>;
}

/** Hands measured coverage to VS Code's own coverage API, one report for each workspace folder. */
export class CoverageGutter implements vscode.Disposable {
  private testing: Testing | undefined;
  private readonly shown = new Map<string, Shown>();
  private readonly sources = new WeakMap<vscode.FileCoverage, { shown: Shown; measured: FileCoverage }>();

  constructor(private readonly log: OutputLog) {}

  /** For a run that has ended. One that finds nothing to paint takes an earlier run's marks away. */
  offer(session: ReportSession): void {
    if (paintableFiles(session).length > 0) {
      this.follow(session);
      this.publish();
    } else if (session.report?.type === 'coverage' && session.report.outcome !== 'cancelled') {
      this.withdraw(session.job.folder.uri.fsPath);
    }
  }

  /** For the user's request: says what came of it. */
  show(session: ReportSession): void {
    const painted = paintableFiles(session).length;
    if (painted === 0) {
      throw new MendableError(
        'Every measured file has changed since, so the marks would be wrong. Run the tests and this analysis again.',
        { title: 'Show Test Coverage', command: 'pollux.coverage' },
      );
    }
    this.offer(session);
    const changed = measuredFiles(session).length - painted;
    const leftOut = changed > 0 ? `, and not of ${plural(changed, 'changed file')}` : '';
    vscode.window.setStatusBarMessage(
      `$(check) Coverage is in the gutter of ${plural(painted, 'file')}${leftOut}`,
      MESSAGE_MS,
    );
  }

  dispose(): void {
    for (const { following } of this.shown.values()) {
      following.dispose();
    }
    this.testing?.controller.dispose();
  }

  private follow(session: ReportSession): void {
    const root = session.job.folder.uri.fsPath;
    const following = vscode.Disposable.from(
      session.onDidChange((change) => change === 'code' && this.dropOutdated(shown)),
      session.hold(),
    );
    const shown: Shown = { session, painted: new Set(), following };
    this.shown.get(root)?.following.dispose();
    this.shown.set(root, shown);
  }

  private withdraw(root: string): void {
    this.shown.get(root)?.following.dispose();
    if (!this.shown.delete(root)) {
      return;
    }
    if (this.shown.size > 0) {
      this.publish();
    } else {
      this.log.background(vscode.commands.executeCommand('testing.coverage.close'));
    }
  }

  private publish(): void {
    this.testing ??= this.startTesting();
    const { testing } = this;
    this.log.background(testing.listening.then(() => this.addRun(testing)));
  }

  private addRun({ controller, profile }: Testing): void {
    const request = new vscode.TestRunRequest(undefined, undefined, profile, false, true);
    const run = controller.createTestRun(request, 'Pollux: measured coverage', false);
    for (const shown of this.shown.values()) {
      shown.painted.clear();
      const paintable = new Set(paintableFiles(shown.session));
      // A changed file keeps its totals: without them, the explorer would flatter its folder.
      for (const measured of measuredFiles(shown.session)) {
        const { file, lines, branches } = measured;
        const coverage = new vscode.FileCoverage(
          uriOf(shown.session.job.folder, file),
          lines,
          branches ?? undefined,
        );
        if (paintable.has(measured)) {
          this.sources.set(coverage, { shown, measured });
        }
        run.addCoverage(coverage);
      }
    }
    run.end();
  }

  /** Not before it is needed: a controller puts the Testing icon in the activity bar. */
  private startTesting(): Testing {
    const controller = vscode.tests.createTestController('pollux.coverage', 'Pollux');
    const profile = controller.createRunProfile(
      'Show Measured Coverage',
      vscode.TestRunProfileKind.Coverage,
      () => vscode.commands.executeCommand<void>('pollux.coverage'),
      false,
    );
    profile.loadDetailedCoverage = (_run, coverage) => Promise.resolve(this.detailsOf(coverage));
    // In a new window the editor misses a run until its coverage service has started, which any of its commands does.
    const listening = vscode.commands.executeCommand('testing.coverage.close');
    return { controller, profile, listening };
  }

  private detailsOf(coverage: vscode.FileCoverage): vscode.StatementCoverage[] {
    const source = this.sources.get(coverage);
    if (!source) {
      return [];
    }
    const { shown, measured } = source;
    // An earlier run can be opened again from Test Results, but nothing follows its files any more.
    const isFollowed = [...this.shown.values()].includes(shown);
    if (!isFollowed || changedFiles(shown.session).has(measured.file)) {
      return [];
    }
    shown.painted.add(measured.file);
    return lineMarks(measured).map(
      ({ line, isCovered, branches }) =>
        new vscode.StatementCoverage(
          isCovered,
          new vscode.Position(line - 1, 0),
          branches.map((isTaken) => new vscode.BranchCoverage(isTaken)),
        ),
    );
  }

  /** The editor would put the old marks on the new lines. It cannot take back one file's, so it gets the rest anew. */
  private dropOutdated({ session, painted }: Shown): void {
    const outdated = session.changedFiles.filter((file) => painted.has(file));
    if (outdated.length > 0) {
      vscode.window.setStatusBarMessage(
        `$(history) Coverage left the gutter of ${plural(outdated.length, 'changed file')}`,
        MESSAGE_MS,
      );
      painted.clear();
      if (paintableFiles(session).length > 0) {
        this.publish();
      } else {
        this.withdraw(session.job.folder.uri.fsPath);
      }
    }
  }
}

function measuredFiles({ report }: ReportSession): FileCoverage[] {
  return report?.type === 'coverage' && report.details.measured ? report.details.files : [];
}

function paintableFiles(session: ReportSession): FileCoverage[] {
  const changed = changedFiles(session);
  return measuredFiles(session).filter(({ file, stale }) => !stale && !changed.has(file));
}

/** Tests ran on what is on disk, so unsaved text counts as a change. */
function changedFiles({ state, job }: ReportSession): Set<string> {
  return new Set([...state.changedFiles, ...unsavedBuffers(job.folder).keys()]);
}
