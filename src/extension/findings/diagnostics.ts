import * as vscode from 'vscode';
import { cweUrl, type Severity } from '../../report/finding';
import { toEditorRange, uriOf } from '../editor/documents';
import { oneLine } from '../editor/plain-text';
import type { FindingBoard, ShownFinding } from './finding-board';

const { Error: ERROR, Warning, Information } = vscode.DiagnosticSeverity;
const LEVELS: Record<Severity, vscode.DiagnosticSeverity> = {
  critical: ERROR,
  high: ERROR,
  medium: Warning,
  low: Information,
  info: Information,
};

/** Shows the board as squiggles, each with a quick fix that leads to its card in the report. */
export class Diagnostics implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('pollux');
  private readonly subscriptions: vscode.Disposable;
  private byFile = new Map<string, ShownFinding[]>();

  constructor(private readonly board: FindingBoard) {
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      board.onDidChange(() => this.publish()),
      vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    );
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    return (this.byFile.get(document.uri.toString()) ?? [])
      .filter((shown) => toEditorRange(shown.range).intersection(range))
      .map((shown) => {
        const title = `Show in Pollux report: ${oneLine(shown.finding.title)}`;
        const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
        action.diagnostics = [toDiagnostic(shown)];
        action.command = {
          title,
          command: 'pollux.openReport',
          arguments: [shown.session.key, shown.finding.id],
        };
        return action;
      });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Only files whose findings differ are set again, so typing in one file costs one update. */
  private publish(): void {
    const before = this.byFile;
    this.byFile = new Map();
    for (const shown of this.board.findings) {
      const uri = uriOf(shown.session.job.folder, shown.file).toString();
      this.byFile.set(uri, [...(this.byFile.get(uri) ?? []), shown]);
    }
    for (const uri of new Set([...before.keys(), ...this.byFile.keys()])) {
      const findings = this.byFile.get(uri) ?? [];
      if (signature(findings) !== signature(before.get(uri) ?? [])) {
        this.collection.set(vscode.Uri.parse(uri), findings.map(toDiagnostic));
      }
    }
  }
}

function signature(findings: readonly ShownFinding[]): string {
  return JSON.stringify(findings.map((shown) => [messageFor(shown), shown.range]));
}

/** A diagnostic's message is plain text wherever the editor shows it. */
function messageFor({ finding, stale }: ShownFinding): string {
  const origin = finding.origin === 'model' ? 'model finding, quote checked' : `${finding.origin} finding`;
  const disputed = finding.verdict === 'disputed' ? ', disputed by the model' : '';
  const text = `${oneLine(finding.title)} (${finding.severity}, ${origin}${disputed})`;
  return stale ? `Stale, the code has changed: ${text}` : text;
}

function toDiagnostic(shown: ShownFinding): vscode.Diagnostic {
  const { finding, range, stale } = shown;
  const level = stale ? Information : LEVELS[finding.severity];
  const diagnostic = new vscode.Diagnostic(toEditorRange(range), messageFor(shown), level);
  diagnostic.source = 'Pollux';
  diagnostic.code =
    finding.cwe === undefined
      ? finding.ruleId
      : { value: `CWE-${finding.cwe}`, target: vscode.Uri.parse(cweUrl(finding.cwe)) };
  return diagnostic;
}
