import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { RunRequest, RunResult } from '../../executor/run-types';
import { stepsAfter } from '../../report/next-steps';
import type { Report } from '../../report/report';
import type { Backend } from '../backend';
import { uriOf } from '../editor/documents';
import { MendableError, offersOf, take } from '../editor/offers';
import { describeProgress, plainLine, shortLine, withoutLinks } from '../editor/plain-text';
import { requireTrust } from '../editor/trust';
import { keyOf, type ShownFinding } from '../findings/shown-finding';
import type { RunController } from '../runs/run-controller';
import type { FixPreviews } from './fix-previews';

const LONGEST_EXPLANATION = 800;

/** Gets an edit that fixes one finding, from the model or from the finding's rule. */
export class FixSuggestions {
  private readonly asking = new Set<string>();

  constructor(
    private readonly backend: Backend,
    private readonly runs: RunController,
    private readonly previews: FixPreviews,
  ) {}

  async suggest(shown: ShownFinding): Promise<void> {
    requireTrust('Suggesting a fix');
    return this.offer(shown, false);
  }

  quickFix(shown: ShownFinding): Promise<void> {
    return this.offer(shown, true);
  }

  private async offer(shown: ShownFinding, isQuick: boolean): Promise<void> {
    requireFixable(shown);
    const key = `${keyOf(shown)} ${isQuick}`;
    if (this.asking.has(key)) {
      // A second click must not spend the quota twice.
      return;
    }
    this.asking.add(key);
    const { report, fileHashes } = await this.ask(shown, isQuick).finally(() => this.asking.delete(key));
    if (report.outcome === 'cancelled') {
      return;
    }
    const edit = report.type === 'ask' ? report.details.edit : undefined;
    if (edit) {
      const { folder } = shown;
      // The last paragraph only repeats the checks.
      const summary = report.summary.split('\n\n').slice(0, -1).join(' ');
      const remedy = isQuick ? 'Choose the quick fix again.' : undefined;
      await this.previews.show({ folder, edit, hash: fileHashes[edit.file], summary, remedy });
    } else {
      const message = withoutLinks(`No fix was suggested. ${explain(report)}`);
      void vscode.window
        .showWarningMessage(message, ...offersOf(isQuick ? [] : stepsAfter(report)))
        .then(take);
    }
  }

  private async ask(
    { folder, finding, file, range, trace = finding.trace }: ShownFinding,
    isQuick: boolean,
  ): Promise<RunResult> {
    const title = plainLine(finding.title);
    const context = await this.runs.contextFor(folder);
    const request: RunRequest = {
      ...context,
      settings: isQuick ? { ...context.settings, runtime: 'none' } : context.settings,
      type: 'fix',
      isQuick,
      scope: { paths: [file] },
      finding: { ...finding, file, ...range, trace },
      // The cursor says nothing about a fix, and would keep a cached one from being used.
      editorContext: undefined,
      foreground: false,
    };
    const executor = await this.backend.executor();
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: withoutLinks(`${isQuick ? 'Checking' : 'Suggesting'} a fix for “${title}”`),
      cancellable: true,
    };
    return vscode.window.withProgress(options, (progress, cancellation) => {
      const run = executor.start(request, (event) => {
        if (event.type === 'progress') {
          progress.report({ message: withoutLinks(describeProgress(event.progress)) });
        }
      });
      cancellation.onCancellationRequested(() => run.cancel());
      return run.result;
    });
  }
}

function requireFixable({ finding, stale, file, folder }: ShownFinding): void {
  if (finding.commit !== undefined) {
    throw new InputError('This secret is only in the branch’s history, which no edit can change. Revoke it.');
  }
  if (stale) {
    throw new MendableError(`The code of this finding in ${file} has changed. Scan the file again first.`, {
      title: 'Scan File',
      command: 'pollux.security.file',
      arguments: [uriOf(folder, file)],
    });
  }
}

function explain({ errors, notices, summary, runtime }: Report): string {
  const problems = errors.length === 0 && runtime === 'none' ? notices : errors;
  const causes = problems.flatMap(({ message, remedy }) => [message, remedy ?? '']);
  return shortLine([...causes, summary].join(' '), LONGEST_EXPLANATION);
}
