import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { toPromptText } from '../../report/prompt-text';
import { notesFileIn, polluxHome } from '../../store/home';
import type { Backend } from '../backend';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { ReadOnlyTexts } from '../editor/read-only-texts';
import { requireTrust } from '../editor/trust';
import { withProgress } from '../editor/with-progress';
import { chooseRun } from '../pickers/run-picker';
import type { Job } from '../reports/report-session';
import { withQuestion } from '../runs/question-box';
import type { RunController } from '../runs/run-controller';
import type { CommandHandlers } from './declarations';

export function promptCommands(
  backend: Backend,
  runs: RunController,
  editors: EditorContextTracker,
  texts: ReadOnlyTexts,
): Pick<CommandHandlers, 'pollux.showPrompt' | 'pollux.editNotes'> {
  async function promptText(job: Job, signal: AbortSignal): Promise<string | undefined> {
    const request = await runs.requestFor(job);
    const executor = await backend.executor();
    signal.throwIfAborted();
    const run = executor.start({
      ...request,
      dryRun: true,
      showPrompts: true,
      foreground: false,
    });
    signal.addEventListener('abort', () => run.cancel());
    const { report } = await run.result;
    return report.outcome === 'cancelled' ? undefined : toPromptText(report);
  }

  return {
    'pollux.showPrompt': async () => {
      requireTrust('Showing a prompt');
      const choice = await chooseRun(editors.current, 'any');
      const [target] = choice?.targets ?? [];
      const job = choice && target && (await withQuestion({ ...choice.analysis, ...target }));
      if (!job) {
        return;
      }
      const content = await withProgress('planning', (signal) => promptText(job, signal));
      if (content !== undefined) {
        await texts.show('Prompt.md', content);
      }
    },
    'pollux.editNotes': async () => {
      const file = notesFileIn(polluxHome());
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFile(file, '', { flag: 'a', mode: 0o600 });
      await vscode.window.showTextDocument(vscode.Uri.file(file));
    },
  };
}
