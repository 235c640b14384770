import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { openInEditor } from '../editor/navigation';
import type { FindingBoard } from '../findings/finding-board';
import { keyOf, type ShownFinding } from '../findings/shown-finding';
import { type FixPreviews, previewIn } from '../fixes/fix-previews';
import type { FixSuggestions } from '../fixes/fix-suggestions';
import type { ReportPanels } from '../reports/report-panels';
import { FindingRow } from '../sidebar/findings-tree';
import type { Triage } from '../triage/triage';
import type { CommandHandlers, CommandId } from './declarations';

type FindingCommand = Extract<CommandId, `pollux.${string}${'Finding' | 'FindingInReport' | 'Fix'}`>;

interface Parts {
  board: FindingBoard;
  panels: ReportPanels;
  triage: Triage;
  fixes: FixSuggestions;
  previews: FixPreviews;
}

/** Commands for one finding, which is given as its row in the tree or as its key. */
export function findingCommands(parts: Parts): Pick<CommandHandlers, FindingCommand> {
  const { board, panels, triage, fixes, previews } = parts;

  function find(target: unknown): ShownFinding {
    const key = target instanceof FindingRow ? target.key : target;
    const shown = board.findings.find((candidate) => keyOf(candidate) === key);
    if (!shown) {
      throw new InputError('This finding is no longer there.');
    }
    return shown;
  }

  async function showInReport({ session, finding }: ShownFinding): Promise<void> {
    return session && panels.open(session.key, finding.id);
  }

  return {
    'pollux.openFinding': (target) => {
      const shown = find(target);
      const isInFile = shown.finding.commit === undefined;
      return isInFile ? openInEditor(shown.folder, shown.file, shown.range) : showInReport(shown);
    },
    'pollux.showFindingInReport': (target) => showInReport(find(target)),
    'pollux.dismissFinding': (target) => triage.dismiss(find(target)),
    'pollux.restoreFinding': (target) => triage.restore(find(target)),
    'pollux.ignoreFinding': (target) => triage.ignore(find(target)),
    'pollux.suggestFix': (target) => fixes.suggest(find(target)),
    'pollux.quickFix': (target) => fixes.quickFix(find(target)),
    'pollux.applyFix': (uri) => previews.apply(chosenPreview(uri)),
    'pollux.discardFix': (uri) => previews.discard(chosenPreview(uri)),
  };
}

/** The diff's buttons pass its address, and the palette passes nothing. */
function chosenPreview(uri: unknown): vscode.Uri {
  const preview =
    uri instanceof vscode.Uri ? uri : previewIn(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (!preview) {
    throw new InputError('No suggested fix is showing.');
  }
  return preview;
}
