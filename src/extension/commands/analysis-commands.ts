import type * as vscode from 'vscode';
import type { EditorCommand } from '../../analyses/descriptor';
import { type AnyBuiltIn, BUILT_INS, requestOf } from '../../analyses/registry';
import { InputError } from '../../base/errors';
import { dedent } from '../../base/text';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { OutputLog } from '../output-log';
import { pickSearchMatch } from '../pickers/search-picker';
import type { ReportSession } from '../reports/report-session';
import type { RunController } from '../runs/run-controller';
import type { CommandHandler } from './declarations';
import { targetsFor } from './targets';

/** Indentation, a bullet or number, and a task box. */
const ITEM_START = /^\s*(?:(?:[-*+]|\d+[.)])\s*(?:\[[ xX]\]\s*)?)?$/;

/** A handler for each command that an analysis's descriptor declares. */
export function analysisCommands(
  runs: RunController,
  editors: EditorContextTracker,
  log: OutputLog,
): Record<string, CommandHandler> {
  async function showMatches(session: ReportSession): Promise<void> {
    if (!(await pickSearchMatch(session, log))) {
      // Nobody is left to see the model's answer.
      runs.cancel(session);
    }
  }

  async function run(
    { type, options }: AnyBuiltIn,
    { target }: EditorCommand,
    args: unknown[],
  ): Promise<void> {
    const editor = editors.current;
    const analysis =
      target === 'selected-question' ? requestOf(type, { question: selectedText(editor) }) : { type };
    const targets = await targetsFor(target, { args, editor, offerAll: !options.question });
    const jobs = targets.map((where) => ({ ...analysis, ...where }));
    if (type !== 'search') {
      await Promise.all(jobs.map((job) => runs.start(job)));
      return;
    }
    // Only one quick pick can be open, so searches take turns.
    for (const job of jobs) {
      await runs.start(job, showMatches);
    }
  }

  return Object.fromEntries(
    BUILT_INS.flatMap((analysis) =>
      analysis.editorCommands.map((command) => [
        command.id,
        (...args: unknown[]) => run(analysis, command, args),
      ]),
    ),
  );
}

function selectedText(editor: vscode.TextEditor | undefined): string {
  const selections = editor?.selections.filter(({ isEmpty }) => !isEmpty) ?? [];
  const parts = selections
    .sort((a, b) => a.start.compareTo(b.start))
    .map((selection) => editor && withItemStart(editor.document, selection));
  const claim = dedent(parts.join('\n'));
  if (claim === '') {
    throw new InputError('Nothing is selected. Select a claim or a list of requirements, then try again.');
  }
  return claim;
}

/** A selection often begins just after the first item's bullet. */
function withItemStart(document: vscode.TextDocument, selection: vscode.Selection): string {
  const before = document.lineAt(selection.start.line).text.slice(0, selection.start.character);
  return `${ITEM_START.test(before) ? before : ''}${document.getText(selection)}`;
}
